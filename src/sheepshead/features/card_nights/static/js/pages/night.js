/** A card night's page. The server draws it, and this keeps it current and sends what people do. */
import { offerLink } from "../friends/copy-link.js";
import { messageOf, showFailure } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { find } from "../lib/dom.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";
import { keepFresh, refresh } from "../night/live-parts.js";
import { showLocalTimes } from "../night/local-time.js";
import { offerNewNames } from "../night/new-names.js";
import { askForTotals } from "../night/paper-totals.js";
import {
  offerKeepingApart,
  offerPinning,
  offerSwapping,
  offerTheBoard,
  offerThePlan,
} from "../night/running.js";
import { CHANGES, SIGHTS } from "../night/steps.js";
import { shown, showTheStep } from "../night/this-night.js";
import { offerTicks, ticksSent } from "../night/ticks.js";

/** These are far down the page, and their result shows beside them. */
const STAY_PUT = ["unpin", "together", "new-board"];
let busy = false;

/** One at a time, and only after the ticks, since a draw seats whoever is ticked. @param {HTMLElement} button */
async function change(button) {
  if (busy) return;
  const { do: action = "", key } = button.dataset;
  const at = { round: Number(shown().round), key };
  const problem = find("#step-problem", HTMLElement);
  busy = problem.hidden = true;
  button.setAttribute("aria-busy", "true");
  try {
    await ticksSent();
    await CHANGES[action]?.({ ...at, version: Number(shown().version) });
  } catch (error) {
    problem.textContent = messageOf(error);
    problem.hidden = false;
  }
  await refresh();
  button.removeAttribute("aria-busy");
  busy = false;
  if (!problem.hidden || !STAY_PUT.includes(action)) showTheStep();
}

/** @param {MouseEvent} event */
function act({ target }) {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { do: action = "", sheet } = button.dataset;
  if (sheet) {
    button.closest("dialog")?.close();
    askForTotals(JSON.parse(sheet));
  } else if (action in CHANGES) change(button);
  else SIGHTS[action]?.();
}

async function offerCalendar(replace = false) {
  const details = find("#subscribing", HTMLElement);
  const { link } = await ask(`/api/clubs/${shown().club}/calendar`, { replace });
  offerLink(details, link);
  const opener = find("a", HTMLAnchorElement, details);
  Object.assign(opener, { href: `webcal://${location.host}${link}`, hidden: false });
}

startPage(async () => {
  showLocalTimes();
  addEventListener("click", act);
  if (document.getElementById("door")) {
    offerTicks();
    offerNewNames();
    offerSwapping();
    offerPinning();
    offerKeepingApart();
  }
  if (document.getElementById("plan")) {
    offerThePlan();
    offerTheBoard();
  }
  const subscribing = find("#subscribing", HTMLElement);
  subscribing.addEventListener("toggle", () => offerCalendar().catch(showFailure), { once: true });
  find("#new-calendar", HTMLElement).onclick = async () => {
    const words = "A calendar that has the old link will stop following the club.";
    const question = { title: "Make a new link?", words, no: "Not now", yes: "Make it" };
    if (await confirmed(question)) offerCalendar(true).catch(showFailure);
  };
  keepFresh(() => Number(shown().crowd));
  addEventListener("online", refresh);
  pageIsReady();
});
