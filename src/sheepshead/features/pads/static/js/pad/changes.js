/** The changes that a phone makes to a pad, and what each comes to on the pad as it is by then. */
/** @import { PadHand, PadView } from "#api" */
/** @import { Facts } from "./questions.js" */
import { factsOf, isSameHand } from "./questions.js";

/**
 * @typedef {PadView["rules"]} Rules
 * @typedef {{players: string[], rules: Rules, ended: boolean}} Settings
 * @typedef {Pick<PadHand, "id" | "rules"> & {entered_at?: number | null}} Identity
 *
 * @typedef {object} Sight what the phone showed when the entry of a hand began
 * @property {number} version
 * @property {string[]} waiting the ids of the hands that were in its outbox
 * @property {string[]} [removed] the hands that waited to be removed. It may be one of them, entered
 *   again, if it comes out just like it.
 * @property {string[]} [suspects] hands that it may repeat though they were seen: a removed one
 *   whose place it takes, and the last one, if that is just like it and from another phone
 *
 * @typedef {object} Adding
 * @property {"add"} kind
 * @property {Omit<Identity, "rules"> & {rules?: Rules}} hand
 * @property {Facts} facts
 * @property {Sight} saw
 * @property {boolean} [putBack] it was on the pad before, so hands that were seen may follow it
 *
 * @typedef {{kind: "correct", hand: Identity, facts: Facts, saw: Sight, was: Facts[]}} Correcting
 *   `was` has each way in which this phone knew the hand
 * @typedef {{kind: "remove", hand: {id: string}, was: Facts[]}} Removing
 * @typedef {{kind: "settings", to: Partial<Settings>, was: Settings[], at: number}} Configuring
 * @typedef {Adding | Correcting | Removing | Configuring} Edit
 *
 * @typedef {object} Attempt a request that may have arrived, until its answer says
 * @property {string} key
 * @property {string} route
 * @property {{version: number}} body
 * @property {Edit} undo
 *
 * @typedef {object} Change
 * @property {string} id
 * @property {string} pad
 * @property {number} place in the outbox
 * @property {string} words
 * @property {Edit} edit
 * @property {string[]} [despite] what the person was asked about, and went ahead
 * @property {Attempt} [attempt]
 * @property {"asked" | "undoing"} [takenBack] for one that may have arrived, and one that had
 *
 * @typedef {[whose: "On the pad" | "From this phone", words: string]} Line
 *
 * @typedef {object} Doubt only the person can settle it, and "no" drops the change
 * @property {{title: string, lines: Line[], no: string, yes: string}} question
 * @property {string[]} about
 * @property {Edit} [becomes] on "yes"
 * @property {string} [isHand] on "no"
 *
 * @typedef {object} Phone
 * @property {Map<string, string>} entered for each hand entered on it, the id on the pad
 * @property {string[]} removing the hands that it waits to remove
 *
 * @typedef {{route: string, fields: object, undo: Edit}} Request
 * @typedef {{request: Request} | {doubt: Doubt} | {done: true, isHand?: string}} Step
 */

/** Two different hands are not dealt and played within this long of each other. */
const AT_ONCE_SECONDS = 45;

/** @type {(change: Change, pad: PadView, phone: Phone) => Step} */
export function nextStep(change, pad, phone) {
  const { edit } = change;
  if (edit.kind === "settings") return configure(change, edit, pad);
  const hand = pad.hands.find(({ id }) => id === edit.hand.id);
  if (edit.kind === "add") return hand ? { done: true } : add(change, edit, pad, phone);
  if (edit.kind === "remove") return hand ? remove(change, edit, hand, pad) : { done: true };
  return hand ? correct(change, edit, hand, pad) : offerToPutBack(change, edit);
}

/** @type {(change: Change, edit: Adding, pad: PadView, phone: Phone) => Step} */
function add({ words, despite = [] }, { hand, facts, saw, putBack }, pad, { entered, removing }) {
  // An old tab can correct a hand that another has removed, and waits to enter again.
  const known = putBack ? [] : saw.waiting.flatMap((id) => [id, entered.get(id)]);
  const unseen = pad.hands.filter(
    (one) => one.written_on >= saw.version && !known.includes(one.id),
  );
  const isAlike = (/** @type {PadHand} */ one) => isSameHand(factsOf(one), facts);
  const isSuspect = (/** @type {PadHand} */ one) =>
    saw.suspects?.includes(one.id) || (saw.removed?.includes(one.id) && isAlike(one));
  const rivals = pad.hands.filter(
    (one) => (unseen.includes(one) || isSuspect(one)) && !despite.includes(one.id),
  );
  const alike = rivals.filter(isAlike);
  const apart = (/** @type {PadHand} */ one) => (one.entered_at ?? NaN) - (hand.entered_at ?? NaN);
  const twin = alike.find(
    (one) =>
      unseen.includes(one) &&
      !removing.includes(one.id) &&
      one.dealer === facts.dealer &&
      isSameRules(one.rules, hand.rules ?? pad.rules) &&
      Math.abs(apart(one)) < AT_ONCE_SECONDS,
  );
  if (twin) return { done: true, isHand: twin.id };
  if (rivals.length) {
    /** @param {PadHand} one */
    const note = (one) => {
      if (removing.includes(one.id)) return " (You are removing that one.)";
      return saw.removed?.includes(one.id)
        ? " (You had meant to remove it.)"
        : toldWhen(apart(one));
    };
    const theirs = rivals.map((one) => told(one) + note(one));
    const question = {
      title: "Is this a different hand?",
      lines: compared(theirs, words),
      no: "It is there already",
      yes: "Add mine too",
    };
    const isHand = rivals.length === 1 ? alike[0]?.id : undefined;
    return { doubt: { question, about: rivals.map(({ id }) => id), isHand } };
  }
  const before = (putBack ? pad.hands : unseen).find((one) => apart(one) > 0)?.number;
  // The phone did not know of those deals. But where somebody sits out, the dealer says who played.
  const missedDeals = unseen.some(({ number }) => number < (before ?? Infinity));
  const dealer = missedDeals && !putBack && !pad.sitting_out.length ? null : facts.dealer;
  /** @type {Edit} */
  const undo = { kind: "remove", hand, was: [facts] };
  return { request: { route: "hands", fields: { ...facts, ...hand, dealer, before }, undo } };
}

