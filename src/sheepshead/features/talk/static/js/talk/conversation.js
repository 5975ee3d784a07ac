/** A table's talk as the server has it, and the player's words that are still on their way. */
/** @import { Conversation as Heard, SpokenLine } from "#api" */
import { sleep } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { notebook } from "../lib/storage.js";
import { ask, line, newKey, Refused } from "../net/api.js";

/** In case a ring between two servers was lost. */
const LOOK_MS = 30_000;
const TOO_FAST_MS = 2000;
/** Words that have waited longer go back to the player, as the moment for them has passed. */
const STALE_MS = 60 * 60 * 1000;

/** @typedef {{key: string, text: string, phrase?: string, at: number}} Unsent */
/** @typedef {{key: string, person: string, muted: boolean}} UnsentMute */
/** @typedef {{draft: string, unsent: Unsent[], mutes: UnsentMute[], readUpTo: number}} Notes */

/** @type {import("../lib/storage.js").Notebook<Notes>} */
const book = notebook("talk");

/** Fires `change` when anything in it has. */
class Conversation extends EventTarget {
  /** @type {Heard | undefined} */
  heard;
  /** Is given lines that have just been said. @type {(lines: SpokenLine[]) => void} */
  onSaid = () => {};
  /** @type {(unsent: Unsent, why: string) => void} */
  onRefused = () => {};
  #id = "";
  #asking = false;
  #askAgain = false;
  #sending = false;
  #sendingMutes = false;

  constructor() {
    super();
    line.addEventListener("talk", () => this.refresh());
    keepLooking(LOOK_MS, () => this.refresh());
  }

  /** @param {string} id */
  follow(id) {
    if (id === this.#id) return;
    this.#id = id;
    this.heard = undefined;
    this.refresh();
    this.#send();
    this.#sendMutes();
  }

  get lines() {
    const lines = this.heard?.lines ?? [];
    const speakers = [...new Set(lines.map(({ person }) => person))];
    const muted = speakers.filter((person) => this.isMuted(person));
    return lines.filter(({ person }) => !muted.includes(person));
  }

  /** What this browser keeps for the table. @returns {Notes} */
  get notes() {
    return { draft: "", unsent: [], mutes: [], readUpTo: 0, ...book.read(this.#id) };
  }

  /** @param {Partial<Notes>} changes */
  note(changes) {
    book.write(this.#id, { ...this.notes, ...changes });
  }

  /** @param {string} person */
  isMuted(person) {
    const waiting = this.notes.mutes.filter((each) => each.person === person).pop();
    return waiting?.muted ?? Boolean(this.heard?.muted.includes(person));
  }

  /** It shows at once, and is kept until the server has it. @type {(person: string, muted: boolean) => void} */
  mute(person, muted) {
    this.note({ mutes: [...this.notes.mutes, { key: newKey(), person, muted }] });
    this.#changed();
    this.#sendMutes();
  }

  /** The words are kept until the server has them, even if the page is closed. @type {(text: string, phrase?: string) => void} */
  say(text, phrase) {
    this.note({ unsent: [...this.notes.unsent, { key: newKey(), text, phrase, at: Date.now() }] });
    this.#changed();
    this.#send();
  }

  /** @param {string} call empty to take it away */
  async holdCall(call) {
    await this.#ask("settings", { call }, { tries: 3 });
    await this.refresh();
  }

  async refresh() {
    this.#askAgain = true;
    if (this.#asking || !this.#id) return;
    this.#asking = true;
    while (this.#askAgain) {
      this.#askAgain = false;
      await this.#fetch();
    }
    this.#asking = false;
  }

  /** A failure waits for the next time, which comes as soon as the table is heard from. */
  async #fetch() {
    const [id, before] = [this.#id, this.heard];
    const route = `conversation?known=${before?.stamp ?? ""}`;
    /** @type {Heard | null} */
    const heard = await this.#ask(route, undefined, { tries: 2 }).catch(() => null);
    if (!heard || id !== this.#id) return;
    if (this.heard !== before) return void this.refresh();
    this.heard = heard;
    this.#changed();
    if (!before) return;
    const known = new Set(before.lines.map((each) => each.id));
    // The old lines of someone who is no longer muted are not news.
    const isNew = (/** @type {SpokenLine} */ each) =>
      !known.has(each.id) && !before.muted.includes(each.person);
    this.onSaid(this.lines.filter(isNew));
  }

  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    for (let next = this.notes.unsent[0]; next; next = this.notes.unsent[0]) {
      const { key } = next;
      const why = await this.#deliver(next);
      // Another tab may have dealt with it.
      const waits = this.notes.unsent.some((each) => each.key === key);
      this.note({ unsent: this.notes.unsent.filter((each) => each.key !== key) });
      if (why && waits) this.onRefused(next, why);
      this.#changed();
      this.refresh();
    }
    this.#sending = false;
  }

  async #sendMutes() {
    if (this.#sendingMutes) return;
    this.#sendingMutes = true;
    for (let next = this.notes.mutes[0]; next; next = this.notes.mutes[0]) {
      const { key, person, muted } = next;
      // Another tab may send this and a later change first, which this must not then undo.
      const wanted = () => this.notes.mutes.some((each) => each.key === key);
      // It is refused only if one of the two has left the table.
      await this.#ask("mute", { person, muted }, { wanted }).catch(() => {});
      await this.#fetch();
      this.note({ mutes: this.notes.mutes.filter((each) => each.key !== key) });
      this.#changed();
    }
    this.#sendingMutes = false;
  }

  /** Gives the reason if it was not said. @type {(unsent: Unsent) => Promise<string>} */
  async #deliver({ key, text, phrase, at }) {
    const wanted = () => Date.now() - at < STALE_MS;
    for (;;) {
      try {
        const reply = await this.#ask("talk", phrase ? { phrase } : { text }, { key, wanted });
        return reply ? "" : "It waited over an hour for a signal.";
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (error.code !== "too-fast" || phrase) return error.message;
        await sleep(TOO_FAST_MS);
      }
    }
  }

  /** @type {typeof ask} */
  #ask(route, body, how) {
    return ask(`/api/tables/${this.#id}/${route}`, body, how);
  }

  #changed() {
    this.dispatchEvent(new CustomEvent("change"));
  }
}

export const conversation = new Conversation();
