/** The player's side of the table: what is selected, and what a tap on it does. */
/** @import { TableView } from "#api" */
/** @import { Choice, Offer } from "./choices.js" */
import { announce } from "../lib/announcer.js";
import { onDialogChange, openDialog } from "../lib/dialogs.js";
import { find, findAll } from "../lib/dom.js";
import { oneTapPlays } from "../lib/preferences.js";
import { gestureBeganAt, isDoubleTap, TOO_SOON, tapDidNothing, taps } from "../lib/tap-guard.js";
import { ActionButtons } from "./action-buttons.js";
import { AutoPlay } from "./auto-play.js";
import {
  FINISH,
  idleChoices,
  mayAct,
  NOT_YOUR_TURN,
  offerFor,
  RECONSIDER,
  WARN,
} from "./choices.js";
import { Hand } from "./hand.js";
import { keepInSight } from "./keep-in-sight.js";
import { focusTheTurn, steerByArrows } from "./keyboard.js";
import { Prompt } from "./prompt.js";
import { TapPause } from "./tap-pause.js";
import { ToolButtons } from "./tool-buttons.js";
import { waitingFor } from "./wording.js";

/**
 * @typedef {object} Advice It stands until the next move.
 * @property {string} text
 * @property {string} [action] its cards or its button are marked
 * @property {Choice[]} [choices] offered in place of the legal actions
 */

export class PlayerControls {
  hand;
  tools;
  prompt;
  autoPlay;
  pause;
  #buttons;
  #rows;
  #hurry;
  #send;
  #bringIntoSight;
  /** @type {TableView | null} */
  #view = null;
  #live = false;
  /** Counts the times that the controls have opened or closed. */
  #turn = 0;
  #refusedAt = 0;
  /** @type {string[]} */
  #selected = [];
  #warned = false;
  #objection = "";
  #caption = "";
  /** @type {Advice | null} */
  #advice = null;

