/** The cards that the page plays for the player, as ordinary actions. */
/** @import { TableView } from "#api" */
import { forcedCardsPlay } from "../lib/preferences.js";
import { pauses } from "./pace.js";

export class AutoPlay {
  offered = false;
  /** The player has pressed Finish the hand. */
  finishing = false;
  #send;
  #timer = 0;
  /** It tries once a turn, so a card that the server refuses is left to the player. */
  #spent = false;

  /** @param {(action: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {boolean} afresh by a new deal, or by Undo */
  tableMoved(afresh) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#spent = false;
    if (afresh) this.finishing = false;
  }

  /** @param {TableView} view */
  mayFinish(view) {
    return this.offered && view.can_finish && view.hand.length > 1;
  }

  /** @param {TableView} view */
  finish(view) {
    this.finishing = true;
    this.#spent = false;
    this.takesTurn(view);
  }

  /** Plays soon, if this turn needs no choice. @param {TableView} view */
  takesTurn(view) {
    if (this.#timer) return true;
    const action = this.offered && !this.#spent && this.#actionFor(view);
    if (!action) return false;
    this.#spent = true;
    const { move, brisk } = pauses(this.finishing);
    this.#timer = setTimeout(
      () => {
        this.#timer = 0;
        this.#send(action);
      },
      view.hand.length === 1 ? brisk : move,
    );
    return true;
  }

  /** @param {TableView} view */
  #actionFor({ phase, legal, cards }) {
    if (phase !== "play") return false;
    const forced = legal.length === 1 && (cards.length === 1 || forcedCardsPlay());
    if (!forced && !this.finishing) return false;
    const playable = cards.filter(({ card }) => legal.includes(`play ${card}`));
    const [cheapest] = playable.sort((one, other) => one.points - other.points);
    return cheapest ? `play ${cheapest.card}` : false;
  }
}
