/** Suggests stronger bots, once, under the verdict of a game that the player has won. */
/** @import { NextLevel, TableView } from "#api" */
import { make } from "../lib/dom.js";
import { api, ask } from "../net/api.js";

/** The result may be drawn again, and keeps its line. @type {Map<string, Promise<HTMLElement | undefined>>} */
const byGame = new Map();

/** @typedef {(level: NextLevel["level"]) => void} Accept */

/** @type {(view: TableView, table: HTMLElement, accept: Accept) => Promise<void>} */
export async function suggestNextLevel({ id }, table, accept) {
  if (!byGame.has(id)) byGame.set(id, lineIfDue(accept));
  const line = await byGame.get(id);
  if (line && !line.isConnected) table.querySelector(".game-over .verdict")?.after(line);
}

/** @param {Accept} accept */
async function lineIfDue(accept) {
  /** @type {NextLevel | null | undefined} */
  const next = await ask("/api/me/next-level", undefined, { tries: 2 }).catch(() => {});
  if (!next) return;
  const { level, why } = next;
  api.changeProfile({ level_suggested: level }).catch(() => {});
  const name = level.charAt(0).toUpperCase() + level.slice(1);
  const button = make("button", { type: "button", class: "button" }, `Play the ${name} level`);
  button.addEventListener("click", () => accept(level));
  const words = make("p", {}, `${why} Ready for stronger players?`);
  return make(
    "div",
    { class: "aside stack", role: "group", "aria-label": "Next level" },
    words,
    button,
  );
}
