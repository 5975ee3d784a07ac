/** What an arrival or a leaving comes to on the pad as it is by then, and what they do to a hand. */
/** @import { PadView } from "#api" */
/** @import { Arriving, Change, Edit, Leaving, Step } from "./changes.js" */
/** @import { Numbers } from "./numbering.js" */
/** @import { Facts } from "./questions.js" */
import { newKey } from "../net/api.js";
import { listed, shortName } from "../table/wording.js";
import { compared, overtaken, told } from "./doubts.js";
import { fixedOn, numberOf, peopleIn, playerId } from "./numbering.js";
import { withCards } from "./seating.js";

/** @type {(pad: PadView, player: number) => string} */
const nameOn = ({ players }, player) => shortName(players[player] ?? "");

/** @type {(change: Change, edit: Arriving, pad: PadView, seen: Numbers) => Step} */
export function arrive(change, edit, pad, seen) {
  const { id, name, after, when } = edit;
  const player = edit.player ?? numberOf(name, pad.players);
  if (player === undefined) {
    const number = pad.players.length;
    const roll = { names: [...pad.players, name], arrivals: { [number]: id }, fixed: number };
    /** @type {Edit} */
    const undo = { kind: "leave", player: number, strike: true, when, roll };
    const request = { route: "players", fields: { name, after }, undo };
    return askIfSamePerson(change, pad, seen) ?? { request };
  }
  if (pad.seated.includes(player)) return { done: true, sameAs: playerId(player) };
  /** @type {Edit} */
  const undo = { kind: "leave", player, when };
  const request = { route: "players", fields: { returns: player, after }, undo };
  const news = `${nameOn(pad, player)} came, and has left again.`;
  return askIfPlayedSince(change, player, when, pad, news) ?? { request };
}

/** @type {(change: Change, edit: Leaving, pad: PadView) => Step} */
export function leave(change, { player, strike, when }, pad) {
  if (player === undefined || !pad.seated.includes(player)) return { done: true };
  const leavesNoTrace = strike && player === pad.players.length - 1 && player >= fixedOn(pad);
  const fields = leavesNoTrace ? { strikes: player } : { leaves: player };
  /** @type {Edit} */
  const undo = { kind: "arrive", id: change.id, name: pad.players[player] ?? "", player, when };
  const request = { route: "players", fields, undo };
  const news = `${nameOn(pad, player)} played on.`;
  return askIfPlayedSince(change, player, when, pad, news) ?? { request };
}

/** Two phones may spell one latecomer differently. @type {(change: Change, pad: PadView, seen: Numbers) => Step | undefined} */
function askIfSamePerson({ words, despite = [] }, pad, seen) {
  const other = pad.seated.find((one) => !seen.includes(one) && !despite.includes(playerId(one)));
  if (other === undefined) return;
  const question = {
    title: "Is this a different person?",
    lines: compared([`${nameOn(pad, other)} has sat down.`], words),
    no: "The same person",
    yes: "Seat them both",
  };
  return { doubt: { question, about: [playerId(other)], sameAs: playerId(other) } };
}

/** @type {(change: Change, player: number, when: Leaving["when"], pad: PadView, news: string) => Step | undefined} */
function askIfPlayedSince({ words, despite = [] }, player, { at, version }, pad, news) {
  const hand = pad.hands.findLast(
    (one) =>
      one.written_on >= version && (one.entered_at ?? 0) > at && withCards(one).includes(player),
  );
  if (!hand || despite.includes(playerId(player))) return;
  const question = overtaken([`${news} ${told(hand)}`], words);
  return { doubt: { question, about: [playerId(player)] } };
}

/**
 * Asks about someone whom a change names, if they are not on the pad or another has their place.
 * @type {(change: Change, numbers: Numbers, pad: PadView) => Step | undefined}
 */
export function askIfGone({ edit, words, despite = [] }, numbers, pad) {
  const { roll } = edit;
  if (!roll) return;
  for (const shown of peopleIn(edit)) {
    const [name, player] = [roll.names[shown] ?? "", numbers[shown]];
    if (player === undefined) {
      if (edit.kind === "leave") return;
      const question = {
        title: `${shortName(name)} is not on the pad`,
        lines: compared([`The players are ${listed(pad.players.map(shortName))}.`], words),
        no: "Leave my change off",
        yes: `Seat ${shortName(name)}`,
      };
      const [id, when] = [roll.arrivals[shown] ?? newKey(), { at: 0, version: pad.version }];
      /** @type {Edit} */
      const arrival = { kind: "arrive", id, name, when };
      const first = { edit: arrival, words: `${shortName(name)} sits down` };
      return { doubt: { question, about: [name], first } };
    }
    const isSure = shown < roll.fixed || roll.arrivals[shown];
    const about = `${name} as ${pad.players[player]}`;
    if (isSure || numberOf(name, pad.players) === player || despite.includes(about)) continue;
    const question = {
      title: "A name was changed meanwhile",
      lines: compared([`${nameOn(pad, player)} now has ${shortName(name)}’s place.`], words),
      no: "Leave my change off",
      yes: `It is for ${nameOn(pad, player)}`,
    };
    return { doubt: { question, about: [about] } };
  }
}

/**
 * Asks about a hand from a phone that had not seen someone come or go.
 * @type {(change: Change, facts: Facts, seated: number[], pad: PadView) => Step | undefined}
 */
export function askWhoPlayed({ words, despite = [] }, facts, seated, pad) {
  const playing = withCards(facts);
  const gone = playing.filter((player) => !seated.includes(player));
  const come = seated.filter((player) => !facts.seated?.includes(player));
  const news = [
    ...gone.map((player) => `${nameOn(pad, player)} has left.`),
    ...come.map((player) => `${nameOn(pad, player)} is at the table.`),
  ];
  if (!news.length || despite.includes(news.join())) return;
  const names = listed(playing.map((player) => nameOn(pad, player)));
  const question = {
    title: "Did these people play that hand?",
    lines: compared(news, `${words}. It is scored for ${names}`),
    no: "No, leave it off",
    yes: "Yes, add it",
  };
  return { doubt: { question, about: [news.join()] } };
}
