/** Turns the legal actions and the selected cards into a prompt and a row of buttons. */
/** @import { TableView } from "#api" */
import { cardName, rankName, suitName } from "../lib/cards.js";
import { wayBack } from "../lib/storage.js";
import { numberWord } from "../lib/table-size.js";
import { counted, nameOf, oneself, shortName, whatWasLed } from "./wording.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [action] what it sends; with none, the button is not ready
 * @property {string} [whyNot] what a press says while it is not ready
 * @property {boolean} [primary]
 * @property {string} [card] whose suit sign it shows
 *
 * @typedef {object} Offer
 * @property {string} prompt
 * @property {Choice[]} choices
 * @property {number} [selectable] how many cards may be selected
 * @property {string} [note] a longer explanation, laid on the felt
 */

/** Actions that stay on the page. */
export const WARN = "warn";
export const RECONSIDER = "reconsider";
export const NEW_GAME = "new game";
export const REMATCH = "rematch";
export const LEAVE = "leave";
export const FINISH = "finish";

export const NOT_YOUR_TURN = "That tap came before your turn.";

/**
 * @param {TableView} view
 * @param {string[]} selected
 * @param {boolean} warned
 * @returns {Offer}
 */
export function offerFor(view, selected, warned) {
  switch (view.phase) {
    case "pick":
      return picking(view);
    case "bury":
      return burying(view, selected, warned);
    case "call":
      return calling(view, selected);
    case "crack":
    case "recrack":
      return cracking(view);
    case "play":
      return playing(view, selected);
    default:
      return { prompt: "", choices: [{ ...afterTheHand(view), primary: true }] };
  }
}

/** Where a practice table or a day's leads. @param {TableView} view */
export function wayOut({ id, day, rules, practice, winners }) {
  if (day) {
    const path = `/daily?partner=${rules.partner}&day=${day}${practice ? `&practice=${id}` : ""}`;
    const leaving = practice ? "Leave this practice" : "Leave these deals for later";
    return { path, label: winners.length ? "Compare with par" : leaving };
  }
  const path = wayBack.read(id) ?? "/";
  const place = { review: "the review", puzzles: "the puzzles" }[path.split(/[/?]/)[1] ?? ""];
  return { path, label: `Back to ${place ?? "my game"}` };
}

/** @type {(view: TableView) => Choice} */
function afterTheHand(view) {
  if (view.day ? view.winners.length : view.practice) {
    return { label: wayOut(view).label, action: LEAVE };
  }
  if (oneself(view)?.parting) return { label: "Leave the table", action: "next" };
  if (view.winners.length && view.friends) {
    return { label: view.friends.runs_itself ? "Next game" : "Rematch", action: REMATCH };
  }
  if (view.winners.length) return { label: "New game", action: NEW_GAME };
  return { label: "Next hand", action: "next" };
}

/** @param {TableView} view */
export function mayAct(view) {
  const me = oneself(view);
  return view.legal.length > 0 || (view.winners.length > 0 && me?.seat !== null && !me?.ready);
}

/** While others act, Play keeps its place. @type {(view: TableView) => Choice[]} */
export function idleChoices(view) {
  if (view.result && oneself(view)?.ready) {
    const awaited = view.friends?.people.filter(
      (one) => one.seat !== null && !one.ready && !one.away && !one.stand_in,
    );
    const [first, second] = awaited ?? [];
    const label = `Waiting for ${first && !second ? shortName(first.name) : "the others"}`;
    return [{ label, whyNot: "The next deal comes when everyone is ready." }];
  }
  return view.phase === "play" && view.seat !== null && !view.hands_out ? [{ label: "Play" }] : [];
}

/** @type {(view: TableView, action: string) => string | undefined} */
const ifLegal = (view, action) => (view.legal.includes(action) ? action : undefined);

/** @type {(view: TableView, label: string, whyNot?: string) => Choice[]} */
function passOr(view, label, whyNot) {
  const blitz = blitzIn(view);
  return [
    { label: "Pass", action: ifLegal(view, "pass"), whyNot },
    { label, action: ifLegal(view, label.toLowerCase()), whyNot, primary: true },
    ...(blitz ? [{ label: `${label} and blitz`, action: blitz }] : []),
  ];
}

/** @param {TableView} view */
const blitzIn = (view) => view.legal.find((action) => action.includes("blitz"));

/** @param {TableView} view */
const queensToShow = (view) => `both ${blitzIn(view)?.split(" ")[2]} Queens`;

/** @type {(view: TableView) => Offer} */
function picking(view) {
  const prompt = ifLegal(view, "pass")
    ? "Pick up the blind, or pass?"
    : "Everyone else passed. You are stuck: you must pick.";
  const stuck = view.seat === view.dealer ? "The dealer" : "The last to speak";
  return {
    prompt,
    note:
      blitzIn(view) &&
      `You hold ${queensToShow(view)}. Blitz to show them, and double the hand, win or lose.`,
    choices: passOr(view, "Pick", `${stuck} may not pass: you must pick.`),
  };
}

