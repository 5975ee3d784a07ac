/** What the review says about a moment of the hand. */
/** @import { Decision, TableView } from "#api" */
import { cardName } from "../lib/cards.js";
import { make } from "../lib/dom.js";
import { howIDid, why, whyTheStakes } from "../table/result-words.js";
import { didWhat, does, listed, tookTheTrick } from "../table/wording.js";

const GRADES = { good: "Good", inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" };

/** "Bury the Ace of clubs and the Ten of spades". @param {string} action */
export function inWords(action) {
  const [verb = "", ...rest] = action.replace("alone", "go_alone").split(" ");
  const named = `${verb.charAt(0).toUpperCase()}${verb.slice(1).replace("_", " ")}`;
  if (rest[0] === "blitz") return `${named}, with a ${rest[1]} blitz`;
  const cards = rest.filter((word) => word !== "under").map((card) => `the ${cardName(card)}`);
  const objects =
    verb === "call" && cards[1] ? `${cards[0]}, with ${cards[1]} under` : listed(cards);
  return `${named} ${objects}`.trim();
}

/** @param {string} action */
export const inASentence = (action) =>
  inWords(action).replace(/^./, (first) => first.toLowerCase());

/** @param {Decision} decision */
export function gradeMark({ grade, loss, slip }) {
  if (slip) return make("span", { class: `grade ${grade}` }, "Slip");
  const cost = grade === "good" ? "" : ` −${loss.toFixed(1)}`;
  return make("span", { class: `grade ${grade}` }, GRADES[grade] + cost);
}

/** The action that led to this view. @param {TableView} view */
export function whatHappened(view) {
  const [seat, action] = view.history.at(-1) ?? [];
  if (seat === undefined || !action) {
    return view.dealer < 0 ? "The dealer sits out." : `${does(view, view.dealer, "deal")}.`;
  }
  const ownBury = seat === view.seat && action.startsWith("bury");
  return ownBury ? `You ${inASentence(action)}.` : didWhat(view, seat, action);
}

/** @type {(decision: Decision) => HTMLElement} */
export function verdict({ grade, best, why }) {
  const better = grade !== "good" && make("strong", {}, `Better: ${inASentence(best)}. `);
  return make("p", {}, better, why);
}

/** The end of a trick or of the hand, if this view shows one. @param {TableView} view */
export function outcome(view) {
  const trick = view.trick ? null : view.tricks.at(-1);
  const taken = trick ? `${tookTheTrick(view, trick)}. ` : "";
  if (!view.result) return taken;
  const sentences = [howIDid(view, view.result), why(view, view.result), whyTheStakes(view.result)];
  return `${taken}${sentences.filter(Boolean).join(". ")}.`;
}

/** @param {Decision[]} decisions */
export function summary(decisions) {
  const slips = decisions.filter(({ grade }) => grade !== "good").length;
  if (!decisions.length) return "You had no choice to make";
  return `${decisions.length - slips} of ${decisions.length} choices good`;
}
