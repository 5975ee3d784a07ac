/**
 * The game on this device. Python decides each change, the store keeps it, and only then is anyone
 * told. Any number of tabs may play: one that loses a race to the store follows the winner.
 */
/** @import { Event } from "#api" */
/** @import { StoredGame } from "./game-store.js" */
/** @import { PythonWorker, Reply } from "./python-worker.js" */
import { showFailure } from "../lib/banner.js";
import { sleep } from "../lib/dom.js";
import { Refused } from "../net/api.js";
import { gameWithLog, isSame, storeChange, storedGame } from "./game-store.js";
import { ownSettings } from "./own-settings.js";
import { Stopped } from "./python-worker.js";

/** @typedef {"starting" | "ready" | "restarting" | "full" | "unsaved" | "broken"} State */

const MOST_STARTS = 3;
const SAVE_AGAIN_MS = 1000;
/** The tab that made the last move goes on to the bots', unless it has been closed. */
const TAKE_OVER_MS = 2000;
const EVENTS_KEPT = 100;
const OTHER_GAME = { code: "stale", detail: "A new game has begun in another tab." };

/** Fires `state`, `moved`, `finished` for a hand, and `replaced` when another tab ends this game. */
export class DeviceGame extends EventTarget {
  /** @type {State} */
  state = "starting";
  /** The latest that this tab has read or written. */
  stored;
  #python;
  /** What Python has loaded. @type {StoredGame | undefined} */
  #loaded;
  /** @type {Event[]} */
  #recent = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #botsArePlaying = false;
  #takeOver = 0;
  #tabs = new BroadcastChannel("device-game");

  /** @param {PythonWorker} python @param {StoredGame} [stored] */
  constructor(python, stored) {
    super();
    this.#python = python;
    this.stored = stored;
    this.#tabs.onmessage = ({ data }) => this.#hear(data);
  }

  get release() {
    return this.#python.release;
  }