/** @type {(change: Change, edit: Correcting, hand: PadHand, pad: PadView) => Step} */
function correct(change, edit, hand, pad) {
  const { facts } = edit;
  if (isSameHand(factsOf(hand), facts) && hand.dealer === facts.dealer) return { done: true };
  const undo = { ...edit, facts: factsOf(hand), was: [facts], saw: sightOf(pad) };
  const request = { route: `hands/${hand.number}`, fields: facts, undo };
  return askIfCorrected(change, edit.was, hand, "Use mine") ?? { request };
}

/** @type {(change: Change, edit: Removing, hand: PadHand, pad: PadView) => Step} */
function remove(change, { was }, hand, pad) {
  const undo = puttingBack(identityOf(hand), factsOf(hand), sightOf(pad));
  const request = { route: `hands/${hand.number}/remove`, fields: {}, undo };
  return askIfCorrected(change, was, hand, "Remove it") ?? { request };
}

/** @type {(change: Change, was: Facts[], hand: PadHand, yes: string) => Step | undefined} */
function askIfCorrected({ words, despite = [] }, was, hand, yes) {
  const now = factsOf(hand);
  if (was.some((facts) => isSameHand(now, facts)) || despite.includes(JSON.stringify(now))) return;
  const question = {
    title: "This hand was corrected meanwhile",
    lines: compared([told(hand)], words),
    no: "Leave it as it is",
    yes,
  };
  return { doubt: { question, about: [JSON.stringify(now)] } };
}

/** @type {(change: Change, edit: Correcting) => Step} */
function offerToPutBack({ words }, { hand, facts, saw }) {
  const question = {
    title: "This hand was removed meanwhile",
    lines: compared(["It is no longer there."], words),
    no: "Leave it off",
    yes: "Put it back",
  };
  return { doubt: { question, about: [], becomes: puttingBack(hand, facts, saw) } };
}

/** @type {(change: Change, edit: Configuring, pad: PadView) => Step} */
function configure({ words, despite = [] }, { to, was, at }, pad) {
  const now = settingsOf(pad);
  const fields = differences(now, to);
  if (!Object.keys(fields).length) return { done: true };
  const names = /** @type {(keyof Settings)[]} */ (Object.keys(fields));
  const undone = Object.fromEntries(names.map((name) => [name, now[name]]));
  const news = [];
  if (fields.players && was.every((then) => differences(then, now).players)) {
    news.push(`The names are now ${now.players.join(", ")}.`);
  }
  if (fields.rules && was.every((then) => differences(then, now).rules)) {
    news.push("The rules were changed on another phone.");
  }
  const last = pad.hands.at(-1);
  if (fields.ended && last && (last.entered_at ?? 0) > at) news.push(`Play went on. ${told(last)}`);
  if (news.length && !despite.includes(JSON.stringify([news, undone]))) {
    const question = {
      title: "The pad was changed meanwhile",
      lines: compared(news, words),
      no: "Leave it as it is",
      yes: "Make my change",
    };
    return { doubt: { question, about: [JSON.stringify([news, undone])] } };
  }
  /** @type {Edit} */
  const undo = {
    kind: "settings",
    to: undone,
    was: [{ ...now, ...to }],
    at,
  };
  return { request: { route: "settings", fields, undo } };
}

/** The settings that would be a change. @type {(from: Settings, to: Partial<Settings>) => Partial<Settings>} */
export function differences(from, { players, rules, ended }) {
  return {
    ...(players?.some((name, chair) => name !== from.players[chair]) && { players }),
    ...(rules && !isSameRules(rules, from.rules) && { rules }),
    ...(ended !== undefined && ended !== from.ended && { ended }),
  };
}

/** @type {(one: Rules, other: Rules) => boolean} */
function isSameRules(one, other) {
  const names = /** @type {(keyof Rules)[]} */ (Object.keys({ ...one, ...other }));
  return names.every((name) => one[name] === other[name]);
}

/** @type {(hand: Identity, facts: Facts, saw: Sight) => Adding} */
const puttingBack = (hand, facts, saw) => ({ kind: "add", hand, facts, saw, putBack: true });

/** @type {(pad: PadView) => Sight} */
const sightOf = ({ version }) => ({ version, waiting: [] });

/** @type {(pad: Settings) => Settings} */
export const settingsOf = ({ players, rules, ended }) => ({ players, rules, ended });

/** @type {(hand: PadHand) => Identity} */
export const identityOf = ({ id, rules, entered_at }) => ({ id, rules, entered_at });

/** @type {(theirs: string[], mine: string) => Line[]} */
const compared = (theirs, mine) => [
  ...theirs.map((words) => /** @type {Line} */ (["On the pad", words])),
  ["From this phone", `${mine}.`],
];

/** @param {PadHand} hand */
const told = ({ number, story }) => `Hand ${number}: ${story}.`;

/** It helps to tell two hands that came out alike. @param {number} seconds after this phone's */
function toldWhen(seconds) {
  const minutes = Math.round(Math.abs(seconds) / 60);
  return minutes > 1
    ? ` (Entered ${minutes} minutes ${seconds < 0 ? "before" : "after"} yours.)`
    : "";
}
