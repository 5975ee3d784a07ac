/** A finished hand in words: how the player did, and one sentence that says why. */
/** @import { Outcome, TableView } from "#api" */
import { hasPartners } from "../lib/table-size.js";
import { counted, does, listed, oneself, who, whom } from "./wording.js";

/** @type {(view: TableView, result: Outcome) => string} */
export function howIDid(view, result) {
  if (result.kind === "thrown-in") return "A doubler";
  if (view.seat === null) return "The hand is over";
  if (view.hands_out) return "You sat out";
  const score = result.scores[view.seat] ?? 0;
  const subject = oneself(view)?.stand_in ? "Your seat" : "You";
  if (!score) return `${subject} broke even`;
  return `${subject} ${score > 0 ? "won" : "lost"} ${Math.abs(score)}`;
}

/** @type {(view: TableView, result: Outcome) => number[]} */
export const defendersOf = (view, result) =>
  [...result.scores.keys()].filter(
    (seat) => !result.picking_side.includes(seat) && !view.sitting_out.includes(seat),
  );

/** @type {(view: TableView, result: Outcome) => string} */
export function why(view, result) {
  if (result.kind === "picked") return ofAPick(view, result);
  const endings = {
    "thrown-in": () => `the next hand counts ×${result.next_stake}`,
    schwanzer: () => `it was a schwanzer: ${ofASchwanzer(view, result)}`,
    leaster: () => `it was a leaster: ${ofALeaster(view, result)}`,
  };
  return `Nobody picked, so ${endings[result.kind]()}`;
}

/** Empty if the stakes were single. @param {Outcome} result */
export const whyTheStakes = ({ stakes }) => stakes && `Scores multiplied: ${stakes}`;

/** @type {(view: TableView, result: Outcome) => string} */
function ofAPick(view, result) {
  const { picking_side: picking } = result;
  const [picker = 0, partner] = picking;
  const own = view.hands_out ? null : view.seat;
  const defended = own !== null && !picking.includes(own);
  const side = defended ? defendersOf(view, result) : picking;
  const needed = defended ? view.goal : result.needed;
  const points = side.reduce((sum, seat) => sum + (result.points[seat] ?? 0), 0);
  const took = side.some((seat) => result.tricks[seat])
    ? `took ${counted(points, "point")}, and needed\u00a0${needed}`
    : `took no trick, and needed ${needed}\u00a0points`;
  if (defended) {
    const against = listed(picking.map((seat) => whom(view, seat)));
    return `You defended against ${against}: your side ${took}`;
  }
  if (own === partner) return `You were ${who(view, picker)}’s partner: your side ${took}`;
  const alone = hasPartners(view.rules) ? " and played alone" : "";
  const company = partner === undefined ? alone : `, with ${whom(view, partner)} as partner`;
  const picked = `${who(view, picker)} picked${company}`;
  if (own === picker) return `${picked}: ${partner === undefined ? "you" : "your side"} ${took}`;
  return `${picked}: the picking side ${took}, so it ${points < result.needed ? "lost" : "won"}`;
}

/** @type {(view: TableView, result: Outcome) => string} */
function ofALeaster(view, { winners: [winner], tricks }) {
  if (winner === undefined) return "the fewest points were tied, and nobody scores";
  const won = `${whom(view, winner)} won`;
  if (tricks.filter(Boolean).length === 1) return `${won} by taking every trick`;
  return `${won} with the fewest points of anyone who took a trick`;
}

/** @type {(view: TableView, result: Outcome) => string} */
function ofASchwanzer(view, { scores, counts }) {
  const payer = scores.findIndex((score) => score < 0);
  const tied = counts.filter((count) => count === counts[payer]).length > 1;
  const pays = payer === view.seat ? "you pay" : does(view, payer, "pay");
  return `${pays} for the highest count${tied ? ", with the top trump among those tied" : ""}`;
}
