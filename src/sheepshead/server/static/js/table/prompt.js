/** The words between the felt and the hand. */
/** @import { TableView } from "#api" */
import { announce } from "../lib/announcer.js";
import { cardSign } from "../lib/cards.js";
import { openDialog } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";
import { aidsLine } from "../lib/preferences.js";
import { afterReading } from "../lib/reading.js";
import { newsOf } from "./news.js";
import { Notices } from "./notices.js";
import { sideAndGoal, sideInBrief, sittingOut, who, worthOf } from "./wording.js";

export class Prompt {
  notices;
  #table;
  /** @type {string[]} */
  #told = [];
  #stopAside = () => {};

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#table = table;
    this.notices = new Notices(this.#line("notice"));
  }

  /** @param {string} name */
  #line(name) {
    return find(`.${name}`, HTMLElement, this.#table);
  }

  /** @type {(name: string, text: string | null) => void} */
  #write(name, text) {
    this.#line(name).textContent = text;
    this.#line(name).hidden = text === null;
  }

  /**
   * @param {TableView} view
   * @param {{now: string, objection: string, advice?: string, note?: string}} words
   */
  draw(view, { now, objection, advice, note }) {
    const last = view.phase === "play" && view.turn !== null && view.tricks.at(-1);
    const buried = view.buried.length ? ` · buried ${view.buried_points}` : "";
    this.#write("advice", advice ?? null);
    this.#write("now", objection || now);
    this.#line("now").classList.toggle("objection", Boolean(objection));
    this.#write("taken", last ? `${who(view, last.winner)} took ${worthOf(last)} ` : null);
    if (last) {
      this.#line("taken").append(make("span", {}, ...last.plays.map(({ card }) => cardSign(card))));
    }
    const brief = sideInBrief(view);
    fill(
      this.#line("side"),
      brief && make("span", { class: "brief" }, brief, view.called && cardSign(view.called)),
      make("span", {}, sideAndGoal(view) + buried),
    );
    this.#write("sitting-out", view.hands_out ? sittingOut(view) : null);
    this.#write("aids", aidsLine(view));
    this.#write("note", note || null);
  }

  /**
   * @param {TableView} view
   * @param {boolean} afresh the view does not follow from the last one
   */
  tellNews(view, afresh) {
    const news = newsOf(view);
    if (afresh) {
      this.notices.dropNews();
      // After the first trick, the things on the table say it all.
      this.#told = view.tricks.length ? news : [];
    }
    for (const text of news.filter((each) => !this.#told.includes(each))) {
      this.#told.push(text);
      this.notices.post(text);
    }
  }

  /** Says why a tap did nothing, and leaves the prompt in sight. @param {string | null} reason */
  aside(reason) {
    this.#stopAside();
    this.#write("why-not", reason);
    if (!reason) return;
    announce(reason);
    this.#stopAside = afterReading(
      reason,
      () => !openDialog(),
      () => this.aside(null),
    );
  }
}
