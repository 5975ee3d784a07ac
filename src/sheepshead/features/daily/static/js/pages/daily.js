/** The daily deals' page: sitting down to them, and sharing the result. */
/** @import { DayResult, TableView } from "#api" */
import { copyFrom } from "../friends/copy-link.js";
import { find, findAll } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { seatNames, wayBack } from "../lib/storage.js";
import { onWake } from "../lib/wake.js";
import { api, ask } from "../net/api.js";
import { signed } from "../table/wording.js";

/** @param {HTMLFormElement} form */
async function sitDown(form) {
  const { partner, day, practice } = form.dataset;
  const button = find("button", HTMLElement, form);
  const label = button.textContent;
  button.textContent = "Dealing…";
  try {
    // With a cookie first, a request that is sent again finds the same table.
    await api.changeProfile({});
    const wanted = { partner, day: day || undefined, practice: Boolean(practice) };
    /** @type {TableView} */
    const view = await ask("/api/daily", wanted);
    await leaveFor(`/table/${view.id}`);
  } finally {
    button.textContent = label;
  }
}

/** @param {HTMLTextAreaElement} summary */
function offerToShare(summary) {
  const [share, copy] = [find("#share", HTMLElement), find("#copy", HTMLElement)];
  share.hidden = !("share" in navigator);
  // It also rejects when the sheet is closed.
  share.onclick = () => navigator.share({ text: summary.value }).catch(() => {});
  copy.onclick = () => copyFrom(summary, copy);
}

/**
 * The result does not wait for bots that have yet to play these deals.
 * @param {HTMLElement} board
 */
async function fillInBots(board) {
  const [{ partner, day }, note] = [board.dataset, find("[role=status]", HTMLElement, board)];
  /** @type {Record<string, number> | undefined} */
  const scores = await ask(`/api/daily/bots?partner=${partner}&day=${day}`, undefined, {
    tries: 4,
  }).catch(() => {});
  if (!scores) {
    note.textContent = "Their scores did not come. Open this page again to see them.";
    return;
  }
  for (const [level, score] of Object.entries(scores)) {
    board.querySelector(`[data-playing=${level}]`)?.replaceChildren(signed(score));
  }
  note.textContent = "Each had your cards and your opponents.";
}

/** A result keeps its place while it is being sent to someone, but not once the day has turned. */
async function reloadOnANewDay() {
  /** @type {DayResult | undefined} */
  const now = await ask("/api/daily", undefined, { tries: 4 }).catch(() => {});
  if (now && now.day !== find("main", HTMLElement).dataset.today) location.reload();
}

startPage(async () => {
  for (const form of document.forms) onSubmit(form, () => sitDown(form));
  const summary = document.querySelector("textarea");
  if (summary) offerToShare(summary);
  if (document.querySelector("[data-playing]")) fillInBots(find("#bots", HTMLElement));
  for (const link of findAll(".beside-par a")) {
    const cards = seatNames.key(link.getAttribute("href") ?? "");
    link.addEventListener("click", () => wayBack.write(cards, location.pathname + location.search));
  }
  // The day may have turned, or the deals been played in another tab.
  onWake(() => (summary ? reloadOnANewDay() : navigator.onLine && location.reload()));
  pageIsReady();
});
