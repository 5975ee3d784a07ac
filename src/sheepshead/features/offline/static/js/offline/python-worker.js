/** The page's end of the worker. `sheepshead/device/messages.py` has the requests and replies. */
/** @import { Change } from "./game-store.js" */
/** @import { Order } from "./worker.js" */

/** @typedef {{status: number, body: any, change: Change | null, bot_to_move: boolean}} Reply */

/** A worker that the browser ends for want of memory says nothing. */
const PATIENCE_MS = 30_000;

/** The worker has been ended, and can be started again. */
export class Stopped extends Error {}

/** It takes one order at a time. */
export class PythonWorker {
  /** @type {Worker | undefined} */
  #worker;
  #patience = PATIENCE_MS;

  /** @param {string} release */
  constructor(release) {
    this.release = release;
  }

  get isRunning() {
    return Boolean(this.#worker);
  }

  async start() {
    this.#worker = new Worker("/static/js/offline/worker.js", { type: "module" });
    await this.#order({ release: this.release });
  }

  /** @param {object} request @returns {Promise<Reply>} */
  async ask(request) {
    return JSON.parse(await this.#order({ request: JSON.stringify(request) }));
  }

  /** What has been imported by now is kept compiled, for a quicker start next time. */
  settle() {
    return this.#order({ settled: true });
  }

  /** @param {Order} order @returns {Promise<string>} */
  #order(order) {
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      if (!worker) return reject(new Stopped("The worker is not running."));
      const stop = (/** @type {string} */ why) => {
        clearTimeout(timer);
        worker.terminate();
        this.#worker = undefined;
        reject(new Stopped(why));
      };
      const timer = setTimeout(() => {
        // The device may only be slow.
        this.#patience *= 2;
        stop("The worker did not answer.");
      }, this.#patience);
      worker.onerror = () => stop("The worker failed.");
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (data.failure) stop(data.failure);
        else resolve(data.reply);
      };
      worker.postMessage(order);
    });
  }
}
