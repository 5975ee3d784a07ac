/** The ways back from a practice table. */
import { find, findAll, make } from "../lib/dom.js";
import { seatNames, wayBack } from "../lib/storage.js";
import { wayOut } from "../table/choices.js";

/** @type {Record<string, string>} */
const PLACES = { review: "To the review", puzzles: "To the puzzles", daily: "To the day" };

/** @param {import("#api").TableView} view */
export function showWaysBack(view) {
  const { path } = wayOut(view);
  const [, place = "", code = ""] = path.split(/[/?#]/);
  const reviewedFrom = place === "review" ? wayBack.read(seatNames.key(code)) : "";
  const game = reviewedFrom?.startsWith("/table/") ? reviewedFrom : "/play";
  const strip = find("#practice", HTMLElement);
  for (const old of findAll("a", strip)) old.remove();
  if (PLACES[place]) strip.append(make("a", { href: path }, PLACES[place]));
  strip.append(make("a", { href: game }, "To my game"));
}
