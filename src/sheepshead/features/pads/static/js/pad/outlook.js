/** The pad as it will be when all that waits is sent. `reckoning.js` adds the sums. */
/** @import { PadHand, PadView } from "#api" */
/** @import { Edit, Identity, Settings } from "./changes.js" */
/** @import { Roll } from "./numbering.js" */
/** @import { Facts } from "./questions.js" */
/** @import { Seating } from "./seating.js" */
import { numbersFor } from "./changes.js";
import { countsAs } from "./hand-names.js";
import { fixedOn, numberOf, renumbered } from "./numbering.js";
import { factsOf } from "./questions.js";
import { withPlayer } from "./seating.js";
import { settingsOf } from "./settings-changes.js";

/**
 * @typedef {Partial<Identity> & {id: string, facts: Facts, words: string, hand?: PadHand}} Expected
 *   `hand` is missing from one that the server does not have yet
 * @typedef {Settings & Seating & {hands: Expected[], roll: Roll}} Outlook
 */

/** @type {(pad: PadView, waiting: {edit: Edit, words: string}[], entered: Map<string, string>) => Outlook} */
export function outlookOf(pad, waiting, entered) {
  const hands = pad.hands.map((hand) => {
    const { id, rules, entered_at, story } = hand;
    return { id, rules, entered_at, facts: factsOf(hand), words: story, hand };
  });
  const roll = { names: pad.players, arrivals: {}, fixed: fixedOn(pad) };
  /** @type {Outlook} */
  let outlook = { ...settingsOf(pad), order: pad.order, seated: pad.seated, hands, roll };
  for (const { edit, words } of waiting) {
    const { players } = outlook;
    const here = renumbered(edit, numbersFor(edit, players, entered), players);
    outlook = { ...outlook, ...effectOf(here, words, outlook) };
  }
  return { ...outlook, roll: { ...outlook.roll, names: outlook.players } };
}

/** @type {(edit: Edit, words: string, before: Outlook) => Partial<Outlook>} */
function effectOf(edit, words, before) {
  const { hands, players, seated, roll } = before;
  if (edit.kind === "settings") return edit.to;
  if (edit.kind === "leave") return { seated: seated.filter((one) => one !== edit.player) };
  if (edit.kind === "arrive") {
    const known = edit.player ?? numberOf(edit.name, players);
    if (known !== undefined) {
      return seated.includes(known) ? {} : withPlayer(before, known, edit.after);
    }
    return {
      ...withPlayer(before, players.length, edit.after),
      players: [...players, edit.name],
      roll: { ...roll, arrivals: { ...roll.arrivals, [players.length]: edit.id } },
    };
  }
  const { id } = edit.hand;
  if (edit.kind === "remove") return { hands: hands.filter((one) => one.id !== id) };
  const { facts } = edit;
  if (edit.kind === "correct" || hands.some((one) => one.id === id)) {
    return { hands: hands.map((one) => (one.id === id ? { ...one, facts } : one)) };
  }
  const added = { ...edit.hand, facts, words };
  if (hands.some((one) => one.id === edit.before)) {
    return { hands: hands.flatMap((one) => (one.id === edit.before ? [added, one] : [one])) };
  }
  return { hands: [...hands, added], ended: before.ended && facts.hands === 0 };
}

/** How many hands of a round they count as. @param {Expected[]} hands */
export const playedIn = (hands) => hands.reduce((sum, { facts }) => sum + countsAs(facts), 0);