  /**
   * @param {HTMLElement} table
   * @param {(action: string) => void} send
   */
  constructor(table, send) {
    const hand = find(".hand", HTMLElement, table);
    const actions = find(".actions", HTMLElement, table);
    this.#rows = [hand, actions];
    this.#hurry = find(".hurry", HTMLElement, table);
    this.#send = send;
    this.prompt = new Prompt(table);
    this.autoPlay = new AutoPlay(send);
    this.hand = new Hand(hand, {
      tap: (card) => this.#choose(card, oneTapPlays()),
      thrown: (card) => this.#choose(card, true),
      refuse: (reason) => this.prompt.aside(reason),
    });
    this.#buttons = new ActionButtons(actions, (choice) => this.#press(choice));
    this.tools = new ToolButtons(table, (tool, whyNot) => this.#use(tool, whyNot));
    this.pause = new TapPause(() => {
      this.#turn++;
      this.redraw();
      if (this.pause.over && !openDialog()) focusTheTurn(hand, actions);
    });
    this.#bringIntoSight = keepInSight([actions, ...findAll(".call-out", table)], table);
    steerByArrows(hand, actions);
    table.addEventListener("keydown", (event) => event.key === "Escape" && this.#select([]));
    taps.addEventListener("refused", () => openDialog() || this.#refuseTap());
    onDialogChange(() => this.#live && !openDialog() && this.#bringIntoSight());
  }

  /**
   * @param {TableView} view
   * @param {boolean} live whether the player may act on it
   * @param {string} caption said in place of the usual prompt
   */
  draw(view, live, caption = "") {
    const before = this.#view;
    const sameHand = before?.id === view.id && before.number === view.number;
    const moved = !sameHand || String(before.history) !== String(view.history);
    const wasLive = this.#live && !moved;
    const afresh = !sameHand || view.history.length < before.history.length;
    this.#view = view;
    this.#caption = caption;
    if (moved) {
      this.#selected = [];
      this.#warned = false;
      this.#objection = "";
      this.#advice = null;
      this.autoPlay.tableMoved(afresh);
    }
    this.prompt.tellNews(view, afresh);
    if (view.result) this.prompt.notices.playerMoved();
    this.#live = live && mayAct(view) && (wasLive || !this.autoPlay.takesTurn(view));
    if (this.#live && !wasLive) this.#openTurn();
    else this.redraw();
    if (afresh && view.hands_out) this.#bringIntoSight();
  }

  /** The play or the bury that the selected cards stand for. */
  get actionInMind() {
    return this.#view?.legal.find((action) => {
      const [verb, ...cards] = action.split(" ");
      return verb !== "call" && cards[0] && cards.every((card) => this.#selected.includes(card));
    });
  }

  /** Takes no more input until the next view. */
  wait() {
    if (this.#live) this.#turn++;
    this.#live = false;
    this.redraw();
  }

  /** @param {string} reason */
  object(reason) {
    this.#objection = reason;
    announce(reason);
    this.prompt.aside(null);
    this.redraw();
  }

  /** @param {Advice | null} advice */
  advise(advice) {
    this.#advice = advice;
    this.#selected = [];
    this.#objection = "";
    if (advice?.choices) {
      this.#live = true;
      this.pause.start();
    }
    if (advice) announce(advice.text);
    this.redraw();
  }

  /** Whether a tap that has just come counts. If not, it says why. */
  admitsTap() {
    if (this.pause.over) this.prompt.aside(null);
    else this.#refuseTap();
    return this.pause.over;
  }

  /** A double tap whose first half worked must not be told that it failed. */
  #refuseTap() {
    const worked = isDoubleTap() && this.#refusedAt < gestureBeganAt();
    if (!worked) this.#refusedAt = performance.now();
    tapDidNothing();
    this.prompt.aside(worked ? "A double tap counts once." : TOO_SOON);
  }

  redraw() {
    const view = this.#view;
    if (!view) return;
    const offer = this.#offer();
    this.prompt.draw(view, {
      now: this.#caption || (offer?.prompt ?? waitingFor(view)),
      objection: this.#objection,
      advice: this.#advice?.text,
      note: offer?.note,
    });
    for (const row of this.#rows) row.dataset.turn = String(this.#turn);
    this.#rows[0]?.classList.toggle("to-follow", Boolean(offer?.selectable && view.trick));
    const open = this.pause.over;
    const advised = this.#advice?.action ?? "";
    this.hand.draw(view.cards, {
      selected: this.#selected,
      choosing: Boolean(offer?.selectable),
      open,
      toggling: view.phase !== "play",
      markBlind: view.phase === "bury",
      advised: advised.split(" "),
    });
    this.#buttons.draw(offer?.choices ?? idleChoices(view), open, advised);
    this.#hurry.setAttribute("aria-disabled", String(!open));
    this.tools.draw(view, this.#live, !this.pause.shifted);
  }

  #openTurn() {
    this.pause.start(Boolean(this.#view?.result));
    this.#bringIntoSight();
    const offer = this.#offer();
    const words = [offer?.note, offer?.prompt].filter(Boolean).join(" ");
    if (words) announce(words);
  }

  /** @returns {Offer | null} */
  #offer() {
    if (this.#advice?.choices) return { prompt: "", choices: this.#advice.choices };
    if (!this.#view || !this.#live) return null;
    const offer = offerFor(this.#view, this.#selected, this.#warned);
    if (this.autoPlay.mayFinish(this.#view)) {
      offer.choices.push({ label: "Finish the hand", action: FINISH });
      offer.prompt = this.#selected.length ? offer.prompt : "Any card gives the same result";
    }
    return offer;
  }

  /** @type {(tool: string, whyNot: string) => void} */
  #use(tool, whyNot) {
    if (whyNot) this.prompt.aside(whyNot);
    else if (this.pause.shifted) this.#refuseTap();
    else {
      if (tool === "undo") this.pause.start(true);
      this.#send(tool);
    }
  }

  /** @type {(card: string, atOnce: boolean) => void} */
  #choose(card, atOnce) {
    const offer = this.#offer();
    if (!offer) return this.#refuseOutOfTurn();
    if (!this.admitsTap()) return;
    if (!offer.selectable) return this.prompt.aside("No card is needed yet. Use the buttons.");
    const reason = this.#view?.cards.find((held) => held.card === card)?.why_not;
    const chosen = this.#selected.includes(card);
    if (reason) {
      this.#selected = [];
      this.object(reason);
    } else if (this.#view?.phase === "play" && (chosen || atOnce)) {
      this.#commit(`play ${card}`);
    } else if (chosen) {
      this.#select(this.#selected.filter((other) => other !== card));
    } else {
      this.#select([...this.#selected, card].slice(-offer.selectable));
    }
  }

  /** @param {string} [whyNot] */
  #refuseOutOfTurn(whyNot) {
    const sending = this.#view?.turn === this.#view?.seat;
    this.#refusedAt = performance.now();
    tapDidNothing();
    this.prompt.aside(whyNot ?? (sending ? "Your move is on its way." : NOT_YOUR_TURN));
  }

  /** @param {string[]} cards */
  #select(cards) {
    this.#selected = cards;
    this.#objection = "";
    if (this.#warned) this.pause.start();
    this.#warned = false;
    this.redraw();
    if (this.#view?.phase === "bury") announce(this.#offer()?.prompt ?? "");
  }

  /** @param {Choice} choice */
  #press({ action, whyNot }) {
    if (!this.#view || !this.#live) return this.#refuseOutOfTurn(whyNot);
    if (!this.admitsTap()) return;
    if (!action) return this.object(whyNot ?? NOT_YOUR_TURN);
    // Pick and Play are followed by a choice of cards, which a second tap here cannot make.
    if (!/^(pick|play)/.test(action)) this.pause.buttonPressed();
    if (action === FINISH) {
      this.wait();
      this.autoPlay.finish(this.#view);
    } else if (action === WARN || action === RECONSIDER) {
      this.#warned = action === WARN;
      this.#objection = "";
      if (action === RECONSIDER) this.#selected = [];
      this.#openTurn();
    } else this.#commit(action);
  }

  /** @param {string} action */
  #commit(action) {
    this.#objection = "";
    this.prompt.notices.playerMoved();
    this.wait();
    this.#send(action);
  }
}
