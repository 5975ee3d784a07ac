/** What the table says about a view. It words facts that the server sends, and knows no rules. */
/** @import { ShownTrick, TableView } from "#api" */
import { cardName, HIDDEN } from "../lib/cards.js";
import { hasPartners, numberWord } from "../lib/table-size.js";

const LONGEST_NAME = 16;
/** @type {Record<string, string>} */
const IRREGULAR = { bury: "buries", pass: "passes", go: "goes" };

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** "Ann, Bea and Cy". @param {string[]} things */
export const listed = (things) => new Intl.ListFormat("en-GB").format(things);

/** Short enough for a sentence, and fenced so that right-to-left text cannot reorder it. */
export function shortName(/** @type {string} */ name) {
  const letters = [...name];
  const short =
    letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
  return /^[ -ɏ…]*$/.test(short) ? short : `\u2068${short}\u2069`;
}

/** @typedef {{players: {name: string}[], seat: number | null}} Lineup */

/** @type {(view: Lineup, seat: number) => string} */
export const nameOf = (view, seat) => shortName(view.players[seat]?.name || "You");

/**
 * For a narrow place, where "Grandma Rose" and "Grandma Ruth" would both be cut to "Grand…".
 * @type {(view: Lineup, seat: number) => string}
 */
export function tightName(view, seat) {
  const name = nameOf(view, seat);
  const [firstWord, initial] = name.match(/^(\p{L})\p{L}{3,} /u) ?? [];
  const alike = view.players.filter((other) => firstWord && other.name.startsWith(firstWord));
  return firstWord && alike.length > 1 ? name.replace(firstWord, `${initial}. `) : name;
}

/** The player's own entry, at a table of friends. @param {TableView} view */
export const oneself = (view) => view.friends?.people.find((person) => person.you);

/** Whether to say so, as nobody can tell among strangers. @type {(view: TableView, seat: number) => boolean} */
export const isComputer = (view, seat) =>
  Boolean(view.friends?.runs_itself && view.players[seat]?.bot);

/** Among friends, a person's is only of the hands that they played. @type {(view: TableView, seat: number) => number} */
export const totalOf = (view, seat) =>
  view.friends?.people.find((one) => one.seat === seat && !one.coming)?.total ??
  view.totals[seat] ??
  0;

/** @param {TableView} view */
const handOf = (view) => `Hand ${view.number - view.game_began + 1}`;

/** @param {TableView} view */
export const whichOfTheDay = (view) =>
  `${view.practice ? "Practice" : "Daily deals"} · ${handOf(view)} of ${view.length.hands}`;

/** @param {unknown} partner */
export const partnerRuleName = (partner) =>
  partner === "called-ace" ? "Called Ace" : "Jack of Diamonds";

/** A seat as a sentence names it. @type {(view: TableView, seat: number) => string} */
export const who = (view, seat) => (seat === view.seat ? "You" : nameOf(view, seat));

/** The same, in the middle of a sentence. @type {(view: TableView, seat: number) => string} */
export const whom = (view, seat) => (seat === view.seat ? "you" : nameOf(view, seat));

/** @type {(view: TableView, seats: number[]) => string} */
export function whoAll(view, seats) {
  const ordered = [...seats].sort((a, b) => Number(b === view.seat) - Number(a === view.seat));
  return listed(ordered.map((seat) => who(view, seat)));
}

/** "You pick", "Hilda picks". @type {(view: TableView, seat: number, verb: string) => string} */
export function does(view, seat, verb) {
  if (seat === view.seat) return `You ${verb}`;
  return `${who(view, seat)} ${IRREGULAR[verb] ?? `${verb}s`}`;
}

/** @param {TableView} view */
export function dealt(view) {
  const hand = view.hand.map(cardName).join(", ");
  const own = view.hands_out ? ` ${sittingOut(view)}` : hand && ` You hold: ${hand}.`;
  return `${handOf(view)}. ${does(view, view.dealer, "deal")}.${own}`;
}

/** @param {TableView} view */
export function sittingOut({ hands_out, hands_played, length }) {
  const which = hands_out > 1 ? "this hand and the next" : "this hand";
  if (length.hands && hands_played + hands_out >= length.hands) {
    return `You sit out ${hands_played + 1 === length.hands ? "the last hand" : which}.`;
  }
  return `You sit out ${which}. You are back ${hands_out > 1 ? "after that" : "for the next"}.`;
}

