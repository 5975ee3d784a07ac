/** @import { Event, TableView } from "#api" */
/** @import { SheepsheadTable } from "./table.js" */
import { announce } from "../lib/announcer.js";
import { gestureBeganAt } from "../lib/tap-guard.js";
import { pauses } from "./pace.js";
import { sound } from "./sound.js";
import { dealt, didWhat } from "./wording.js";

const MOVES = ["dealt", "acted", "undone"];
const MOST_BEHIND = 16;

/** Plays events on the table at the player's pace. */
export class Playback {
  /** The view on the table. */
  view;
  #table;
  #onShown;
  /** @type {Event[]} */
  #queue = [];
  /** When this run of events began, or 0 between runs. */
  #busySince = 0;
  /** An event from before the latest undo or jump is dropped halfway. */
  #era = 0;
  #movedAt = 0;
  /** A tap skips the pauses up to the end of the trick. */
  #skipping = false;
  #stir = () => {};
  #closed = new AbortController();

  /**
   * @param {SheepsheadTable} table
   * @param {TableView} view
   * @param {(view: TableView, live: boolean) => void} onShown
   */
  constructor(table, view, onShown) {
    this.#table = table;
    this.#onShown = onShown;
    this.view = view;
    const { signal } = this.#closed;
    // The tail of the double tap that played a card is no wish to hurry.
    const tapped = () => gestureBeganAt() > this.#busySince && this.#skip();
    table.addEventListener("pointerdown", tapped, { signal });
    addEventListener("keydown", ({ repeat }) => repeat || this.#skip(), { signal });
    this.#resume(view, view.phase === "pick" && !view.history.length ? "dealt" : "resumed");
  }

  close() {
    this.#drop();
    this.#closed.abort();
  }

  /** Shows this view at once, whatever was still to be played. @param {TableView} view */
  jumpTo(view) {
    this.#drop();
    this.#resume(view, "resumed");
  }

  /** Forgets whatever was still to be played. */
  stop() {
    this.#drop();
  }

  /** @param {Event} event */
  push(event) {
    if (event.type === "undone") this.#drop();
    this.#queue.push(event);
    if (this.#busySince) return;
    this.#busySince = performance.now();
    // Not at once: whoever is told of the first view may need this object.
    queueMicrotask(() => this.#run());
  }

  /** @type {(view: TableView, type: string) => void} */
  #resume(view, type) {
    this.push({ version: view.version, type, seat: null, action: null, said: null, view });
  }

  #drop() {
    this.#queue = [];
    this.#era++;
    this.#table.coach?.interrupt();
    this.#stir();
  }

  #skip() {
    this.#skipping = this.#busySince > 0;
    this.#stir();
  }

  async #run() {
    for (let event = this.#queue.shift(); event; event = this.#queue.shift()) {
      // Bots play a whole hand at once for someone who sits out alone.
      const awaited = event.view.friends || !event.view.hands_out;
      const catchingUp = document.hidden || (awaited && this.#queue.length > MOST_BEHIND);
      const era = this.#era;
      if (!catchingUp) await this.#leadUpTo(event);
      if (era !== this.#era) continue;
      if (!catchingUp && endsTrick(event)) await this.#showFinishedTrick(event, era);
      if (era !== this.#era) continue;
      const coach = this.#table.coach?.at(event.view);
      const isLive = () => !this.#queue.some(({ type }) => MOVES.includes(type));
      const draw = (live = !coach && isLive()) => this.#table.draw(event.view, { live });
      if (catchingUp || endsTrick(event)) draw();
      else this.#perform(event, draw);
      this.view = event.view;
      if (coach) {
        if (!endsTrick(event)) await this.#hearCoach(event.view);
        if (era !== this.#era) continue;
        draw(isLive());
        if (isLive()) coach.onTurn(event.view);
      }
      this.#onShown(event.view, isLive());
    }
    this.#busySince = 0;
    this.#skipping = false;
  }

  /** The tap that ends a remark is no wish to hurry. @param {TableView} view */
  async #hearCoach(view) {
    if (!(await this.#table.coach?.at(view)?.afterMove(view))) return;
    this.#skipping = false;
    this.#busySince = performance.now();
  }

  /** @param {Event} event */
  async #leadUpTo(event) {
    const { seat, action, view } = event;
    if (seat === null || action === null) return;
    this.#table.wait();
    if (seat === view.seat) return;
    const { move, brisk } = pauses(this.#table.finishing);
    const quick = !action.startsWith("play") || view.players[seat]?.cards === 0;
    await this.#pause(this.#movedAt + (quick ? brisk : move) - performance.now(), this.#era);
  }

  /** @type {(event: Event, draw: () => void) => void} */
  #perform({ type, seat, action, view }, draw) {
    if (MOVES.includes(type)) this.#movedAt = performance.now();
    if (type === "undone") announce("Taken back.");
    if (type === "dealt") announce(dealt(view));
    if (seat !== null && action !== null) announce(didWhat(view, seat, action));
    if (action?.startsWith("pick")) this.#table.takeBlind(view);
    if (seat !== null && action?.startsWith("play")) {
      sound.card();
      this.#table.land(view, seat, action.slice("play ".length), draw);
    } else draw();
    if (type === "dealt") {
      sound.shuffle();
      this.#table.deal(view);
    }
  }

  /** @type {(event: Event, era: number) => Promise<void>} */
  async #showFinishedTrick(event, era) {
    const { seat, view } = event;
    this.#perform(event, () => this.#table.rest(view, this.view));
    if (this.#table.coach) await this.#hearCoach(view);
    this.#skipping = false;
    const { trick, seenTrick } = pauses(this.#table.finishing);
    await this.#pause(seat === view.seat && !view.result ? seenTrick : trick, era);
    if (era !== this.#era) return;
    sound.sweep();
    this.#table.sweep(view);
  }

  /** @type {(milliseconds: number, era: number) => Promise<void>} */
  async #pause(milliseconds, era) {
    const done = () => this.#skipping || era !== this.#era;
    if (done() || milliseconds <= 0) return;
    await new Promise((resolve) => {
      setTimeout(resolve, milliseconds);
      this.#stir = () => done() && resolve(null);
    });
  }
}

/** @param {Event} event */
const endsTrick = ({ action, view }) => Boolean(action?.startsWith("play")) && !view.trick;
