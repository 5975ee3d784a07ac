/** @import { TableView } from "#api" */
/** @import { Advice } from "./player-controls.js" */
/** @import { TableCoach } from "../learn/table-coach.js" */
import { announce } from "../lib/announcer.js";
import { find, make, refill } from "../lib/dom.js";
import { Felt } from "./felt.js";
import { PlayerControls } from "./player-controls.js";
import { ResultPad } from "./result.js";
import { didWhat, tookTheTrick } from "./wording.js";

/** Draws a view, and fires an `action` event when the player acts. It never fetches. */
export class SheepsheadTable extends HTMLElement {
  /** @type {TableCoach | undefined} */
  coach;
  #felt = new Felt(find(".felt", HTMLElement, this));
  #controls = new PlayerControls(this, (action) => {
    this.dispatchEvent(new CustomEvent("action", { detail: action }));
  });
  #result = new ResultPad(find(".result", HTMLElement, this));

  /** Whether the player has asked for the rest of the hand to be played out. */
  get finishing() {
    return this.#controls.autoPlay.finishing;
  }

  get actionInMind() {
    return this.#controls.actionInMind;
  }

  /**
   * @param {TableView} view
   * @param {{live: boolean}} options `live` lets the player act on it
   */
  draw(view, { live }) {
    this.classList.toggle("hand-over", Boolean(view.result));
    this.#felt.draw(view);
    this.#result.draw(view);
    this.#controls.draw(view, live);
    const history = view.history.map(([seat, action]) =>
      make("li", {}, didWhat(view, seat, action)),
    );
    refill(find(".history", HTMLElement, this), history);
  }

  /** After a change of settings. */
  redraw() {
    this.#controls.redraw();
  }

  wait() {
    this.#controls.wait();
  }

  /** Undo, hints and cards that play themselves. Lessons have none of them. */
  offerHelp() {
    this.#controls.tools.offered = true;
    this.#controls.autoPlay.offered = true;
  }

  /** For a button that another script lays among the controls. */
  pauseTaps() {
    this.#controls.pause.start();
  }

  /** Whatever takes such a button's place waits out a slow double tap. */
  buttonPressed() {
    this.#controls.pause.buttonPressed();
  }

  admitsTap() {
    return this.#controls.admitsTap();
  }

  /** @param {Advice | null} advice */
  advise(advice) {
    this.#controls.advise(advice);
  }

  /** @param {(action: string) => void} listener */
  onAction(listener) {
    this.addEventListener("action", (event) => {
      if (event instanceof CustomEvent) listener(String(event.detail));
    });
  }

  /** Shows why an action was refused. @param {string} reason */
  object(reason) {
    this.#controls.object(reason);
  }

  /** @param {TableView} view */
  deal(view) {
    const dealer = this.#felt.boxOfSeat(view, view.dealer);
    this.#felt.dealFrom(dealer);
    this.#controls.hand.dealFrom(dealer);
  }

  /** @param {TableView} view */
  takeBlind(view) {
    this.#felt.sendBlindTo(this.#felt.boxOfSeat(view, view.picker ?? 0));
  }

  /**
   * Flies a card in from where it was before `draw` put it in the trick.
   * @type {(view: TableView, seat: number, card: string, draw: () => void) => void}
   */
  land(view, seat, card, draw) {
    const own = seat === view.seat;
    const origin = own ? this.#controls.hand.boxOf(card) : this.#felt.boxOfSeat(view, seat);
    draw();
    this.#felt.landLastCard(origin, own);
  }

  /**
   * Leaves a finished trick on show. The hand's result, if this was the last, must wait.
   * @param {TableView} view
   * @param {TableView} before
   */
  rest(view, before) {
    const trick = view.tricks.at(-1);
    if (!trick) return;
    const { totals, tricks, known_points, can_undo } = before;
    /** @type {TableView} */
    const resting = {
      ...view,
      phase: "play",
      result: null,
      turn: null,
      totals,
      players: view.players.map((player, seat) => ({
        ...player,
        tricks: player.tricks - Number(seat === trick.winner),
      })),
      tricks,
      trick,
      known_points,
      can_undo: can_undo || view.can_undo,
    };
    const caption = tookTheTrick(view, trick);
    announce(caption);
    this.#felt.draw(resting);
    this.#controls.draw(resting, false, caption);
  }

  /** @param {TableView} view */
  sweep(view) {
    this.#felt.sweepTo(this.#felt.boxOfSeat(view, view.tricks.at(-1)?.winner ?? 0));
  }
}

customElements.define("sheepshead-table", SheepsheadTable);
