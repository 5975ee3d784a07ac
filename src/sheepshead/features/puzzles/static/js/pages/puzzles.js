/** One puzzle after another, on the real table. */
/** @import { NextPuzzle, TableView, Verdict } from "#api" */

import { showPastTricks } from "../dialogs/past-tricks.js";
import { announce } from "../lib/announcer.js";
import { messageOf, showNotice } from "../lib/banner.js";
import { cardName, cardSign } from "../lib/cards.js";
import { fill, find, make } from "../lib/dom.js";
import { leaveFor } from "../lib/forms.js";
import { prefer } from "../lib/preferences.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { wayBack } from "../lib/storage.js";
import { api, ask } from "../net/api.js";
import { inASentence } from "../review/remarks.js";
import { SheepsheadTable } from "../table/table.js";
import { partnerRuleName, signed } from "../table/wording.js";

const [PLAY_ON, NEXT] = ["play on", "next puzzle"];
const table = find("sheepshead-table", SheepsheadTable);
const { theme } = find("[data-theme]", HTMLElement).dataset;
const bury = make("p", { class: "your-bury", hidden: "" });
find(".prompt", HTMLElement, table).append(bury);
/** @type {NextPuzzle} */
let puzzle;
let shown = 0;
/** The hand is played on from after a right answer, and from before a wrong one. */
let solvedBy = "";
/** @type {(() => void) | undefined} */
let showVerdict;

/** @type {(rating: number, change?: number) => void} */
function showRating(rating, change) {
  const moved = change ? ` (${signed(change)})` : "";
  // It means nothing until an answer has moved it.
  const earned = puzzle.answers > 0 || change !== undefined;
  find("#rating", HTMLElement).textContent = earned ? `Rating ${rating}${moved}` : "";
}

/** A picker at a real table would remember it. @param {string[]} cards */
function showBury(cards) {
  const names = make("span", { class: "unseen" }, cards.map(cardName).join(" and "));
  fill(bury, "You buried ", names, ...cards.map(cardSign));
  bury.hidden = !cards.length;
}

async function showNext() {
  puzzle = await ask(`/api/puzzles/next${theme ? `?theme=${theme}` : ""}`);
  showVerdict = undefined;
  const { view, again } = puzzle;
  const rule = partnerRuleName(view.rules.partner);
  showRating(puzzle.rating);
  showBury(view.buried);
  find("#again", HTMLElement).hidden = !again;
  // The table starts afresh for a view with another number, even if it is the same puzzle.
  puzzle.view = { ...view, number: ++shown };
  table.draw(puzzle.view, { live: true });
  find("#partner-rule", HTMLElement).textContent = rule;
  announce(`${again ? "One that you have tried before" : "A new puzzle"}, with the ${rule} rule.`);
}

/** @param {string} action */
async function tryIt(action) {
  /** @type {Verdict} */
  const { solved, best, why, rating, change } = await ask(`/api/puzzles/${puzzle.id}`, { action });
  solvedBy = solved ? action : "";
  const answer = solvedBy || (best[0] ?? "");
  const better = inASentence(answer);
  const choices = [
    { label: "Play on", action: PLAY_ON },
    { label: "Next puzzle", action: NEXT, primary: true },
  ];
  const text = solved ? `Solved!\n${why}` : `Not this time.\nThe best is to ${better}. ${why}`;
  showVerdict = () => table.advise({ text, action: answer, choices });
  showVerdict();
  showRating(rating, change);
}

async function playOn() {
  /** @type {TableView} */
  const practice = await ask(`/api/puzzles/${puzzle.id}/table`, { action: solvedBy || undefined });
  wayBack.write(practice.id, location.pathname + location.search);
  await leaveFor(`/table/${practice.id}`);
  showVerdict?.();
}

table.onAction((action) => {
  if (action === "tricks") return showPastTricks(puzzle.view);
  const done = action === NEXT ? showNext() : action === PLAY_ON ? playOn() : tryIt(action);
  done.catch((error) => {
    showNotice(messageOf(error));
    if (showVerdict) showVerdict();
    else table.draw(puzzle.view, { live: true });
  });
});
for (const name of ["trump", "themes"]) {
  const dialog = find(`#${name}`, HTMLDialogElement);
  find(`#show-${name}`, HTMLElement).addEventListener("click", () => dialog.showModal());
}
startPage(async () => {
  // The cookie comes first, so that an answer which is sent again is not a second guest's.
  const profile = await api.changeProfile({});
  // Nobody was there to keep count through the earlier tricks.
  prefer({ ...profile, show_trump_out: true, show_side_points: true, one_tap: false });
  pageIsReady();
  await showNext();
  if (!puzzle.answers) showNotice("Find the best move. If you do, your rating goes up.");
});
