/** Cards as pictures and as words. The pictures are symbols in the page's deck. */

import { make } from "./dom.js";

export const HIDDEN = "??";

/** @type {Record<string, string>} */
const RANKS = {
  A: "Ace",
  T: "Ten",
  K: "King",
  Q: "Queen",
  J: "Jack",
  9: "Nine",
  8: "Eight",
  7: "Seven",
};
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", S: "spades", H: "hearts", D: "diamonds" };

/** @param {string} card */
export const rankName = (card) => RANKS[card.charAt(0)] ?? "";

/** @param {string} card */
export const suitName = (card) => SUITS[card.charAt(1)] ?? "";

/** @param {string} card */
export function cardName(card) {
  return card === HIDDEN ? "under card" : `${rankName(card)} of ${suitName(card)}`;
}

/**
 * @param {string} symbol its id in the page
 * @param {string} className
 * @param {string} viewBox
 */
export function picture(symbol, className, viewBox) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `#${symbol}`);
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** A picture that screen readers skip. @param {string} card */
export function cardPicture(card) {
  return picture(card === HIDDEN ? "card-back" : `card-${card}`, "card", "0 0 100 140");
}

/** @param {string} card */
export function labelledCard(card, label = cardName(card)) {
  const svg = cardPicture(card);
  svg.removeAttribute("aria-hidden");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", label);
  return svg;
}

/** @param {string[]} cards */
export function cardRow(cards) {
  return make("div", { class: "card-row" }, ...cards.map((card) => labelledCard(card)));
}

/** A card over the name of whoever played it. @type {(card: string, name: string, note: string | false) => HTMLElement} */
export function cardOverName(card, name, note) {
  const caption = make("figcaption", {}, name, note && make("small", {}, ` ${note}`));
  return make("figure", {}, labelledCard(card), caption);
}

/** Just the corner of a card, for a hand that is shown small. @param {string} card */
export function cardCorner(card, label = cardName(card)) {
  const svg = labelledCard(card, label);
  svg.setAttribute("class", "corner");
  svg.setAttribute("viewBox", "2 2 34 72");
  svg.firstElementChild?.setAttribute("width", "100");
  svg.firstElementChild?.setAttribute("height", "140");
  return svg;
}

/** The sign of a card's suit. @param {string} card */
export function pip(card) {
  const suit = card.charAt(1);
  return picture(`pip-${suit}`, `pip ink-${suit}`, "-11 -11 22 22");
}

/** A card as it is written down: its rank and its suit's sign. @param {string} card */
export function cardSign(card) {
  const written = card === HIDDEN ? ["?"] : [card.charAt(0).replace("T", "10"), pip(card)];
  return make("strong", { class: "sign-of-card", "aria-hidden": "true" }, ...written);
}
