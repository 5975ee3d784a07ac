/** Who sits where, whose deal it is and who sits out. The page must know these with no signal. */
/** @import { Facts } from "./questions.js" */
import { FIVE } from "../lib/table-size.js";

export const FEWEST_SEATED = 3;
export const MOST_SEATED = 12;

/** @typedef {{order: number[], seated: number[]}} Seating `order` also has those who have left */

/** Once round the table, ending with that player. @type {(player: number, around: number[]) => number[]} */
function fromLeftOf(player, around) {
  const start = around.indexOf(player) + 1;
  return [...around.slice(start), ...around.slice(0, start)];
}

/** When it goes by turns. @type {(dealer: number, seated: number[]) => number[]} */
export const sittingOutFor = (dealer, seated) =>
  fromLeftOf(dealer, seated)
    .slice(FIVE)
    .sort((one, other) => one - other);

/** @type {(last: Facts | undefined, seating: Seating) => number} */
export function dealerAfter(last, { order, seated }) {
  const { dealer } = last ?? {};
  if (!last || typeof dealer !== "number") return seated[0] ?? 0;
  const deals = last.scores ? (last.hands ?? 0) : 1;
  if (!deals && seated.includes(dealer)) return dealer;
  const then = last.seated ?? seated;
  const dealt = then[(then.indexOf(dealer) + Math.max(deals - 1, 0)) % then.length] ?? dealer;
  return fromLeftOf(dealt, order).find((player) => seated.includes(player)) ?? 0;
}

/** With no `after`, a newcomer goes last. @type {(seating: Seating, player: number, after?: number) => Seating} */
export function withPlayer({ order, seated }, player, after) {
  let places = order.includes(player) ? order : [...order, player];
  if (after !== undefined && after !== player) {
    places = places
      .filter((one) => one !== player)
      .flatMap((one) => (one === after ? [one, player] : [one]));
  }
  return { order: places, seated: places.filter((one) => one === player || seated.includes(one)) };
}

/** @type {(hand: Pick<Facts, "seated" | "sitting_out">) => number[]} */
export const withCards = ({ seated, sitting_out }) =>
  (seated ?? []).filter((player) => !sitting_out?.includes(player));

/** @type {(one: number[], other: number[]) => boolean} */
export const areSamePeople = (one, other) =>
  one.length === other.length && one.every((player) => other.includes(player));
