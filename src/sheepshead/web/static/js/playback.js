/** @import { Event, Profile, TableView } from "#api" */
/** @import { SheepsheadTable } from "./table.js" */
import { announce } from "./announcer.js";
import { sleep } from "./dom.js";
import { sound } from "./sound.js";
import { dealt, didWhat, tookTheTrick } from "./wording.js";

const PACES = {
  slow: { move: 1400, trick: 2400 },
  normal: { move: 700, trick: 1200 },
  fast: { move: 200, trick: 650 },
};
const MOST_BEHIND = 16;
const DOUBLE_TAP_MS = 350;

/**
 * Plays events on the table at the player's pace. Every other seat's move takes the same time,
 * forced or not, and nothing shows before the card that causes it has landed.
 */
export class Playback {
  /** @type {Profile["pace"]} */
  pace = "normal";
  /** The view on the table. */
  view;
  #table;
  #onShown;
  /** @type {Event[]} */
  #queue = [];
  #running = false;
  #stopped = false;
  #shownAt = performance.now();

  /**
   * @param {SheepsheadTable} table
   * @param {TableView} view
   * @param {(view: TableView) => void} onShown
   */
  constructor(table, view, onShown) {
    this.#table = table;
    this.#onShown = onShown;
    this.view = view;
    this.push({ version: view.version, type: "resumed", seat: null, action: null, view });
  }

  stop() {
    this.#stopped = true;
  }

  /** @param {Event} event */
  push(event) {
    this.#queue.push(event);
    if (!this.#running) this.#run();
  }

  async #run() {
    this.#running = true;
    for (let event = this.#queue.shift(); event && !this.#stopped; event = this.#queue.shift()) {
      const catchingUp = document.hidden || this.#queue.length > MOST_BEHIND;
      if (!catchingUp) await this.#perform(event);
      if (this.#stopped) return;
      this.view = event.view;
      this.#table.draw(event.view, { live: this.#queue.length === 0 });
      this.#onShown(event.view);
      this.#shownAt = performance.now();
    }
    this.#running = false;
  }

  /** @param {Event} event */
  async #perform({ type, seat, action, view }) {
    if (type === "dealt" || (type === "resumed" && view.history.length === 0)) {
      announce(dealt(view));
      sound.shuffle();
      await this.#table.deal(view);
    }
    if (seat === null || action === null) return;
    this.#table.wait();
    if (seat !== view.seat) await sleep(this.#shownAt + PACES[this.pace].move - performance.now());
    if (this.#stopped) return;
    announce(didWhat(view, seat, action));
    if (action === "pick") await this.#table.takeBlind(view);
    const trick = view.trick ?? view.tricks.at(-1);
    if (!action.startsWith("play") || !trick) return;

    sound.card();
    await this.#table.land(view, trick);
    if (view.trick || this.#stopped) return;
    const caption = tookTheTrick(view, trick);
    announce(caption);
    this.#table.rest(view, this.view, caption);
    await this.#restUnlessTapped();
    if (this.#stopped) return;
    sound.sweep();
    await this.#table.sweep(view, trick);
  }

  async #restUnlessTapped() {
    await sleep(DOUBLE_TAP_MS);
    const rested = new AbortController();
    const tapped = new Promise((resolve) => {
      this.#table.addEventListener("pointerdown", resolve, { signal: rested.signal });
      document.addEventListener("keydown", (key) => key.repeat || resolve(key), {
        signal: rested.signal,
      });
    });
    await Promise.race([tapped, sleep(PACES[this.pace].trick - DOUBLE_TAP_MS)]);
    rested.abort();
  }
}
