/**
 * Keeps the changes that wait, for every pad. Each has a key of its own in the browser's storage,
 * so that no tab can write over what another has just put there.
 */
/** @import { NewHand } from "#api" */
/** @import { Change, Edit } from "./changes.js" */

/** `browser-check.js` looks for these two. */
const CHANGE = "pad-change ";
const EARLIER_FORMAT = "pads";
const ENTERED = "pad-entered";
/** To forget one costs a question at most. */
const MOST_ENTERED = 200;

export class ChangeStore {
  #storage;
  /** What the browser would not store. It lasts as long as the page. @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {() => Storage} storage it throws where storage is blocked */
  constructor(storage = () => localStorage) {
    this.#storage = storage;
  }

  /** Oldest first. @returns {Change[]} */
  all() {
    this.#adoptEarlierFormat();
    return this.#changes();
  }

  /** @type {(id: string) => Change | undefined} */
  get(id) {
    return this.#read(CHANGE + id);
  }

  /** It goes last. @param {Omit<Change, "place">} change */
  append(change) {
    this.put({ ...change, place: (this.#changes().at(-1)?.place ?? 0) + 1 });
  }

  /** @param {Change} change */
  put(change) {
    this.#write(CHANGE + change.id, change);
  }

  /** @param {string} id */
  delete(id) {
    this.#unsaved.delete(CHANGE + id);
    this.#ifAllowed((storage) => storage.removeItem(CHANGE + id));
  }

  /** Whether it would outlast the page. @param {Change} change */
  isSaved({ id }) {
    return !this.#unsaved.has(CHANGE + id);
  }

  /** For each hand or arrival lately entered on this phone, its id on the pad. @returns {Map<string, string>} */
  get entered() {
    return new Map(this.#read(ENTERED));
  }

  /** @type {(id: string, onThePad: string) => void} */
  noteEntered(id, onThePad) {
    this.#write(ENTERED, [...this.entered.set(id, onThePad)].slice(-MOST_ENTERED));
  }

  /** @returns {Change[]} */
  #changes() {
    const keys = [...this.#unsaved.keys(), ...(this.#ifAllowed(Object.keys) ?? [])];
    return [...new Set(keys)]
      .flatMap((key) => (key.startsWith(CHANGE) && this.#read(key)) || [])
      .sort((one, other) => one.place - other.place || one.id.localeCompare(other.id));
  }

  /** It has only new hands. Each names the version that it would follow if all went well. */
  #adoptEarlierFormat() {
    /** @type {[string, {unsent: {key: string, hand: NewHand, words: string}[]}][] | undefined} */
    const pads = this.#read(EARLIER_FORMAT);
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
    this.#ifAllowed((storage) => storage.removeItem(EARLIER_FORMAT));
  }

  /** @param {string} key */
  #read(key) {
    const text = this.#unsaved.get(key) ?? this.#ifAllowed((storage) => storage.getItem(key));
    return text ? JSON.parse(text) : undefined;
  }

  /** @type {(key: string, value: unknown) => void} */
  #write(key, value) {
    const text = JSON.stringify(value);
    this.#unsaved.set(key, text);
    this.#ifAllowed((storage) => {
      storage.setItem(key, text);
      this.#unsaved.delete(key);
    });
  }

  /** @template Answer @param {(storage: Storage) => Answer} use */
  #ifAllowed(use) {
    try {
      return use(this.#storage());
    } catch {
      // Storage is blocked, or full.
    }
  }
}