/** @type {(view: TableView, seat: number, action: string) => string} */
export function didWhat(view, seat, action) {
  const [verb = "", card = "", under] = action.split(" ");
  const subject = does(view, seat, verb === "alone" ? "go" : verb);
  if (card === "blitz") return `${subject}, with a blitz: both ${under} Queens.`;
  switch (verb) {
    case "play": {
      const reveals = seat === view.partner && seat !== view.picker && card === partnerCard(view);
      return `${subject} the ${cardName(card)}${reveals ? ", the partner’s card" : ""}.`;
    }
    case "call":
      return `${subject} the ${cardName(card)}${under ? ", under" : ""}.`;
    case "bury":
      return `${subject} ${numberWord(view.blind_size)} cards.`;
    case "alone":
      return `${subject} alone.`;
    default:
      return `${subject}.`;
  }
}

/** @param {TableView} view */
export const partnerCard = (view) => view.called ?? "JD";

/** @param {ShownTrick} trick */
export function worthOf(trick) {
  const faceDown = trick.plays.some((play) => play.card === HIDDEN) ? " and the under card" : "";
  const extra = trick.with_blind ? " and the blind" : faceDown;
  return `${counted(trick.points, "point")}${extra}`;
}

/** @type {(view: TableView, trick: ShownTrick) => string} */
export const tookTheTrick = (view, trick) =>
  `${does(view, trick.winner, "take")} the trick: ${worthOf(trick)}`;

/** @param {ShownTrick} trick */
export const whatWasLed = ({ suit }) => `${suit} ${suit === "trump" ? "was" : "were"} led`;

/** @param {string} words */
const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** What is happening while the player has nothing to do. @param {TableView} view */
export function waitingFor(view) {
  if (view.turn !== null && oneself(view)?.stand_in) return "The computer is playing for you";
  if (view.turn === null || view.turn === view.seat) return "";
  const name = who(view, view.turn);
  const holder = view.friends?.people.find(({ seat, coming }) => seat === view.turn && !coming);
  if (holder?.away && !holder.stand_in) return `${name} is away. The computer will step in soon.`;
  // Bots move too quickly for a sentence each.
  if (view.players[view.turn]?.bot) {
    if (view.phase === "pick") return "Who will pick?";
    if (view.phase === "bury" || view.phase === "call") return `${name} picks`;
    if (view.trick) return sentence(whatWasLed(view.trick));
  }
  switch (view.phase) {
    case "pick":
      return `${name} may pick or pass`;
    case "bury":
      return `${name} picks, and is burying`;
    case "call":
      return `${name} is choosing a partner`;
    case "crack":
      return `${name} may crack`;
    case "recrack":
      return `${name} may recrack`;
    default:
      return `${name} to ${view.trick ? "play" : "lead"}`;
  }
}

/** The player's side and goal. @param {TableView} view */
export function sideAndGoal(view) {
  if (view.seat === null)
    return oneself(view)?.coming ? "You join at the next deal" : "You are watching";
  if (view.leaster && !view.hands_out) return "Leaster: take a trick, but the fewest points";
  switch (view.role) {
    case "picker":
      return `You picked: your side needs ${view.goal}`;
    case "alone":
      if (!hasPartners(view.rules)) return `You picked: you need ${view.goal}`;
      return `${view.partner === null ? "Secretly alone" : "Playing alone"}: you need ${view.goal}`;
    case "partner":
      return `${view.partner === null ? "Secret partner" : "Partner"}: your side needs ${view.goal}`;
    case "defender":
      return `Defending: your side needs ${view.goal}`;
    default:
      if (view.day) return whichOfTheDay(view);
      // A lesson or a puzzle is at no table.
      if (view.practice) return view.id ? "A practice hand" : "";
      return `${handOf(view)} · ${lengthOf(view)}`;
  }
}

/** The same for a narrow screen, with the picker's name. @param {TableView} view */
export function sideInBrief(view) {
  if (!view.role || view.picker === null) return "";
  const picker = nameOf(view, view.picker);
  const sides = { picker: "Picker", alone: "Alone", partner: `With ${picker}` };
  return `${view.role === "defender" ? `Against ${picker}` : sides[view.role]}, need ${view.goal}`;
}

/** @param {TableView} view */
export function lengthOf({ length, hands_played, tied }) {
  if (tied.length) return "Tied for the win, so play goes on";
  if (length.hands) return `${hands_played} of ${counted(length.hands, "hand")} played`;
  return `First to ${length.points} wins`;
}
