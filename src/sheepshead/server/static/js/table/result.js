/** What is shown after a hand: how the player did, why, every score, and the hidden cards. */
/** @import { Outcome, TableView } from "#api" */

import { failsItsCheck } from "../fairness/check-deal.js";
import { announce } from "../lib/announcer.js";
import { cardName, cardRow, cardSign, picture, pip } from "../lib/cards.js";
import { fill, find, make } from "../lib/dom.js";
import { defendersOf, howIDid, why, whyTheStakes } from "./result-words.js";
import { faceOf } from "./seats.js";
import {
  counted,
  does,
  isComputer,
  nameOf,
  signed,
  totalOf,
  whichOfTheDay,
  who,
  whoAll,
  whom,
} from "./wording.js";

const CONFETTI = 28;

/** @param {TableView} view */
const keepsTotals = ({ practice, day }) => !practice || day !== null;

export class ResultPad {
  #pad;
  #drawn = "";

  /** @param {HTMLElement} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  /** @param {TableView} view */
  draw(view) {
    const { result } = view;
    const justEnded = this.#pad.hidden;
    this.#pad.hidden = !result;
    // Talk and comings and goings must not start the celebration again.
    const facts = JSON.stringify([view.id, view.number, result, view.players]);
    if (!result || (facts === this.#drawn && !justEnded)) return;
    this.#drawn = facts;
    const champions = view.practice || view.day ? [] : view.winners;
    this.#pad.classList.toggle("game-over", champions.length > 0);
    fill(
      find(".outcome", HTMLElement, this.#pad),
      verdict(view, result, champions),
      scores(view, result, champions),
      view.tied.length > 0 && make("p", { class: "why" }, `${whyPlayGoesOn(view)}.`),
      result.stakes !== "" && make("p", { class: "working" }, `${whyTheStakes(result)}.`),
      result.kind === "schwanzer" ? handsShown(view, result) : faceDown(view, result),
    );
    const alarm = find(".deal-check", HTMLElement, this.#pad);
    const failed = failsItsCheck(view);
    alarm.hidden = !failed;
    if (!justEnded) return;
    this.#pad.scrollTop = 0;
    announce(`${failed ? `${alarm.textContent}. ` : ""}${inWords(view, result, champions)}`);
  }
}

/** @type {(view: TableView, result: Outcome, champions: number[]) => string} */
function inWords(view, result, champions) {
  const total = view.seat !== null && `Your total is ${signed(totalOf(view, view.seat))}`;
  const sentences = [gameOver(view, champions), howIDid(view, result), why(view, result)];
  return `${[...sentences, whyTheStakes(result), total, whyPlayGoesOn(view)].filter(Boolean).join(". ")}.`.replace(
    "!.",
    "!",
  );
}

/** @type {(view: TableView, champions: number[]) => string} */
function gameOver(view, champions) {
  const [champion, equal] = champions;
  if (equal !== undefined) return `Game over: ${whoAll(view, champions)} share the win`;
  return champion === undefined ? "" : `Game over: ${does(view, champion, "win")}!`;
}

/** @param {TableView} view */
function whyPlayGoesOn(view) {
  const [first] = view.tied;
  if (first === undefined) return "";
  const tie = `${whoAll(view, view.tied)} are tied at ${signed(view.totals[first] ?? 0)}`;
  return `${tie}, so play goes on until one player leads with ${view.length.points} or more`;
}

/** @type {(view: TableView, result: Outcome, champions: number[]) => HTMLElement} */
function verdict(view, result, champions) {
  const own = howIDid(view, result);
  const over = champions.length > 0;
  const lastHand =
    over && view.seat !== null ? `${own} ${view.hands_out ? "" : "on "}the last hand. ` : "";
  return make(
    "div",
    { class: "verdict" },
    view.seat !== null && champions.includes(view.seat) && confetti(),
    over &&
      make(
        "div",
        { class: "champions row centred" },
        ...champions.map((seat) => crowned(view, seat)),
      ),
    view.day !== null && make("p", {}, whichOfTheDay(view)),
    make("h2", {}, over ? gameOver(view, champions) : own),
    make("p", { class: "why" }, `${lastHand}${why(view, result)}.`),
  );
}

/** @type {(view: TableView, seat: number) => HTMLElement} */
const crowned = (view, seat) =>
  make("span", {}, faceOf(view, seat), picture("crown", "crown", "0 0 40 26"));

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = pip(`A${"CHSD"[index % 4]}`);
    piece.style.left = `${(index * 37) % 96}%`;
    piece.style.animationDelay = `${((index * 11) % CONFETTI) * 60}ms`;
    return piece;
  });
  return make("div", { class: "confetti" }, ...pieces);
}

/** A row for each player, by side. @type {(view: TableView, result: Outcome, champions: number[]) => HTMLElement} */
function scores(view, result, champions) {
  /** @type {(tag: "td" | "th", value: number) => HTMLElement} */
  const number = (tag, value) => make(tag, { class: value < 0 ? "loss" : "" }, signed(value));
  /** @param {number} seat */
  const row = (seat) =>
    make(
      "tr",
      { class: `${seat === view.seat ? "own" : ""} ${champions.includes(seat) ? "champion" : ""}` },
      make(
        "th",
        { scope: "row" },
        faceOf(view, seat),
        make("bdi", {}, nameOf(view, seat)),
        " ",
        make(
          "small",
          {},
          [isComputer(view, seat) && "computer", partOf(view, result, seat), seatsTotal(view, seat)]
            .filter(Boolean)
            .join(", "),
        ),
      ),
      number("td", result.scores[seat] ?? 0),
      keepsTotals(view) && number("td", totalOf(view, seat)),
    );
  /** @type {(title: string, seats: number[], first?: boolean) => HTMLElement} */
  const group = (title, seats, first = false) => {
    const columns = keepsTotals(view) ? ["Hand", "Total"] : ["Hand"];
    const heads = first ? columns.map((name) => make("th", { scope: "col" }, name)) : [];
    const colspan = String(first ? 1 : 1 + columns.length);
    const heading = make("th", { scope: "rowgroup", colspan }, title);
    return make(
      "tbody",
      {},
      make("tr", { class: "side-of" }, heading, ...heads),
      ...seats.map(row),
    );
  };
  const defenders = defendersOf(view, result);
  const { picking_side: picking } = result;
  const groups = picking.length
    ? [group("Picking side", picking, true), group("Defenders", defenders)]
    : [group("Players", defenders, true)];
  const out = view.sitting_out.length > 0 && group("Sat out", view.sitting_out);
  return make("table", { class: "scores" }, ...groups, out);
}

/** The game goes by it, so it is shown where it is not the person's own. @type {(view: TableView, seat: number) => string} */
function seatsTotal(view, seat) {
  const total = view.totals[seat] ?? 0;
  return total === totalOf(view, seat) ? "" : `seat’s total ${signed(total)}`;
}

/** @type {(view: TableView, result: Outcome, seat: number) => string} */
function partOf(view, { kind, picking_side, points, tricks }, seat) {
  if (view.sitting_out.includes(seat)) return "";
  if (kind === "leaster") return tricks[seat] ? counted(points[seat] ?? 0, "point") : "no trick";
  if (!picking_side.includes(seat)) return "";
  return seat === view.picker ? "picker" : "partner";
}

/** @type {(view: TableView, result: Outcome) => HTMLElement} */
function handsShown(view, { hands, counts }) {
  const figures = hands.map(
    (cards, seat) =>
      cards.length > 0 &&
      make(
        "figure",
        {},
        make("figcaption", {}, `${who(view, seat)}: ${counts[seat]}`),
        make(
          "div",
          { role: "img", "aria-label": cards.map(cardName).join(", ") },
          ...cards.map(cardSign),
        ),
      ),
  );
  const how = make("p", {}, "A Queen counts 3, a Jack 2, and another diamond 1.");
  return make("div", { class: "hands-shown" }, ...figures, how);
}

/** @type {(view: TableView, result: Outcome) => HTMLElement} */
function faceDown(view, { blind, buried, under, blind_to }) {
  /** @type {(caption: string, cards: string[]) => HTMLElement | false} */
  const pile = (caption, cards) =>
    cards.length > 0 && make("figure", {}, cardRow(cards), make("figcaption", {}, caption));
  return make(
    "div",
    { class: "face-down row centred" },
    pile(blind_to === null ? "Blind" : `Blind, taken by ${whom(view, blind_to)}`, blind),
    pile("Buried", buried),
    pile("Under", under ? [under] : []),
  );
}
