/**
 * Keeps the changes that wait, for every pad. Each has a key of its own in the browser's storage,
 * so that no tab can write over what another has just put there.
 */
/** @import { NewHand } from "#api" */
/** @import { Change, Edit } from "./changes.js" */
import { KeptPads } from "./kept-pads.js";
import { Shelf } from "./shelf.js";

/** `browser-check.js` looks for these two. */
const CHANGE = "pad-change ";
const EARLIER_FORMAT = "pads";
const ENTERED = "pad-entered";
/** To forget one costs a question at most. */
const MOST_ENTERED = 200;

export class ChangeStore {
  pads;
  #shelf;

  /** @param {() => Storage} storage it throws where storage is blocked */
  constructor(storage = () => localStorage) {
    this.#shelf = new Shelf(storage);
    this.pads = new KeptPads(this.#shelf, () => this.all().map(({ pad }) => pad));
  }

  /** Oldest first. @returns {Change[]} */
  all() {
    this.#adoptEarlierFormat();
    return this.#changes();
  }

  /** @type {(id: string) => Change | undefined} */
  get(id) {
    return this.#shelf.read(CHANGE + id);
  }

  /** It goes last. @param {Omit<Change, "place">} change */
  append(change) {
    this.put({ ...change, place: (this.#changes().at(-1)?.place ?? 0) + 1 });
  }

  /** @param {Change} change */
  put(change) {
    this.#shelf.write(CHANGE + change.id, change);
  }

  /** @param {string} id */
  delete(id) {
    this.#shelf.delete(CHANGE + id);
  }

  /** Whether it would outlast the page. @param {Change} change */
  isSaved({ id }) {
    return this.#shelf.isSaved(CHANGE + id);
  }

  /** For each hand or arrival lately entered on this phone, its id on the pad. @returns {Map<string, string>} */
  get entered() {
    return new Map(this.#shelf.read(ENTERED));
  }

  /** @type {(id: string, onThePad: string) => void} */
  noteEntered(id, onThePad) {
    this.#shelf.write(ENTERED, [...this.entered.set(id, onThePad)].slice(-MOST_ENTERED));
  }

  /** @returns {Change[]} */
  #changes() {
    return this.#shelf
      .keys(CHANGE)
      .flatMap((key) => this.#shelf.read(key) ?? [])
      .sort((one, other) => one.place - other.place || one.id.localeCompare(other.id));
  }

  /** It has only new hands. Each names the version that it would follow if all went well. */
  #adoptEarlierFormat() {
    /** @type {[string, {unsent: {key: string, hand: NewHand, words: string}[]}][] | undefined} */
    const pads = this.#shelf.read(EARLIER_FORMAT);
    if (!pads) return;
    for (const [pad, { unsent }] of pads) {
      const version = Math.min(...unsent.map(({ hand }, place) => hand.version - place));
      for (const [place, { key, hand: body, words }] of unsent.entries()) {
        if (this.get(key)) continue;
        const { version: sentOn, ...facts } = body;
        const saw = { version, waiting: unsent.slice(0, place).map((one) => one.key) };
        const edit = /** @type {const} */ ({ kind: "add", hand: { id: key }, facts, saw });
        const hand = { id: String(sentOn) };
        /** @type {Edit} */
        const undo = { kind: "remove", hand, was: [facts] };
        // Only the first can have been sent.
        const attempt = place ? undefined : { key, route: "hands", body, undo };
        this.append({ id: key, pad, words, edit, attempt });
      }
    }
    this.#shelf.delete(EARLIER_FORMAT);
  }
}
