/** The changes that a phone makes to a pad, and what each comes to on the pad as it is by then. */
/** @import { PadHand, PadView } from "#api" */
/** @import { Line } from "./doubts.js" */
/** @import { Numbers, Roll } from "./numbering.js" */
/** @import { Facts } from "./questions.js" */
import { compared, told } from "./doubts.js";
import { numbersOn, renumbered } from "./numbering.js";
import { factsOf, isSameEntry, isSameHand } from "./questions.js";
import { areSamePeople, sittingOutFor } from "./seating.js";
import { arrive, askIfGone, askWhoPlayed, leave } from "./seating-changes.js";
import { configure, isSameRules, withoutSeats } from "./settings-changes.js";

/**
 * @typedef {PadView["rules"]} Rules
 * @typedef {{players: string[], rules: Rules, ended: boolean, cents: number}} Settings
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
 * @property {string} [before] for one that was forgotten, the id of the hand that follows it
 *
 * @typedef {{kind: "correct", hand: Identity, facts: Facts, saw: Sight, was: Facts[]}} Correcting
 *   `was` has each way in which this phone knew the hand
 * @typedef {{kind: "remove", hand: {id: string}, was: Facts[]}} Removing
 * @typedef {{kind: "settings", to: Partial<Settings>, was: Settings[], at: number}} Configuring
 *
 * @typedef {{at: number, version: number}} When the phone's time, and the pad that it showed
 * @typedef {{kind: "arrive", id: string, name: string, player?: number, after?: number, when: When}} Arriving
 *   `player` is for one who comes back
 * @typedef {{kind: "leave", player?: number, strike?: boolean, when: When}} Leaving
 *   with `strike`, the name goes too if it can
 *
 * @typedef {(Adding | Correcting | Removing | Configuring | Arriving | Leaving) & {roll?: Roll}} Edit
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
 * @typedef {object} Doubt only the person can settle it, and "no" drops the change
 * @property {{title: string, lines: Line[], no: string, yes: string}} question
 * @property {string[]} about
 * @property {Edit} [becomes] on "yes"
 * @property {{edit: Edit, words: string}} [first] on "yes", it goes ahead of the change
 * @property {string} [sameAs] on "no", the hand or the player that the pad has already
 *
 * @typedef {object} Phone
 * @property {Map<string, string>} entered for each hand or arrival entered on it, the id on the pad
 * @property {string[]} removing the hands that it waits to remove
 *
 * @typedef {{route: string, fields: object, undo: Edit}} Request
 * @typedef {{request: Request} | {doubt: Doubt} | {done: true, sameAs?: string}} Step
 */

/** Two different hands are not dealt and played within this long of each other. */
const AT_ONCE_SECONDS = 45;

/** @type {(change: Change, pad: PadView, phone: Phone) => Step} */
export function nextStep(change, pad, phone) {
  const numbers = numbersFor(change.edit, pad.players, phone.entered);
  const gone = askIfGone(change, numbers, pad);
  if (gone) return gone;
  const edit = renumbered(change.edit, numbers, pad.players);
  if (edit.kind === "settings") return configure(change, edit, pad);
  if (edit.kind === "arrive") return arrive(change, edit, pad, numbers);
  if (edit.kind === "leave") return leave(change, edit, pad);
  const withId = (/** @type {string | undefined} */ id) => pad.hands.find((one) => one.id === id);
  if (edit.kind === "add")
    return withId(edit.hand.id) ? { done: true } : add(change, edit, pad, phone);
  // A hand that was changed while it waited may have turned out to be another phone's.
  const hand = withId(edit.hand.id) ?? withId(phone.entered.get(edit.hand.id));
  if (edit.kind === "remove") return hand ? remove(change, edit, hand, pad) : { done: true };
  return hand ? correct(change, edit, hand, pad) : offerToPutBack(change, edit);
}

/** @type {(edit: Edit, players: string[], entered: Map<string, string>) => Numbers} */
export function numbersFor({ kind, roll }, players, entered) {
  // New names go to chairs, whatever those are called by now.
  return numbersOn(
    roll && kind === "settings" ? { ...roll, fixed: Infinity } : roll,
    players,
    entered,
  );
}

