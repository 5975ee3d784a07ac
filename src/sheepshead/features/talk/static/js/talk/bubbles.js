/**
 * What has just been said, by the speaker's face. Words that find no room there go under the felt,
 * with a copy of the face, and the seat gets three dots.
 */
/** @import { SpokenLine, TableView } from "#api" */
import { openDialog } from "../lib/dialogs.js";
import { find, findAll, make } from "../lib/dom.js";
import { afterReading } from "../lib/reading.js";
import { placeOf } from "../table/seats.js";
import { placeBeside } from "./beside-a-face.js";
import { bubbleFor, isWhole } from "./lines.js";

/** No more than this shows at once, so no more is waited for. */
const MOST_LETTERS = 120;

/** @typedef {{line: SpokenLine, bubble: HTMLElement, dots: HTMLElement, stop: () => void}} Shown */

export class Bubbles {
  #room = find("#room", HTMLElement);
  #felt = find(".felt", HTMLElement, this.#room);
  #prompt = find(".prompt", HTMLElement, this.#room);
  /** One for each speaker, the latest last. @type {Shown[]} */
  #shown = [];
  /** @type {TableView | undefined} */
  #view;
  #onRead;

  /** @param {(line: SpokenLine) => void} onRead is told of each that had its time, whole */
  constructor(onRead) {
    this.#onRead = onRead;
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(this.#felt);
  }

  /** @param {TableView} view */
  follow(view) {
    this.#view = view;
    this.#layOut();
  }

  /** @param {SpokenLine} line */
  show(line) {
    if (!this.#view) return;
    this.keepOnly(({ person }) => person !== line.person);
    // A regular gives way to a person.
    this.#room.dispatchEvent(new Event("spoken"));
    const bubble = bubbleFor(this.#view, line);
    const dots = make("p", { class: "speaking on-felt", "aria-hidden": "true" }, "…");
    const done = () => {
      if (isWhole(bubble)) this.#onRead(line);
      this.keepOnly((other) => other !== line);
    };
    const stop = afterReading(line.text.slice(0, MOST_LETTERS), () => !openDialog(), done);
    this.#shown.push({ line, bubble, dots, stop });
    this.#layOut();
  }

  /** @param {(line: SpokenLine) => boolean} stays */
  keepOnly(stays) {
    for (const { line, bubble, dots, stop } of this.#shown) {
      if (stays(line)) continue;
      stop();
      bubble.remove();
      dots.remove();
    }
    this.#shown = this.#shown.filter(({ line }) => stays(line));
    this.#hideCoveredNames();
  }

  #layOut() {
    /** @type {HTMLElement[]} */
    const placed = [];
    let underTheFelt = false;
    for (const { line, bubble, dots } of [...this.#shown].reverse()) {
      const [seat] = findAll(`.place-${this.#placeOf(line)}`, this.#felt);
      const fits = (/** @type {HTMLElement} */ element) => {
        if (!seat) return false;
        element.classList.add("on-felt");
        this.#room.append(element);
        return placeBeside(element, seat, this.#felt, placed) && placed.push(element) > 0;
      };
      dots.remove();
      if (fits(bubble)) continue;
      if (!fits(dots)) dots.remove();
      bubble.classList.remove("on-felt");
      bubble.removeAttribute("style");
      // There is room for the latest alone. The others stay unread.
      if (underTheFelt) bubble.remove();
      else find(".notice", HTMLElement, this.#prompt).before(bubble);
      underTheFelt = true;
    }
    this.#hideCoveredNames();
  }

  #hideCoveredNames() {
    const covering = this.#shown.filter(({ bubble, dots }) =>
      [bubble, dots].some((each) => each.matches("#room > [data-on-the-name]")),
    );
    this.#felt.dataset.covered = covering.map(({ line }) => this.#placeOf(line)).join(" ");
  }

  /** A watcher has none, and a latecomer's still shows the face of a bot. @param {SpokenLine} line */
  #placeOf(line) {
    const person = this.#view?.friends?.people.find(({ key }) => key === line.person);
    if (!this.#view || !person || person.seat === null || person.coming) return "none";
    return placeOf(this.#view, person.seat);
  }
}
