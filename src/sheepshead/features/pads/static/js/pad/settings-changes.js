/** What new names, rules or stakes, or ending the night, come to on the pad as it is by then. */
/** @import { PadView } from "#api" */
/** @import { Change, Configuring, Edit, Rules, Settings, Step } from "./changes.js" */
import { overtaken, told } from "./doubts.js";

/** @param {number} cents */
export const dollars = (cents) =>
  (cents / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });

/** @type {(change: Change, edit: Configuring, pad: PadView) => Step} */
export function configure({ words, despite = [] }, { to, was, at }, pad) {
  const now = settingsOf(pad);
  const fields = differences(now, to);
  if (!Object.keys(fields).length) return { done: true };
  const names = /** @type {(keyof Settings)[]} */ (Object.keys(fields));
  const undone = Object.fromEntries(names.map((name) => [name, now[name]]));
  /** @param {keyof Settings} name */
  const isNews = (name) => name in fields && was.every((then) => name in differences(then, now));
  const news = [];
  if (isNews("players")) news.push(`The names are now ${now.players.join(", ")}.`);
  if (isNews("rules")) news.push("The rules were changed on another phone.");
  if (isNews("cents")) news.push(`${worthInWords(now.cents)}.`);
  const last = pad.hands.at(-1);
  if (fields.ended && last && (last.entered_at ?? 0) > at) news.push(`Play went on. ${told(last)}`);
  const about = JSON.stringify([news, undone]);
  if (news.length && !despite.includes(about)) {
    return { doubt: { question: overtaken(news, words), about: [about] } };
  }
  /** @type {Edit} */
  const undo = { kind: "settings", to: undone, was: [{ ...now, ...to }], at };
  const rules = fields.rules && withoutSeats(fields.rules);
  return { request: { route: "settings", fields: { ...fields, rules }, undo } };
}

/** @param {number} cents */
export const worthInWords = (cents) =>
  cents ? `A point is worth ${dollars(cents)}` : "The game is not for money";

/** The settings that would be a change. @type {(from: Settings, to: Partial<Settings>) => Partial<Settings>} */
export function differences(from, { players, rules, ended, cents }) {
  return {
    ...(players?.some((name, chair) => name !== from.players[chair]) && { players }),
    ...(rules && !isSameRules(rules, from.rules) && { rules }),
    ...(ended !== undefined && ended !== from.ended && { ended }),
    ...(cents !== undefined && cents !== from.cents && { cents }),
  };
}

/** The server works them out from who plays by then. @param {Rules} rules */
export const withoutSeats = (rules) => ({ ...rules, seats: undefined });

/** The seats follow from who plays, and both partner rules score alike. @type {(one: Rules, other: Rules) => boolean} */
export function isSameRules(one, other) {
  const names = /** @type {(keyof Rules)[]} */ (Object.keys({ ...one, ...other }));
  return names.every((name) => name === "seats" || name === "partner" || one[name] === other[name]);
}

/** @type {(pad: Omit<Settings, "cents"> & {cents: number | null}) => Settings} */
export const settingsOf = ({ players, rules, ended, cents }) => ({
  players,
  rules,
  ended,
  cents: cents ?? 0,
});
