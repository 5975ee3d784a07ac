/** @import { Event } from "#api" */
import { api, line } from "./api.js";
import { changed } from "./differences.js";

const TICK_MS = 1000;
const PING_AFTER_MS = 10_000;
const SAY_AWAKE_MS = 20_000;
const DEAD_AFTER_MS = 15_000;
const REOPEN_AFTER_MS = 4000;
const SOCKET_GRACE_MS = 300;
const MOVE_GRACE_MS = 1200;

const askForTalk = () => line.dispatchEvent(new CustomEvent("talk"));

/**
 * Delivers a table's events once each and in order: by socket, or by polling while none is open.
 * Phones drop sockets without a word, so a quiet one is pinged and then replaced.
 */
export class EventFeed {
  #id;
  #version;
  #deliver;
  #fail;
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #pingedAt = Date.now();
  #polling = false;
  /** @type {(moved: boolean) => void} */
  #answerMove = () => {};
  /** @type {(taken: string | false) => void} */
  #answerShuffle = () => {};
  #closed = new AbortController();

  /**
   * @param {string} id
   * @param {number} version the last one already known
   * @param {(event: Event) => void} deliver
   * @param {(error: unknown) => void} fail
   */
  constructor(id, version, deliver, fail) {
    this.#id = id;
    this.#version = version;
    this.#deliver = deliver;
    this.#fail = fail;
    const { signal } = this.#closed;
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticker));
    addEventListener("online", () => this.poll(), { signal });
    this.#open();
  }

  close() {
    this.#closed.abort();
    this.#socket?.close();
  }

  /**
   * Sends a move by the socket, and says whether the game moved on. If not, send it by HTTP: the
   * server does no move twice.
   * @type {(version: number, action: string) => Promise<boolean>}
   */
  move(version, action) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.resolve(false);
    this.#socket.send(JSON.stringify({ version, action }));
    return new Promise((resolve) => {
      this.#answerMove = resolve;
      setTimeout(resolve, MOVE_GRACE_MS, false);
    });
  }

  /**
   * Likewise for randomness: says whether the deal is known to have it.
   * @type {(hash: string, randomness: string) => Promise<boolean>}
   */
  async shuffle(hash, randomness) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ hash, randomness }));
    const taken = await new Promise((resolve) => {
      this.#answerShuffle = resolve;
      setTimeout(resolve, MOVE_GRACE_MS);
    });
    return taken === randomness;
  }

  /** Fetches this version if the socket does not bring it soon. @param {number} version */
  expect(version) {
    const wait = this.#socket?.readyState === WebSocket.OPEN ? SOCKET_GRACE_MS : 0;
    setTimeout(() => version > this.#version && this.poll(), wait);
  }

  async poll() {
    if (this.#polling || this.#closed.signal.aborted) return;
    this.#polling = true;
    try {
      for (let more = true; more && !this.#closed.signal.aborted; ) {
        const events = await api.events(this.#id, this.#version);
        for (const event of events) this.#receive(event);
        more = events.length > 0;
      }
      askForTalk();
    } catch (error) {
      if (!this.#closed.signal.aborted) this.#fail(error);
      this.close();
    } finally {
      this.#polling = false;
    }
  }

  #open() {
    const scheme = location.protocol.replace("http", "ws");
    const path = `/api/tables/${this.#id}/live?since=${this.#version}`;
    const socket = new WebSocket(`${scheme}//${location.host}${path}`);
    /** @type {Event["view"]} */
    let view;
    socket.addEventListener("open", askForTalk);
    socket.addEventListener("message", (message) => {
      this.#heardAt = Date.now();
      const heard = JSON.parse(message.data);
      if (heard.type === "talk") askForTalk();
      if (heard.type === "refused") this.#answerMove(false);
      if (heard.randomness) this.#answerShuffle(heard.type === "taken" && heard.randomness);
      for (const [type, seat, action, said, difference] of Array.isArray(heard) ? heard : []) {
        view = changed(view, difference);
        this.#receive({ version: view.version, type, seat, action, said, view });
      }
    });
    this.#socket = socket;
    this.#heardAt = Date.now();
  }

  #tick() {
    const quiet = Date.now() - this.#heardAt;
    const state = this.#socket?.readyState;
    if (state === WebSocket.OPEN && quiet < DEAD_AFTER_MS) {
      // The pings also tell the server that the page is awake.
      if (quiet > PING_AFTER_MS || Date.now() - this.#pingedAt > SAY_AWAKE_MS) {
        this.#pingedAt = Date.now();
        this.#socket?.send("ping");
      }
      return;
    }
    // A poll that is still waiting means that the server is away, and a socket would fail too.
    const patience = state === WebSocket.CONNECTING ? DEAD_AFTER_MS : REOPEN_AFTER_MS;
    if (!this.#polling && quiet > patience) {
      this.#socket?.close();
      this.#open();
    }
    this.poll();
  }

  /** @param {Event} event */
  #receive(event) {
    if (event.version <= this.#version || this.#closed.signal.aborted) return;
    this.#version = event.version;
    if (event.type === "acted" || event.type === "dealt") this.#answerMove(true);
    this.#deliver(event);
  }
}
