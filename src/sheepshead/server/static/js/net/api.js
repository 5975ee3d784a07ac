/** @import { Event, HandRecord, Hint, NewTable, NewSettings, Profile, TableView, Taken } from "#api" */
import { sleep } from "../lib/dom.js";
import { lastSettings } from "../lib/storage.js";

const TIMEOUT_MS = 8000;
const LONGEST_WAIT_MS = 3000;

/** The server said no, and saying it again would not help. */
export class Refused extends Error {
  /** @param {{code: string, detail: string}} problem */
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
  }
}

/** Fires `change` when `troubles`, or what waits to be sent, has changed, and `talk` when talk may have. */
export const line = new EventTarget();

/** The requests that have failed and are being sent again. @type {Map<RequestInit, {write: boolean, reached: boolean}>} */
export const troubles = new Map();

/** The requests that await an answer, and the version of the page that the last answer named. */
export const traffic = { waiting: 0, build: "" };

/** Answers in the server's place. @type {{device?: import("../offline/device-source.js").DeviceSource}} */
export const source = {};

/** @param {string} id */
export const tablePage = (id) => (source.device ? "/device" : `/table/${id}`);

/** @param {string} code */
export const reviewPage = (code) => `${source.device ? "/device" : ""}/review/${code}`;

/** If a reply is lost and the request is sent again, the server knows it by this. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join();

/**
 * Asks until the server answers. The server does nothing twice.
 * @param {string} path
 * @param {object} [body] sent as JSON, unless it is a file
 * @param {{method?: string, key?: string, tries?: number, wanted?: () => boolean, ofServer?: boolean}} [how] with
 *   `tries`, it gives up after that many, and the caller says so in place of the banner; once it is
 *   not `wanted`, it stops and gives nothing
 * @returns {Promise<any>}
 */
export async function ask(path, body, how = {}) {
  const answer = !how.ofServer && source.device?.answer(path, body);
  if (answer) return answer;
  const { method = body ? "POST" : "GET", key = newKey(), tries = Infinity, wanted } = how;
  traffic.waiting++;
  try {
    return await persist(
      path,
      {
        method,
        headers: body ? { "Idempotency-Key": key } : {},
        body: body instanceof Blob ? body : JSON.stringify(body),
      },
      tries,
      wanted,
    );
  } finally {
    traffic.waiting--;
  }
}

/** @type {(path: string, request: RequestInit, tries: number, wanted?: () => boolean) => Promise<unknown>} */
async function persist(path, request, tries, wanted = () => true) {
  for (let tried = 1; wanted(); tried++) {
    let reached = false;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(path, { ...request, signal: patience.signal });
      const worthRepeating = request.method === "GET" || path.endsWith("/actions");
      if (response.status < 500 && !(response.status === 429 && worthRepeating)) {
        const reply = await response.json();
        traffic.build = response.headers.get("sheepshead-build") ?? "";
        settle(request);
        if (response.ok) return reply;
        throw new Refused(reply);
      }
      reached = response.status === 503 && (await response.json()).code === "unavailable";
    } catch (error) {
      if (error instanceof Refused) throw error;
    } finally {
      clearTimeout(timer);
    }
    if (tried >= tries) throw new Error("The server did not answer.");
    if (tries === Infinity) {
      troubles.set(request, { write: request.method !== "GET", reached });
      line.dispatchEvent(new CustomEvent("change"));
    }
    await sleep(Math.min(150 * 2 ** tried, LONGEST_WAIT_MS));
  }
  return settle(request);
}

/** @param {RequestInit} request */
function settle(request) {
  if (troubles.delete(request)) line.dispatchEvent(new CustomEvent("change"));
}

export const api = {
  /** @returns {Promise<Profile>} */
  async profile() {
    const profile = await ask("/api/me");
    if (!source.device) lastSettings.write("profile", profile);
    return profile;
  },

  /** @type {(changes: Partial<NewSettings>) => Promise<Profile>} */
  changeProfile: (changes) => ask("/api/me", changes),

  /** @returns {Promise<TableView | undefined>} */
  newestTable: async () => (await ask("/api/tables?limit=1"))[0],

  /** @type {(id: string) => Promise<TableView>} */
  table: (id) => ask(`/api/tables/${id}`),

  /** @returns {Promise<TableView[]>} */
  unfinishedTables: () => ask("/api/tables?unfinished=true&limit=20"),

  /** Any other request to a table. @type {(id: string, route: string, body?: object) => Promise<TableView>} */
  tell: (id, route, body = {}) => ask(`/api/tables/${id}/${route}`, body),

  /** @type {(id: string, hash: string, randomness: string) => Promise<Taken>} */
  shuffle: (id, hash, randomness) =>
    ask(`/api/tables/${id}/randomness`, { hash, randomness, brief: true }),

  /** @type {(id: string, about?: string) => Promise<Hint>} */
  hint: (id, about) => ask(`/api/tables/${id}/hint`, { about }),

  /** @type {(game: NewTable) => Promise<TableView>} */
  startGame: (game) => ask("/api/tables", game),

  /** @type {(id: string, version: number, action: string) => Promise<TableView>} */
  act: (id, version, action) => ask(`/api/tables/${id}/actions`, { version, action }),

  /** @type {(id: string, since: number) => Promise<Event[]>} */
  events: (id, since) => ask(`/api/tables/${id}/events?since=${since}`),

  /** @type {(id: string, first: number) => Promise<HandRecord[]>} */
  hands: (id, first) => ask(`/api/tables/${id}/hands?first=${first}`),
};
