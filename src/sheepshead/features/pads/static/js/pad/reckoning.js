/**
 * The sheet and the totals, with what waits to be sent. Every amount is looked up in the server's
 * ready reckoner (`reckoner.py`), and is only multiplied and added here.
 */
/** @import { PadHand, PadView } from "#api" */
/** @import { Rules } from "./changes.js" */
/** @import { Expected, Outlook } from "./outlook.js" */
/** @import { Facts, Terms } from "./questions.js" */
import { counted } from "../table/wording.js";
import { countsAs } from "./hand-names.js";
import { factsOf } from "./questions.js";
import { sittingOutFor, withCards } from "./seating.js";

/**
 * @typedef {{pays: [number, number, number], deed: string, steps: [string, number][]}} Price
 * @typedef {object} Reckoner
 * @property {Terms[]} terms
 * @property {{when: Record<string, boolean>, hands: Record<string, Price>}[]} prices
 * @property {Record<string, Record<number, number>>} stake_after
 *
 * @typedef {Pick<PadView, "players" | "seated" | "hands" | "totals" | "stake">} Sheet
 */

/** @type {<Row extends {when: Record<string, boolean>}>(rows: Row[], rules: Rules) => Row} */
export function rowFor(rows, rules) {
  /** @type {Record<string, unknown>} */
  const chosen = rules;
  const row = rows.find(({ when }) =>
    Object.entries(when).every(([name, isOn]) => Boolean(chosen[name]) === isOn),
  );
  if (!row) throw new Error("The page does not know these rules.");
  return row;
}

/** @type {(pad: PadView, outlook: Outlook, reckoner: Reckoner) => Sheet} */
export function sheetOf(pad, outlook, reckoner) {
  const { players, seated } = outlook;
  /** @type {(hand: PadHand, stake: number) => number} */
  const after = ({ kind, hands }, stake) =>
    reckoner.stake_after[kind === "other" && !hands ? "penalty" : kind]?.[stake] ?? 1;

  /** A program can give a hand a stake of its own, which does not follow from those before it. */
  const given = new Map();
  let stake = 1;
  for (const hand of pad.hands) {
    if (hand.kind !== "other" && hand.stake !== stake) given.set(hand.id, hand.stake);
    stake = after(hand, given.get(hand.id) ?? stake);
  }

  stake = 1;
  let earlier = 0;
  const hands = outlook.hands.map((expected, place) => {
    stake = given.get(expected.id) ?? stake;
    const line = { ...lineOf(expected, outlook), number: place + 1, earlier };
    const hand =
      line.kind === "other"
        ? { ...line, ...amountsIn(line, players) }
        : { ...line, stake, ...priced(line, stake, players, reckoner) };
    stake = after(hand, stake);
    earlier += hand.hands;
    return hand;
  });
  const totals = players.map((_, player) =>
    hands.reduce((total, { scores }) => total + (scores[player] ?? 0), 0),
  );
  return { players, seated, hands, totals, stake };
}

/** @type {(facts: Facts) => PadHand["kind"]} */
function kindOf({ scores, passed, picker, schwanzer }) {
  if (scores) return "other";
  if (passed) return "thrown-in";
  if (typeof picker === "number") return "picked";
  return typeof schwanzer === "number" ? "schwanzer" : "leaster";
}

/** As the server will have it, but for its place and sums. @type {(expected: Expected, outlook: Outlook) => PadHand} */
function lineOf({ id, rules, entered_at, facts, hand }, outlook) {
  if (hand && JSON.stringify(factsOf(hand)) === JSON.stringify(facts)) return hand;
  const [dealer, seated] = [facts.dealer ?? 0, facts.seated ?? outlook.seated];
  return {
    id,
    number: 0,
    earlier: 0,
    kind: kindOf(facts),
    dealer,
    seated,
    sitting_out: facts.sitting_out ?? sittingOutFor(dealer, seated),
    picker: facts.picker ?? null,
    partner: facts.partner ?? null,
    points: facts.points ?? null,
    band: facts.band ?? null,
    tricks: facts.tricks ?? null,
    doubles: facts.doubles ?? 0,
    leaster: facts.leaster ?? null,
    schwanzer: facts.schwanzer ?? null,
    stake: 1,
    scores: facts.scores ?? [],
    note: facts.note ?? "",
    hands: countsAs(facts),
    story: "",
    written_on: hand?.written_on ?? 0,
    entered_at: entered_at ?? null,
    rules: rules ?? outlook.rules,
  };
}

/** @type {(hand: PadHand, players: string[]) => Pick<PadHand, "scores" | "story">} */
const amountsIn = ({ scores, note, hands }, players) => ({
  scores: players.map((_, player) => scores[player] ?? 0),
  story: hands > 1 ? `${note || "Totals"}: ${counted(hands, "hand")}` : note || "Another result",
});

/** @type {(hand: PadHand, stake: number, players: string[], reckoner: Reckoner) => Pick<PadHand, "scores" | "story">} */
function priced(hand, stake, players, { terms, prices }) {
  const { kind, partner, points, doubles, rules } = hand;
  const playing = withCards(hand);
  const named = [hand.picker ?? hand.leaster ?? hand.schwanzer, partner].filter(
    (one) => one !== null,
  );
  const within = Object.entries(rowFor(terms, rules).bands).find(
    ([, [fewest = 0, most = 0]]) => points !== null && fewest <= points && points <= most,
  );
  const how = hand.tricks ?? hand.band ?? within?.[0] ?? kind;
  const price = rowFor(prices, rules).hands[`${playing.length} ${how} ${named.length}`];
  // It names someone who is no longer on the pad, and the phone will ask about that.
  if (!price) return { scores: players.map(() => 0), story: "Not scored until it is sent" };

  const times = 2 ** doubles;
  const scores = players.map((_, player) =>
    playing.includes(player) ? (price.pays.at(named.indexOf(player)) ?? 0) * times * stake : 0,
  );
  /** @type {Price["steps"]} */
  const all = [...price.steps, ["doubled", times], ["doubler", stake]];
  const steps = all.filter(([, factor]) => factor > 1 && scores.some(Boolean));
  const working = steps.map(([name, factor]) => `${name}, ×${factor}`);
  const product = steps.reduce((soFar, [, factor]) => soFar * factor, 1);
  if (steps.length > 1) working.push(`×${product} in all`);
  const deed =
    price.deed.replace(
      /\{(\w+)\}/g,
      (_, role) => players[named[+(role === "partner")] ?? -1] ?? "",
    ) + (points === null ? "" : ` with ${points} points`);
  return { scores, story: working.length ? `${deed}: ${working.join("; ")}` : deed };
}
