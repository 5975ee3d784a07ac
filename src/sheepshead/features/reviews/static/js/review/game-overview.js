/** The end of a game in a few lines. The server grades its hands while the result is read. */
/** @import { GameOverview, Highlight, TableView } from "#api" */
import { lineupIn, reviewPath, sheetOf } from "../dialogs/score-sheet.js";
import { fill, find, make, sleep } from "../lib/dom.js";
import { seatNames } from "../lib/storage.js";
import { api, ask, reviewPage } from "../net/api.js";
import { overviewLines } from "./overview.js";

const LOOK_EVERY_MS = 1500;
/** With no further hand graded. */
const MOST_LOOKS = 20;

const dialog = find("#how-you-played", HTMLDialogElement);
const body = find(".dialog-body", HTMLElement, dialog);
let watching = 0;

/** @type {(view: TableView, table: HTMLElement) => void} */
export function offerOverview(view, table) {
  const verdict = table.querySelector(".game-over .verdict");
  if (!verdict || verdict.querySelector("button")) return;
  const button = make("button", { type: "button", class: "look-back" }, "How you played");
  button.addEventListener("click", () => {
    dialog.showModal();
    watch(view);
  });
  verdict.append(button);
  fill(body, make("p", {}, "Looking back over the game…"));
  look(view);
}

/** @type {(view: TableView) => Promise<GameOverview | undefined>} */
const look = ({ id }) => ask(`/api/tables/${id}/overview`, undefined, { tries: 2 }).catch(() => {});

/** @param {TableView} view */
async function watch(view) {
  const own = ++watching;
  const toLink = await linksFor(view);
  for (let graded = -1, looks = 0; looks < MOST_LOOKS; looks++) {
    const overview = await look(view);
    if (own !== watching || !dialog.open) return;
    if (!overview) break;
    if (overview.graded > graded) {
      [graded, looks] = [overview.graded, 0];
      draw(overview, toLink);
    }
    if (graded === overview.hands) return;
    await sleep(LOOK_EVERY_MS);
  }
  const later = "The coach cannot grade the rest just now. Open this again in a little while.";
  body.lastElementChild?.replaceWith(make("p", { role: "status" }, later));
}

/** A line opens its hand as the score sheet does. @param {TableView} view */
async function linksFor(view) {
  const [hands, sheet] = await Promise.all([api.hands(view.id, view.game_began), sheetOf(view)]);
  return (/** @type {Highlight} */ { code, moment }) => {
    const hand = hands.find((each) => seatNames.key(each.code) === seatNames.key(code));
    const path = hand && reviewPath(lineupIn(view, sheet, hand), { ...hand, code });
    return `${path ?? reviewPage(code)}#${moment}`;
  };
}

/** @type {(overview: GameOverview, toLink: (highlight: Highlight) => string) => void} */
function draw(overview, toLink) {
  const { graded, hands } = overview;
  const progress = make("progress", {
    max: `${hands}`,
    value: `${graded}`,
    "aria-label": "Grading",
  });
  const status =
    graded < hands
      ? [`Grading hand ${graded + 1} of ${hands}… `, progress]
      : [hands ? "Tap a line to see it in the review." : "You played no hand of this game."];
  fill(
    body,
    overviewLines(overview, hands > 0 && graded === hands, toLink),
    make("p", { role: "status" }, ...status),
  );
}
