/** Delivers the events of the game on this device, as `net/event-feed.js` does a server's. */
/** @import { Event } from "#api" */
/** @import { DeviceGame } from "./device-game.js" */

export class DeviceFeed {
  #game;
  #id;
  #version;
  #deliver;
  #fail;
  #polls = Promise.resolve();
  #closed = new AbortController();

  /**
   * @param {DeviceGame} game
   * @param {string} id
   * @param {number} version the last one already known
   * @param {(event: Event) => void} deliver
   * @param {(error: unknown) => void} fail
   */
  constructor(game, id, version, deliver, fail) {
    this.#game = game;
    this.#id = id;
    this.#version = version;
    this.#deliver = deliver;
    this.#fail = fail;
    game.addEventListener("moved", () => this.poll(), { signal: this.#closed.signal });
    this.poll();
    game.letBotsPlay();
  }

  close() {
    this.#closed.abort();
  }

  /** There is no socket, so a move goes as a request. */
  move = async () => false;
  shuffle = async () => false;

  /** Every event is announced, so none need be waited for. */
  expect() {}

  poll() {
    this.#polls = this.#polls
      .then(() => this.#fetch())
      .catch((error) => this.#closed.signal.aborted || this.#fail(error))
      .then(() => {});
    return this.#polls;
  }

  async #fetch() {
    for (;;) {
      const events = await this.#game.events(this.#id, this.#version);
      if (!events.length || this.#closed.signal.aborted) return;
      for (const event of events) {
        this.#version = event.version;
        this.#deliver(event);
      }
    }
  }
}
