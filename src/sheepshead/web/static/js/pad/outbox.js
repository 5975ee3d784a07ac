/** Hands wait here, across reloads, until the server has them. They go in the order entered. */
/** @import { NewHand, PadHand, PadView } from "#api" */
/** @import { Notebook } from "../lib/storage.js" */
import { notebook } from "../lib/storage.js";
import { ask, newKey, Refused } from "../net/api.js";

/**
 * @typedef {object} Unsent
 * @property {string} key
 * @property {NewHand} hand with the version that it follows
 * @property {string} words
 *
 * @typedef {object} Keeper
 * @property {(pad?: PadView) => void} show
 * @property {(unsent: Unsent, others: PadHand[]) => Promise<boolean>} stillWanted
 * @property {(words: string) => void} complain
 */

const NEVER_VALID = ["illegal", "malformed", "too-many"];

/** @type {Notebook<{unsent: Unsent[], lastSent?: number}>} */
const book = notebook("pads");

export class Outbox {
  #id;
  #keeper;
  #busy = false;

  /** @param {string} id @param {Keeper} keeper */
  constructor(id, keeper) {
    this.#id = id;
    this.#keeper = keeper;
  }

  get unsent() {
    return book.read(this.#id)?.unsent ?? [];
  }

  /** @param {PadHand} hand */
  sentLast(hand) {
    return book.read(this.#id)?.lastSent === hand.written_on;
  }

  /** @param {NewHand} hand @param {string} words */
  add(hand, words) {
    const before = this.unsent.at(-1);
    const version = before ? before.hand.version + 1 : hand.version;
    this.#keep([...this.unsent, { key: newKey(), hand: { ...hand, version }, words }]);
    this.#keeper.show();
    this.send();
  }

  dropLast() {
    this.#keep(this.unsent.slice(0, -1));
  }

  async send() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.unsent[0]) await this.#sendFirst(this.unsent[0]);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#keeper.complain(error.message);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {Unsent} first */
  async #sendFirst(first) {
    const { key, hand, words } = first;
    try {
      const pad = await ask(`/api/pads/${this.#id}/hands`, hand, { key });
      this.#finish(first, pad, hand.version);
    } catch (error) {
      if (error instanceof Refused && error.code === "stale") return this.#catchUp(first);
      if (!(error instanceof Refused && NEVER_VALID.includes(error.code))) throw error;
      this.#keeper.complain(`This hand was not added: ${words}. ${error.message}`);
      this.#finish(first);
    }
  }

  /** Another phone has changed the pad. Only if it added hands could this be one of them. @param {Unsent} first */
  async #catchUp(first) {
    /** @type {PadView} */
    const pad = await ask(`/api/pads/${this.#id}`);
    const others = pad.hands.filter(({ written_on }) => written_on >= first.hand.version);
    this.#keeper.show(pad);
    if (others.length && !(await this.#keeper.stillWanted(first, others))) {
      return this.#finish(first, pad);
    }
    // Where somebody sits out, the dealer says who played.
    const dealer = others.length && !pad.sitting_out.length ? null : first.hand.dealer;
    const again = { ...first, hand: { ...first.hand, version: pad.version, dealer } };
    this.#keep(this.unsent.map((one) => (one.key === first.key ? again : one)));
  }

  /** @param {Unsent} done @param {PadView} [pad] @param {number} [sentOn] */
  #finish(done, pad, sentOn) {
    const rest = this.unsent.filter(({ key }) => key !== done.key);
    if (rest[0]) rest[0].hand.version = done.hand.version + 1;
    this.#keep(rest, sentOn);
    this.#keeper.show(pad);
  }

  /** @param {Unsent[]} unsent */
  #keep(unsent, lastSent = book.read(this.#id)?.lastSent) {
    book.write(this.#id, { unsent, lastSent });
  }
}
