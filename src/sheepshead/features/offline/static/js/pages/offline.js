/** The page that downloads the game to the device, and removes it. */
import { confirmed } from "../lib/dialogs.js";
import { fill, find, findAll } from "../lib/dom.js";
import { api } from "../net/api.js";
import { DownloadFailed, download, offeredRelease } from "../offline/download.js";
import { claimDevice } from "../offline/owner.js";
import { storedAddresses } from "../offline/pieces.js";
import { putInUse, removeRelease, storedRelease } from "../offline/release-store.js";
import { obstacle } from "../offline/support.js";

const RETRY_MS = 5000;
const PROBLEMS = {
  "no-signal": "Waiting for a signal. The download will carry on from here by itself.",
  gone: "The site has changed, and no longer has this download. Open this page again.",
  damaged: "Part of the game arrived damaged, and was not kept. Try again, or try another network.",
  full: "There is not enough room on this device. Make some, and tap Download the game to carry on.",
  other: "The game could not be stored. Tap Download the game to try again.",
};

const button = find("#download", HTMLButtonElement);
const bar = find("#progress progress", HTMLProgressElement);
const problem = find("#problem", HTMLElement);
/** @type {{stop: AbortController, ended: Promise<void>} | undefined} */
let underWay;
let retry = 0;

/** Shows the parts of the page that are for this state. @param {string} state */
function show(state) {
  for (const part of findAll("[data-when]")) {
    part.hidden = !part.dataset.when?.split(" ").includes(state);
  }
}

/** @param {string} words */
function sayProblem(words) {
  if (problem.textContent !== words) fill(problem, words);
  problem.hidden = !words;
}

/** @param {number} bytes @param {number} total */
function showProgress(bytes, total) {
  if (bytes > bar.value || bytes === total) sayProblem("");
  Object.assign(bar, { max: total, value: bytes });
  const [some, all] = [bytes, total].map((each) => (each / 1e6).toFixed(1));
  fill(find("#so-far", HTMLElement), `${some} of ${all} MB`);
}

async function showWhatIsHere() {
  if (await storedRelease()) {
    const hadFocus = document.activeElement === button;
    sayProblem("");
    show("ready");
    if (hadFocus) find("#ready", HTMLElement).focus();
    find("#may-be-cleared", HTMLElement).hidden = await navigator.storage?.persisted();
  } else if (!("offered" in button.dataset)) show("not-offered");
  else if ((await storedAddresses()).size) start();
  else show("offer");
}

function start() {
  if (underWay) return;
  clearTimeout(retry);
  retry = 0;
  show("downloading");
  button.setAttribute("aria-disabled", "true");
  fill(button, "Downloading…");
  const stop = new AbortController();
  const ended = fetchTheGame(stop.signal)
    .catch((error) => (stop.signal.aborted ? undefined : explain(error)))
    .finally(() => {
      underWay = undefined;
      button.removeAttribute("aria-disabled");
      fill(button, "Download the game");
    });
  underWay = { stop, ended };
}

/** @param {AbortSignal} signal */
async function fetchTheGame(signal) {
  const release = await offeredRelease(signal);
  await claimDevice();
  // The game on the device starts from the settings that this leaves in the browser.
  await api.profile();
  await download(release, (bytes) => showProgress(bytes, release.size), signal);
  // Another tab may have finished first, and begun a game.
  await putInUse(release, async () => !signal.aborted && !(await storedRelease()));
  if (!signal.aborted) await showWhatIsHere();
}

/** @param {unknown} error */
function explain(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const reason = error instanceof DownloadFailed ? error.reason : isFull ? "full" : "other";
  sayProblem(PROBLEMS[reason]);
  if (reason === "no-signal") retry = setTimeout(start, RETRY_MS);
}

async function remove() {
  clearTimeout(retry);
  underWay?.stop.abort();
  await underWay?.ended;
  retry = 0;
  await removeRelease();
  sayProblem("");
  showProgress(0, bar.max);
  await showWhatIsHere();
}

button.addEventListener("click", () => {
  // Firefox asks the player, and the download need not wait for the answer.
  navigator.storage?.persist().catch(() => {});
  if (!underWay) sayProblem("");
  start();
});
find("#stop", HTMLElement).addEventListener("click", remove);
find("#remove", HTMLElement).addEventListener("click", async () => {
  const sure = await confirmed({
    title: "Remove the game?",
    words: "You will need a signal to download it again. Your game and your scores are kept.",
    no: "Keep it",
    yes: "Remove",
  });
  if (sure) await remove();
});
addEventListener("online", () => retry && start());

const isAnApp = matchMedia("(display-mode: standalone)").matches;
// Only Safari on an iPhone or iPad has `standalone`.
find("#iphone-first", HTMLElement).hidden = isAnApp || !("standalone" in navigator);
if (isAnApp) find("#home-screen", HTMLElement).remove();
const inTheWay = obstacle();
if (inTheWay) show("offered" in button.dataset ? inTheWay : "not-offered");
else showWhatIsHere().catch(() => show("no-storage"));