/** @type {(change: Change, edit: Adding, pad: PadView, phone: Phone) => Step} */
function add(change, edit, pad, { entered, removing }) {
  const { words, despite = [] } = change;
  const { hand, facts, saw, putBack } = edit;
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
      isSameEntry(factsOf(one), facts) &&
      isSameRules(one.rules, hand.rules ?? pad.rules) &&
      Math.abs(apart(one)) < AT_ONCE_SECONDS,
  );
  if (twin) return { done: true, sameAs: twin.id };
  if (rivals.length) {
    /** @param {PadHand} one */
    const note = (one) => {
      if (removing.includes(one.id)) return " (You are removing that one.)";
      if (saw.removed?.includes(one.id)) return " (You had meant to remove it.)";
      return edit.before ? "" : toldWhen(apart(one));
    };
    const theirs = rivals.map((one) => told(one) + note(one));
    const question = {
      title: "Is this a different hand?",
      lines: compared(theirs, words),
      no: "It is there already",
      yes: "Add mine too",
    };
    const sameAs = rivals.length === 1 ? alike[0]?.id : undefined;
    return { doubt: { question, about: rivals.map(({ id }) => id), sameAs } };
  }
  const isLast = !putBack && !edit.before;
  const follower = edit.before && (entered.get(edit.before) ?? edit.before);
  const later =
    pad.hands.find(({ id }) => id === follower) ??
    (isLast ? unseen : pad.hands).find((one) => apart(one) > 0);
  const before = later?.number;
  const earlier = pad.hands[(before ?? pad.hands.length + 1) - 2];
  // The hand before it, from the same run of waiting hands, has answered for the same table.
  const isVouchedFor =
    earlier && known.includes(earlier.id) && areSamePeople(earlier.seated, facts.seated ?? []);
  if (isLast && facts.seated && !facts.scores && !isVouchedFor) {
    const doubt = askWhoPlayed(change, facts, (later ?? pad).seated, pad);
    if (doubt) return doubt;
  }
  const missedDeals = isLast && unseen.some(({ number }) => number < (before ?? Infinity));
  const rules = hand.rules && withoutSeats(hand.rules);
  const fields = { ...facts, ...hand, rules, ...tableOf(facts, pad, missedDeals), before };
  return { request: { route: "hands", fields, undo: { kind: "remove", hand, was: [facts] } } };
}

/** Who was there, who dealt and who sat out, as they are sent. @type {(facts: Facts, pad: PadView, missedDeals: boolean) => Facts} */
function tableOf({ dealer, sitting_out, ...facts }, pad, missedDeals) {
  // A hand that does not say who was seated dates from when a pad's table never changed.
  const seated = facts.seated ?? (pad.hands[0] ?? pad).seated;
  const byTurns = sittingOutFor(dealer ?? 0, seated);
  return {
    seated,
    // The phone did not know of those deals. But where somebody sits out, the dealer says who played.
    dealer: missedDeals && !byTurns.length ? null : dealer,
    sitting_out: sitting_out && areSamePeople(sitting_out, byTurns) ? undefined : sitting_out,
  };
}

/** @type {(change: Change, edit: Correcting, hand: PadHand, pad: PadView) => Step} */
function correct(change, edit, hand, pad) {
  const { facts } = edit;
  if (isSameEntry(factsOf(hand), facts) && hand.dealer === facts.dealer) return { done: true };
  const undo = { ...edit, roll: undefined, facts: factsOf(hand), was: [facts], saw: sightOf(pad) };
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
  if (was.some((facts) => isSameEntry(now, facts)) || despite.includes(JSON.stringify(now))) return;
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

/** @type {(hand: Identity, facts: Facts, saw: Sight) => Adding} */
const puttingBack = (hand, facts, saw) => ({ kind: "add", hand, facts, saw, putBack: true });

/** @type {(pad: PadView) => Sight} */
const sightOf = ({ version }) => ({ version, waiting: [] });

/** @type {(hand: PadHand) => Identity} */
export const identityOf = ({ id, rules, entered_at }) => ({ id, rules, entered_at });

/** It helps to tell two hands that came out alike. @param {number} seconds after this phone's */
function toldWhen(seconds) {
  const minutes = Math.round(Math.abs(seconds) / 60);
  return minutes > 1
    ? ` (Entered ${minutes} minutes ${seconds < 0 ? "before" : "after"} yours.)`
    : "";
}
