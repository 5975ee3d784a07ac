/** The board. Nobody touches a television, so it fits itself to the screen and turns its own pages. */
import { find, findAll } from "../lib/dom.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { keepFresh, parts } from "../night/live-parts.js";
import { showLocalTimes } from "../night/local-time.js";

/** A screen this wide is the hall's, and not one of a crowd of phones. */
const TELEVISION_PX = 900;
const TURN_MS = 10_000;
/** The sizes of type to try, in hundredths of the screen's height. The last is read across a hall. */
const SIZES = [6, 5.4, 4.8, 4.3, 3.9, 3.5, 3.2, 2.9];
let turns = 0;

/** @param {HTMLElement} panel */
function fit(panel) {
  const pages = find(".pages", HTMLElement, panel);
  pages.style.fontSize = "";
  if (!getComputedStyle(pages).getPropertyValue("--turns")) return;
  for (const size of SIZES) {
    pages.style.fontSize = `${size}vh`;
    if (pages.scrollWidth <= pages.clientWidth + 1) break;
  }
  const gap = Number.parseFloat(getComputedStyle(pages).columnGap);
  const width = pages.getBoundingClientRect().width + gap;
  const count = Math.ceil((pages.scrollWidth + gap - 2) / width);
  pages.scrollLeft = (turns % count) * width;
  const page = count > 1 ? ` (${(turns % count) + 1} of ${count})` : "";
  find("h2", HTMLElement, panel).dataset.page = page;
}

function fitPanels() {
  for (const panel of findAll(".panel:not([hidden])")) fit(panel);
}

function keepTheScreenOn() {
  // eslint-disable-next-line no-restricted-properties -- without it, the screen dims as it always does
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

startPage(async () => {
  const back = find("#back", HTMLElement);
  back.hidden = !document.referrer.startsWith(`${location.origin}/card-nights/`);
  back.onclick = () => history.back();
  showLocalTimes();
  pageIsReady();
  fitPanels();
  parts.addEventListener("change", fitPanels);
  addEventListener("resize", fitPanels);
  setInterval(() => {
    turns++;
    fitPanels();
  }, TURN_MS);
  keepFresh(() =>
    innerWidth < TELEVISION_PX ? Number(find("#board", HTMLElement).dataset.crowd) : 0,
  );
  keepTheScreenOn();
  document.addEventListener("visibilitychange", keepTheScreenOn);
});
