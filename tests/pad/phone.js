/** A phone for the pad's own scripts: its storage, its tabs, and a network that the test moves. */
import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate as settle } from "node:timers/promises";
import { ChangeStore } from "./static/js/pad/change-store.js";
import { Outbox } from "./static/js/pad/outbox.js";
import { Scorekeeper } from "./static/js/pad/scorekeeper.js";

export const realFetch = fetch;
const runningTab = new AsyncLocalStorage();

globalThis.fetch = (path, request) =>
  new Promise((resolve, reject) => {
    const tab = runningTab.getStore();
    tab.phone.inFlight.push({ tab, path, request, resolve, reject });
  });

/** As in a browser, its items are its own keys. */
class Storage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

export class Phone {
  hasSignal = true;
  /** Requests on their way to the server, and replies on their way back. */
  inFlight = [];
  tabs = [];
  /** Whether a tab that is opened with no signal has only what the phone has kept. */
  opensKept = false;
  storage = new Storage();
  #cookie = "";

  constructor({ url, padId, terms, clock }) {
    Object.assign(this, { url, padId, terms, clock });
  }

  /** The pad's page, or else any other page, which only sends. */
  async open(isPad) {
    const store = new ChangeStore(() => this.storage);
    const keeper = isPad ? new Scorekeeper(this.padId, store, this.terms, this.clock) : undefined;
    const outbox = keeper?.outbox ?? new Outbox(this.padId, store);
    if (isPad && !this.hasSignal && this.opensKept) outbox.recall();
    else if (isPad)
      outbox.pad = await (await realFetch(`${this.url}/api/pads/${this.padId}`)).json();
    const tab = { phone: this, keeper, outbox, run: (act) => runningTab.run(tab, act) };
    this.tabs.push(tab);
    return tab;
  }

  /** What it has sent may still arrive. */
  close(tab) {
    this.tabs = this.tabs.filter((other) => other !== tab);
  }

  /** Takes one request to the server, or one reply back to its tab. */
  async carry(message, isLost) {
    this.inFlight = this.inFlight.filter((other) => other !== message);
    const { tab, path, request, reply } = message;
    if (!isLost && !reply) {
      const headers = { ...request.headers, cookie: this.#cookie };
      const response = await realFetch(this.url + path, { ...request, headers, signal: undefined });
      const body = await response.json();
      const { ok, status } = response;
      if (!ok && body.code !== "stale") throw new Error(`${path} ${request.body}: ${body.detail}`);
      const answered = { ok, status, headers: response.headers, json: async () => body };
      this.inFlight.push({ ...message, reply: answered });
    } else if (this.tabs.includes(tab)) {
      if (isLost) message.reject(new TypeError("Failed to fetch"));
      else {
        this.#cookie = reply.headers.get("set-cookie")?.split(";")[0] ?? this.#cookie;
        message.resolve(reply);
      }
    }
    await settle();
  }
}
