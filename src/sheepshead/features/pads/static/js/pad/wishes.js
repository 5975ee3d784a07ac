/**
 * Turns what a person asks for into a change and its words. What the pad would refuse is thrown
 * here, in words for them, since with no signal the refusal would come hours later.
 */
/** @import { Edit, Settings, When } from "./changes.js" */
/** @import { Outlook } from "./outlook.js" */
/** @import { Deal, Facts } from "./questions.js" */
import { FIVE } from "../lib/table-size.js";
import { newKey } from "../net/api.js";
import { counted, shortName, signed } from "../table/wording.js";
import { numberOf } from "./numbering.js";
import { FEWEST_SEATED, MOST_SEATED } from "./seating.js";
import { differences, settingsOf, worthInWords } from "./settings-changes.js";

/** @typedef {{edit: Edit, words: string}} Wish */

const MOST_AMOUNT = 9999;

/** @param {string} typed */
const tidied = (typed) => typed.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim();

/** Gives them tidied. @param {string[]} typed */
export function checkedNames(typed) {
  const names = typed.map(tidied);
  for (const [place, name] of names.entries()) {
    if (numberOf(name, [""]) === 0) throw new Error(`Player ${place + 1} has no name.`);
    if (numberOf(name, names) !== place) {
      throw new Error(`Two players are called ${name}. Add an initial to one.`);
    }
  }
  return names;
}

/** @type {(shown: Outlook, typed: string, after: number | undefined, when: When) => Wish} */
export function arrival({ players, seated, roll }, typed, after, when) {
  const name = tidied(typed);
  const player = numberOf(name, players);
  const called = shortName(players[player ?? -1] ?? name);
  if (!name) throw new Error("Type their name.");
  if (player !== undefined && seated.includes(player)) {
    throw new Error(`${called} is at the table already. For another ${called}, add an initial.`);
  }
  if (seated.length >= MOST_SEATED) {
    throw new Error("A pad seats twelve at once. Someone must leave first.");
  }
  return {
    edit: { kind: "arrive", id: newKey(), name, player, after, when, roll },
    words: `${called} ${player === undefined ? "sits down" : "comes back"}`,
  };
}

/** @type {(shown: Outlook, player: number, when: When) => Wish} */
export function leaving({ players, seated, roll }, player, when) {
  if (seated.length <= FEWEST_SEATED) {
    throw new Error("A game needs three. Seat someone else first, or end the night.");
  }
  const words = `${shortName(players[player] ?? "")} leaves`;
  return { edit: { kind: "leave", player, when, roll }, words };
}

/** @type {(seated: number[], sittingOut: number[]) => void} */
export function checkSittingOut(seated, sittingOut) {
  const playing = seated.filter((player) => !sittingOut.includes(player)).length;
  if (playing > FIVE) throw new Error(`Five play at most. Tick ${playing - FIVE} more.`);
  if (playing < FEWEST_SEATED) throw new Error("At least three must play.");
}

/** @type {(deal: Deal, result: {scores: number[], note: string, hands: number}) => {facts: Facts, words: string}} */
export function amountsEntered({ players, sittingOut }, { scores, note: typed, hands }) {
  const note = tidied(typed);
  if (scores.some((score) => Math.abs(score) > MOST_AMOUNT)) {
    throw new Error(`An amount is at most ${MOST_AMOUNT.toLocaleString("en-US")} either way.`);
  }
  if (!scores.some(Boolean) && !note) {
    throw new Error("Every amount is zero. If that is right, say why in the note.");
  }
  const sitting_out = hands === 1 ? sittingOut.filter((player) => !scores[player]) : [];
  const amounts = scores.flatMap((score, player) =>
    score ? [`${shortName(players[player] ?? "")} ${signed(score)}`] : [],
  );
  const what = note || (hands > 1 ? `Totals of ${counted(hands, "hand")}` : "Another result");
  return { facts: { scores, note, hands, sitting_out }, words: [what, ...amounts].join(", ") };
}

/**
 * Gives nothing if nothing would change.
 * @type {(shown: Outlook, wanted: Partial<Settings>, earlier: Partial<Settings>[], at: number) => Wish | undefined}
 */
export function newSettings(shown, wanted, earlier, at) {
  const to = differences(shown, wanted);
  const parts = [
    to.players && `Call the players ${to.players.join(", ")}`,
    to.rules && "Change the rules",
    to.cents !== undefined && worthInWords(to.cents),
    to.ended !== undefined && (to.ended ? "End the night" : "Keep playing"),
  ].filter(Boolean);
  if (!parts.length) return;
  const was = [{}, ...earlier].map((each) => ({ ...settingsOf(shown), ...each }));
  return { edit: { kind: "settings", to, was, at, roll: shown.roll }, words: parts.join(". ") };
}