/** @type {(view: TableView, selected: string[], warned: boolean) => Offer} */
function burying(view, selected, warned) {
  const action = view.legal.find((bury) =>
    bury
      .split(" ")
      .slice(1)
      .every((c) => selected.includes(c)),
  );
  if (action && warned) {
    return {
      prompt: "Give up your partner?",
      note: "This bury leaves you no Ace to call, so you would play alone against four. Another bury keeps a call.",
      selectable: view.blind_size,
      choices: [
        { label: "Bury anyway", action },
        { label: "Choose again", action: RECONSIDER, primary: true },
      ],
    };
  }
  const chosen = view.cards.filter((held) => selected.includes(held.card));
  const points = counted(
    chosen.reduce((sum, held) => sum + held.points, 0),
    "point",
  );
  const [all, left] = [numberWord(view.blind_size), view.blind_size - selected.length];
  const more = `${numberWord(left)} more`;
  const toChoose = selected.length
    ? `Bury ${more} (${points} so far)`
    : `Choose ${all} cards to bury`;
  const wanted = selected.length ? `${more} card${left > 1 ? "s" : ""}` : `the ${all} cards`;
  const whyNot = `First tap ${wanted} to bury.`;
  const risky = action && view.buries_without_call.includes(action);
  return {
    prompt: left ? toChoose : `Bury these ${all}, for ${points}?`,
    note: "The blind is now in your hand. The points that you bury count for your side.",
    selectable: view.blind_size,
    choices: [{ label: "Bury", action: risky ? WARN : action, whyNot, primary: true }],
  };
}

/** @type {(view: TableView, selected: string[]) => Offer} */
function calling(view, selected) {
  const calls = view.legal.filter((action) => action !== "alone");
  const cards = [...new Set(calls.map((call) => call.split(" ")[1] ?? ""))];
  const alone = { label: "Alone", action: "alone", primary: !calls.length };
  /** @type {(label: (card: string) => string, suffix?: string) => Choice[]} */
  const choices = (label, suffix = "") => [
    ...cards.map((card) => {
      const action = ifLegal(view, `call ${card}${suffix}`);
      const whyNot = "First tap the card to lay under.";
      return { label: label(card), action, whyNot, card, primary: true };
    }),
    alone,
  ];
  const bySuit = (/** @type {string} */ card) => `Call ${suitName(card)}`;

  if (!cards[0]) return { prompt: "You have no Ace to call, so you play alone", choices: [alone] };
  if (calls[0]?.includes("under")) {
    return {
      prompt: selected[0]
        ? `Lay the ${cardName(selected[0])} under, and call a suit`
        : "Choose a card to lay under",
      note: "You have no suit to call, so you may call under. One card goes face down and stands in for the called suit. It never wins, so choose a poor one.",
      selectable: 1,
      choices: choices(bySuit, ` under ${selected[0]}`),
    };
  }
  switch (rankName(cards[0])) {
    case "Ten":
      return {
        prompt: "Call a Ten, or go alone",
        note: "You have all three fail Aces, so you may call a Ten. Its holder is your partner, and it beats your Ace when that suit is first led.",
        choices: choices(bySuit),
      };
    case "Jack":
      return {
        prompt: "Call a Jack, or go alone",
        note:
          view.hand.includes("JD") || view.buried.includes("JD")
            ? `The Jack of diamonds is yours. Call it to play alone in secret${cards[1] ? `, or call up to the ${cardName(cards[1])} for a partner` : ""}.`
            : "Whoever holds the Jack of diamonds will be your partner. Alone, you win or lose twice as much.",
        choices: choices((card) => `Call ${cardName(card)}`).map(({ card, ...plain }) => plain),
      };
    default:
      return {
        prompt: "Call an Ace, or go alone",
        note: "Whoever holds the Ace that you call will be your partner. Alone, you win or lose twice as much.",
        choices: choices(bySuit),
      };
  }
}

/** @type {(view: TableView) => Offer} */
function cracking(view) {
  if (view.cracker !== null) return recracking(view, nameOf(view, view.cracker));
  const choices = passOr(view, "Crack", "Only a defender may crack, so you pass.");
  if (ifLegal(view, "crack")) {
    const note = blitzIn(view)
      ? `Crack to double the hand, win or lose. Blitz to show ${queensToShow(view)}, and double it again.`
      : "Think your side will beat the picker? Crack to double the hand, win or lose.";
    return { prompt: "Crack, or pass?", note, choices };
  }
  const note =
    "Defenders may crack, to double the hand. You are the partner, and are asked only so that nobody can tell.";
  return { prompt: "As the partner, you pass", note, choices };
}

/** @type {(view: TableView, cracker: string) => Offer} */
function recracking(view, cracker) {
  const choices = passOr(view, "Recrack", "Only the partner may recrack now, so you pass.");
  if (!ifLegal(view, "recrack")) {
    const note = `${cracker} cracked, and the partner may recrack. You are asked only so that nobody can tell who that is.`;
    return { prompt: "You are not the partner, so you pass", note, choices };
  }
  const note =
    view.seat === view.picker
      ? `${cracker} cracked, which doubles the hand. Sure of winning? Recrack to double it again.`
      : `${cracker} cracked. Recrack to double the hand again, which shows everyone that you are the partner.`;
  return { prompt: "Recrack, or pass?", note, choices };
}

/** @type {(view: TableView, selected: string[]) => Offer} */
function playing(view, [card]) {
  const turn = view.trick ? `Your turn: ${whatWasLed(view.trick)}` : "Your lead";
  const whyNot = "First tap the card that you want to play.";
  return {
    prompt: card ? `Play the ${cardName(card)}?` : turn,
    selectable: 1,
    choices: [{ label: "Play", action: ifLegal(view, `play ${card}`), whyNot, primary: true }],
  };
}
