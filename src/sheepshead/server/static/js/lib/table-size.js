/** The number of players, which the server takes in two parts: `seats` up to five, then `players`. */
/** @import { Profile, TableView } from "#api" */

export const FIVE = 5;
/** Rules for three or four need no partner rule, but then five would have none. */
export const ANY_PARTNER = /** @type {const} */ ({ partner: "called-ace" });
const NUMBERS = "no one two three four five six seven eight nine ten".split(" ");

/** @param {number} count */
export const numberWord = (count) => NUMBERS[count] ?? String(count);

/** @param {Pick<Profile, "rules" | "players">} settings */
export const sizeOf = ({ rules, players }) => rules?.seats ?? players;

/** For saved settings. @param {number} size */
export const sizeAsSettings = (size) => ({
  rule_changes: { seats: Math.min(size, FIVE) },
  players: Math.max(size, FIVE),
});

/** For a table, where `players` may not come with fewer seats. @param {number} size */
export const playersFor = (size) => (size < FIVE ? undefined : size);

/** The settings that give a table this many chairs. @type {(view: TableView, size: number) => object} */
export const resizing = ({ next_rules: { partner = ANY_PARTNER.partner } }, size) => ({
  rule_changes: { partner, seats: Math.min(size, FIVE) },
  players: playersFor(size),
});

/** @param {{seats?: unknown}} rules */
export const hasPartners = (rules) => (rules.seats ?? FIVE) === FIVE;
