/** The player's side of the table: what is selected, and what the prompt and buttons offer. */
/** @import { HeldCard, TableView } from "#api" */
/** @import { Choice, Offer } from "./choices.js" */
import { announce } from "./announcer.js";
import { Buttons } from "./buttons.js";
import { idleChoices, offerFor, RECONSIDER, WARN } from "./choices.js";
import { find } from "./dom.js";
import { Hand } from "./hand.js";
import { focusTheTurn, steerByArrows } from "./keyboard.js";
import { Settling } from "./settling.js";
import { openingNote, sideAndGoal, waitingFor } from "./wording.js";

export class Rail {
  hand;
  #buttons;
  #parts;
  #send;
  /** @type {TableView | null} */
  #view = null;
  #live = false;
  /** @type {string[]} */
  #selected = [];
  #warned = false;
  #objection = "";
  #caption = "";
  #settling = new Settling(() => {
    this.#redraw();
    focusTheTurn(this.#parts.hand, this.#parts.actions);
  });

  /**
   * @param {HTMLElement} table
   * @param {(action: string) => void} send
   */
  constructor(table, send) {
    const part = (/** @type {string} */ name) => find(`.${name}`, HTMLElement, table);
    this.#parts = {
      now: part("now"),
      side: part("side"),
      note: part("note"),
      hand: part("hand"),
      actions: part("actions"),
    };
    this.#send = send;
    this.hand = new Hand(this.#parts.hand, (card) => this.#tap(card));
    this.#buttons = new Buttons(this.#parts.actions, (choice) => this.#press(choice));
    steerByArrows(this.#parts.hand, this.#parts.actions);
    table.addEventListener("keydown", (event) => event.key === "Escape" && this.#select([]));
  }

  /**
   * @param {TableView} view
   * @param {boolean} live whether the player may act on it
   * @param {string} caption said in place of the usual prompt
   */
  draw(view, live, caption = "") {
    const moment = (/** @type {TableView | null} */ at) =>
      `${at?.id} ${at?.number} ${at?.history.length}`;
    const moved = moment(view) !== moment(this.#view);
    const wasLive = this.#live && !moved;
    this.#live = live && (view.legal.length > 0 || view.winners.length > 0);
    this.#view = view;
    this.#caption = caption;
    if (moved) {
      this.#selected = [];
      this.#warned = false;
      this.#objection = "";
    }
    if (this.#live && !wasLive) this.#openTurn(view);
    this.#redraw();
  }

  /** Takes no more input until the next view. */
  wait() {
    this.#live = false;
    this.#redraw();
  }

  /** Shows only these cards, and clears the felt of any note. @param {HeldCard[]} cards */
  putDown(cards) {
    this.hand.draw(cards);
    this.#parts.note.hidden = true;
  }

  /** @param {string} reason */
  object(reason) {
    this.#objection = reason;
    announce(reason);
    this.#redraw();
  }

  /** @param {TableView} view */
  #openTurn(view) {
    this.#settling.start();
    const offer = this.#offer();
    const words = [offer?.note ?? openingNote(view), offer?.prompt].filter(Boolean).join(" ");
    if (words) announce(words);
  }

  /** @returns {Offer | null} */
  #offer() {
    return this.#view && this.#live ? offerFor(this.#view, this.#selected, this.#warned) : null;
  }

  #redraw() {
    const view = this.#view;
    if (!view) return;
    const offer = this.#offer();
    const { now, side, note } = this.#parts;
    now.textContent = this.#objection || this.#caption || offer?.prompt || waitingFor(view);
    now.classList.toggle("objection", Boolean(this.#objection));
    const buried = view.buried.length ? ` · buried ${view.buried_points}` : "";
    side.textContent = sideAndGoal(view) + buried;
    note.textContent = offer?.note ?? openingNote(view);
    note.hidden = !note.textContent;
    const open = this.#settling.settled;
    this.hand.draw(view.cards, {
      selected: this.#selected,
      choosing: Boolean(offer?.selectable),
      open,
      markBlind: view.phase === "bury",
    });
    this.#buttons.draw(offer?.choices ?? idleChoices(view), open);
  }

  /** @param {string} card */
  #tap(card) {
    const offer = this.#offer();
    if (!offer?.selectable || !this.#settling.admits()) return;
    const reason = this.#view?.cards.find((held) => held.card === card)?.why_not;
    if (reason) {
      this.#selected = [];
      this.object(reason);
    } else if (!this.#selected.includes(card)) {
      this.#select([...this.#selected, card].slice(-offer.selectable));
    } else if (this.#view?.phase === "play") {
      this.#commit(`play ${card}`);
    } else {
      this.#select(this.#selected.filter((other) => other !== card));
    }
  }

  /** @param {string[]} cards */
  #select(cards) {
    this.#selected = cards;
    this.#warned = false;
    this.#objection = "";
    this.#redraw();
    if (this.#view?.phase === "bury") announce(this.#offer()?.prompt ?? "");
  }

  /** @param {Choice} choice */
  #press({ action }) {
    if (!action || !this.#view || !this.#live || !this.#settling.admits()) return;
    if (action !== WARN && action !== RECONSIDER) {
      this.#commit(action);
      return;
    }
    this.#warned = action === WARN;
    if (action === RECONSIDER) this.#selected = [];
    this.#openTurn(this.#view);
    this.#redraw();
  }

  /** @param {string} action */
  #commit(action) {
    this.#objection = "";
    this.wait();
    this.#send(action);
  }
}