  /** Starts Python, and loads all that the next move needs. @param {boolean} withExpert */
  getReady(withExpert) {
    return this.#inTurn(async () => {
      await this.#load();
      if (withExpert) await this.#ask("/warm", {});
      await this.#python.settle();
    });
  }

  /** Answers as the server would, or throws `Refused`. @type {(path: string, body?: object) => Promise<any>} */
  ask(path, body) {
    return this.#inTurn(async () => bodyOf(await this.#ask(path, body)));
  }

  /** Likewise, at the stored game. @type {(id: string, route: string, body?: object) => Promise<any>} */
  async askAt(id, route, body) {
    const answer = await this.#inTurn(async () => {
      for (;;) {
        const before = await this.#load();
        if (before?.id !== id) throw new Refused(OTHER_GAME);
        const reply = await this.#ask(`/api/tables/${id}${route}`, body);
        if (await this.#store(before, reply)) return bodyOf(reply);
      }
    });
    this.letBotsPlay();
    return answer;
  }

  /** Deals a new game, unless another tab has just done so. @param {object} wanted */
  start(wanted) {
    const left = this.stored?.id;
    return this.#inTurn(async () => {
      for (;;) {
        const before = await this.catchUp();
        if (before && before.id !== left) return before.view;
        const reply = await this.#ask("/api/tables", wanted);
        if (await this.#store(before, reply)) return bodyOf(reply);
      }
    });
  }

  /** It never waits for Python to start, and `moved` says when to ask again. @type {(id: string, since: number) => Promise<Event[]>} */
  async events(id, since) {
    if (this.stored?.id !== id || since >= this.stored.view.version) return [];
    const later = this.#recent.filter(({ version, view }) => view.id === id && version > since);
    const unbroken = later.filter(({ version }, place) => version === since + 1 + place);
    if (unbroken.length || this.state === "starting") return unbroken;
    return this.askAt(id, `/events?since=${since}`);
  }

  /** Reads what other tabs have stored. */
  async catchUp() {
    return this.#follow(await storedGame());
  }

  /** One move at a time, so that each is shown as it is made, and the player can get a word in. */
  async letBotsPlay() {
    if (this.#botsArePlaying) return;
    this.#botsArePlaying = true;
    try {
      while (this.stored?.botToMove) await this.askAt(this.stored.id, "/bot", {});
    } catch (error) {
      if (!(error instanceof Refused && error.code === "stale")) showFailure(error);
    } finally {
      this.#botsArePlaying = false;
    }
  }

  /**
   * Does the work after all that was asked before it. If the worker dies, it is done again on a new
   * one, from what is stored.
   * @template Result
   * @param {() => Promise<Result>} work
   * @returns {Promise<Result>}
   */
  #inTurn(work) {
    const done = this.#queue.then(async () => {
      for (let starts = 1; ; starts++) {
        try {
          if (!this.#python.isRunning) await this.#python.start();
          return await work();
        } catch (cause) {
          if (!(cause instanceof Stopped)) throw cause;
          this.#loaded = undefined;
          this.#enter(starts < MOST_STARTS ? "restarting" : "broken");
          if (starts === MOST_STARTS) {
            throw new Error("The game has stopped on this device. Every move is saved.", { cause });
          }
        } finally {
          if (this.#python.isRunning) this.#enter("ready");
        }
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @type {(path: string, body?: object) => Promise<Reply>} */
  #ask(path, body) {
    const { name, face, coach, remarks_heard } = ownSettings();
    return this.#python.ask({ path, body, profile: { name, face, coach, remarks_heard } });
  }

  /** Gives the stored game, once that is what Python holds. */
  async #load() {
    if (isSame(await this.catchUp(), this.#loaded)) return this.#loaded;
    const [game, rows] = await gameWithLog();
    if (game) bodyOf(await this.#ask("/load", { id: game.id, rows }));
    this.#loaded = game;
    return this.#follow(game);
  }

  /** False if another tab wrote first. @type {(before: StoredGame | undefined, reply: Reply) => Promise<boolean>} */
  async #store(before, { change, bot_to_move: botToMove }) {
    const view = change?.events.at(-1)?.view;
    if (!change || !view) return true;
    const after = { id: change.id, release: this.release, view, botToMove };
    this.#loaded = undefined;
    if (!(await this.#insist(before, after, change))) return false;
    this.#loaded = this.stored = after;
    this.#remember(change.events);
    this.#tabs.postMessage(change.events);
    this.#fire("moved");
    if (change.finished.length) this.#fire("finished");
    return true;
  }

  /** The same change waits until there is room for it. @type {typeof storeChange} */
  async #insist(before, after, change) {
    for (;;) {
      try {
        return await storeChange(before, after, change);
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        this.#enter(isFull ? "full" : "unsaved");
        await sleep(SAVE_AGAIN_MS);
      }
    }
  }

  /** @param {Event[]} events another tab has stored these */
  #hear(events) {
    this.#remember(events);
    this.catchUp().catch(showFailure);
    clearTimeout(this.#takeOver);
    this.#takeOver = setTimeout(() => this.letBotsPlay(), TAKE_OVER_MS);
  }

  /** @param {Event[]} events */
  #remember(events) {
    this.#recent = [...this.#recent, ...events].slice(-EVENTS_KEPT);
  }

  /** @param {StoredGame | undefined} game */
  #follow(game) {
    const known = this.stored;
    const isAnother = game?.id !== known?.id;
    if (isAnother || (game && known && game.view.version > known.view.version)) {
      this.stored = game;
      this.#fire(isAnother ? "replaced" : "moved");
    }
    return game;
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.#fire("state");
    this.#fire("moved");
  }

  /** @param {string} type */
  #fire(type) {
    this.dispatchEvent(new CustomEvent(type));
  }
}

/** @param {Reply} reply */
function bodyOf({ status, body }) {
  if (status >= 400) throw new Refused(body);
  return body;
}
