/** The plays with which a bot left the book, and the coach's answer when one is tapped. */
/** @import { CardPlayed, WhyOffBook, OffBook, TableView } from "#api" */
import { cardName, cardOverName, cardRow, cardSign } from "../lib/cards.js";
import { fill, find, make } from "../lib/dom.js";
import { ask, Refused } from "../net/api.js";
import { nameOf } from "../table/wording.js";

/** @typedef {{id: string, number: number}} TableHand a table, and the number of one of its deals */
/** @typedef {Omit<OffBook, "before"> & {name: string, before: (CardPlayed & {name: string})[]}} NamedPlay */

/** Of 8 seconds each. The server goes on looking in between. */
const TRIES = 4;

const dialog = find("#off-book", HTMLDialogElement);
const body = find(".dialog-body", HTMLElement, dialog);
let asking = 0;
/** The hand whose result was last shown, and its plays. @type {{key: string, plays: Promise<OffBook[] | undefined>} | undefined} */
let latest;

/** Nothing if the table cannot be asked. @type {(hand: TableHand) => Promise<OffBook[] | undefined>} */
export const playsOffBook = ({ id, number }) =>
  ask(`/api/tables/${id}/off-book?number=${number}`, undefined, { tries: 2 }).catch(() => {});

/** @type {(play: OffBook, nameFor: (played: CardPlayed) => string) => NamedPlay} */
export const withNames = (play, nameFor) => ({
  ...play,
  name: nameFor(play),
  before: play.before.map((played) => ({ ...played, name: nameFor(played) })),
});

/** The result asks about the first. Its answer leads to any others. @type {(view: TableView, table: HTMLElement) => Promise<void>} */
export async function offerAtTheResult(view, table) {
  const verdict = table.querySelector(".verdict");
  const key = `${view.id} ${view.number}`;
  if (latest?.key !== key) latest = { key, plays: playsOffBook(view) };
  const found = await latest.plays;
  // Another hand's result may have taken this one's place meanwhile.
  if (latest?.key !== key) return;
  if (!found) latest = undefined;
  const plays = (found ?? []).map((play) => withNames(play, ({ chair }) => nameOf(view, chair)));
  const [first] = plays;
  if (!first || !verdict?.isConnected) return;
  if (verdict.nextElementSibling?.matches(".look-back")) return;
  const button = questionButton(first, "look-back");
  button.addEventListener("click", () => askWhy(view, first, plays));
  verdict.after(button);
}

/** @param {NamedPlay} play */
const question = ({ name, card }) => `Why did ${name} play the ${cardName(card)}?`;

/** It shows the card by its sign, to fit one line. @type {(play: NamedPlay, look: string) => HTMLElement} */
export function questionButton(play, look) {
  const spoken = make("span", { class: "unseen" }, cardName(play.card));
  const ending = make("span", { class: "card-asked" }, cardSign(play.card), spoken, "?");
  const words = make("span", {}, `Why did ${play.name} play the `, ending);
  return make("button", { type: "button", class: look }, words);
}

/** @type {(hand: TableHand, play: NamedPlay, all?: NamedPlay[]) => Promise<void>} */
export async function askWhy(hand, play, all = []) {
  const own = ++asking;
  const said = make("div", { class: "stack", role: "status" }, make("p", {}, "Looking into it…"));
  fill(find("h2", HTMLElement, dialog), question(play));
  fill(body, said);
  if (dialog.open) body.focus();
  else dialog.showModal();
  /** @type {(button: HTMLElement, about: NamedPlay) => HTMLElement} */
  const leadingTo = (button, about) => {
    button.addEventListener("click", () => askWhy(hand, about, all));
    return button;
  };
  const path = `/api/tables/${hand.id}/off-book/why?number=${hand.number}&index=${play.index}`;
  const wanted = () => own === asking && dialog.open;
  try {
    /** @type {WhyOffBook | undefined} */
    const answer = await ask(path, undefined, { tries: TRIES, wanted });
    if (!answer || !wanted()) return;
    fill(said, ...inParagraphs(answer, play));
    const others = all.filter((other) => other !== play);
    const buttons = others.map((other) => leadingTo(questionButton(other, ""), other));
    if (buttons.length) said.after(make("p", { class: "menu" }, ...buttons));
  } catch (error) {
    if (!wanted()) return;
    const isFinal = error instanceof Refused;
    fill(said, make("p", {}, isFinal ? error.message : "The coach cannot be reached just now."));
    const again = make("button", { type: "button" }, "Ask again");
    if (!isFinal) said.after(make("p", { class: "menu" }, leadingTo(again, play)));
  }
}

/** The answer comes first, since a phone shows little more. @type {(answer: WhyOffBook, play: NamedPlay) => (HTMLElement | false)[]} */
function inParagraphs({ book, held, winning, line, why, reason }, { name, trick, before }) {
  const when = `In trick ${trick}${winning ? `, with the ${cardName(winning)} winning` : ""}`;
  const usual = `${when}, the usual play, by the book, was the ${cardName(book.slice(-2))}.`;
  const played = before.map((one) => cardOverName(one.card, one.name, one.by_picker && "picker"));
  return [
    reason !== null && make("p", {}, `As the coach would put it to ${name}: “${reason}”`),
    make("p", {}, why),
    make(
      "div",
      { class: "at-that-turn" },
      played.length > 0 &&
        pictured("On the table", make("div", { class: "past-trick row" }, ...played)),
      pictured(`${name} held`, cardRow(held)),
    ),
    make("p", {}, make("strong", {}, usual), ` ${line}`),
  ];
}

/** @type {(caption: string, cards: HTMLElement) => HTMLElement} */
const pictured = (caption, cards) => make("figure", {}, make("figcaption", {}, caption), cards);
