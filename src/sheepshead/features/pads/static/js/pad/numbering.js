/**
 * A change names people by number. By the time that it is sent, a latecomer may have been given
 * another number, so it also keeps whom each number stood for.
 */
/** @import { PadView } from "#api" */
/** @import { Edit, Settings } from "./changes.js" */
/** @import { Facts } from "./questions.js" */

/**
 * @typedef {object} Roll the people that the phone showed
 * @property {string[]} names by number
 * @property {Record<number, string>} arrivals the id of each arrival that still waited
 * @property {number} fixed so many were in hands on the pad, and keep their numbers under any name
 *
 * @typedef {(number | undefined)[]} Numbers for each number on a roll, the pad's, if it has one
 */

/** @param {string} name */
const asRead = (name) =>
  name
    .normalize("NFKC")
    .toUpperCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** @type {(name: string, players: string[]) => number | undefined} */
export function numberOf(name, players) {
  const number = players.map(asRead).indexOf(asRead(name));
  return number < 0 ? undefined : number;
}

/** What an arrival is noted as, beside the ids of hands. @param {number} player */
export const playerId = (player) => `player ${player}`;

/** @param {PadView} pad */
export const fixedOn = ({ hands }) =>
  hands.reduce(
    (most, { seated, scores }) => Math.max(most, ...seated, scores.findLastIndex(Boolean)),
    -1,
  ) + 1;

/** @type {(roll: Roll | undefined, players: string[], entered: Map<string, string>) => Numbers} */
export function numbersOn(roll, players, entered) {
  const numbers = [...players.keys()];
  if (!roll) return numbers;
  return roll.names.map((name, shown) => {
    const arrival = roll.arrivals[shown];
    if (!arrival) return (shown < roll.fixed ? shown : numberOf(name, players)) ?? numbers[shown];
    const noted = numbers.find((player) => playerId(player) === entered.get(arrival));
    return noted ?? numberOf(name, players);
  });
}

/** The edit in the numbers of these `players`. @type {(edit: Edit, numbers: Numbers, players: string[]) => Edit} */
export function renumbered(edit, numbers, players) {
  /** @param {number | undefined} shown */
  const now = (shown) => (shown === undefined ? undefined : numbers[shown]);
  /** @type {<Value>(byShown: Value[], otherwise: Value[]) => Value[]} */
  const rearranged = (byShown, otherwise) =>
    otherwise.map((value, player) => byShown[numbers.indexOf(player)] ?? value);

  if (edit.kind === "remove") return edit;
  if (edit.kind === "leave") return { ...edit, player: now(edit.player) };
  if (edit.kind === "arrive") return { ...edit, player: now(edit.player), after: now(edit.after) };
  if (edit.kind === "settings") {
    /** @type {<Some extends Partial<Settings>>(some: Some) => Some} */
    const named = (some) =>
      some.players ? { ...some, players: rearranged(some.players, players) } : some;
    return { ...edit, to: named(edit.to), was: edit.was.map(named) };
  }
  /** @type {Facts} */
  const facts = { ...edit.facts };
  for (const role of /** @type {const} */ ([
    "dealer",
    "picker",
    "partner",
    "leaster",
    "schwanzer",
  ])) {
    const shown = facts[role];
    if (typeof shown === "number") facts[role] = now(shown);
  }
  for (const group of /** @type {const} */ (["seated", "sitting_out"])) {
    facts[group] &&= facts[group].flatMap((shown) => now(shown) ?? []);
  }
  facts.scores &&= rearranged(
    facts.scores,
    players.map(() => 0),
  );
  return { ...edit, facts };
}

/** Those whom it cannot do without, by their numbers on its roll. @param {Edit} edit */
export function peopleIn(edit) {
  if (edit.kind === "leave") return edit.player === undefined ? [] : [edit.player];
  if (edit.kind !== "add" && edit.kind !== "correct") return [];
  const { seated, scores } = edit.facts;
  return [...(seated ?? []), ...(scores ?? []).flatMap((score, player) => (score ? [player] : []))];
}
