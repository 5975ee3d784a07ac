/** The end of a game in a few lines. The server grades its hands while the result is read. */
/** @import { GameOverview, Highlight, TableView } from "#api" */
import { fill, find, make, sleep } from "../lib/dom.js";
import { seatNames, wayBack } from "../lib/storage.js";
import { ask } from "../net/api.js";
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
  const button = make("button", { type: "button", class: "button look-back" }, "How you played");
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
  for (let graded = -1, looks = 0; looks < MOST_LOOKS; looks++) {
    const overview = await look(view);
    if (own !== watching || !dialog.open) return;
    if (!overview) break;
    if (overview.graded > graded) {
      [graded, looks] = [overview.graded, 0];
      draw(view, overview);
    }
    if (graded === overview.hands) return;
    await sleep(LOOK_EVERY_MS);
  }
  const later = "The coach cannot grade the rest just now. Open this again in a little while.";
  body.lastElementChild?.replaceWith(make("p", { role: "status" }, later));
}

/** @type {(view: TableView, overview: GameOverview) => void} */
function draw({ id, players }, overview) {
  const { graded, hands } = overview;
  /** @param {Highlight} highlight */
  const toLink = ({ code, moment }) => {
    wayBack.write(seatNames.key(code), `/table/${id}`);
    return `/review/${code}${players.length > 5 ? "?dealer=out" : ""}#${moment}`;
  };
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
