import { announce } from "../lib/announcer.js";
import { openDialog } from "../lib/dialogs.js";
import { afterReading } from "../lib/reading.js";

/** About what one line of a phone holds. */
const SHORT_LETTERS = 36;
/** There, news that lingered would keep the buttons off the screen. */
const TINY_SCREEN = matchMedia("(max-width: 289px) and (max-height: 399px)");

/** @typedef {{text: string, read: boolean, lingers: boolean}} Notice */

/**
 * Shows notices one at a time, each until it can have been read, while play goes on. The last
 * piece of news also waits for the player's next move.
 */
export class Notices {
  #line;
  /** @type {Notice[]} */
  #queue = [];
  /** @type {Notice | undefined} */
  #shown;
  #stopClock = () => {};

  /** @param {HTMLElement} line */
  constructor(line) {
    this.#line = line;
  }

  /** @param {string} text */
  post(text) {
    announce(text);
    this.#queue.push({ text, read: false, lingers: !TINY_SCREEN.matches });
    this.#advance();
  }

  playerMoved() {
    for (const notice of [this.#shown, ...this.#queue]) if (notice) notice.lingers = false;
    this.#advance();
  }

  /** For a new deal, or a move taken back. */
  dropNews() {
    this.#queue = [];
    this.#showNext();
  }

  #advance() {
    const shown = this.#shown;
    if (!shown || (shown.read && (!shown.lingers || this.#queue.length))) this.#showNext();
  }

  #showNext() {
    this.#stopClock();
    const notice = this.#queue.shift();
    this.#shown = notice;
    this.#line.hidden = !notice;
    this.#line.textContent = notice?.text ?? "";
    if (!notice) return;
    this.#line.classList.toggle("long", notice.text.length > SHORT_LETTERS);
    const inSight = () => !openDialog() && this.#line.offsetHeight > 0;
    this.#stopClock = afterReading(notice.text, inSight, () => {
      notice.read = true;
      this.#advance();
    });
  }
}
