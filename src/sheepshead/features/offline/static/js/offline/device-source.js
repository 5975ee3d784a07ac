/** Stands behind `net/api.js` in the server's place, so that the same scripts play on this device. */
/** @import { Event } from "#api" */
import { showRefusedSetting } from "../lib/banner.js";
import { notebook, thisTab } from "../lib/storage.js";
import { Refused, source } from "../net/api.js";
import { DeviceFeed } from "./device-feed.js";
import { DeviceGame } from "./device-game.js";
import { storedGame, unfinishedGame } from "./game-store.js";
import { ownSettings } from "./own-settings.js";
import { PythonWorker } from "./python-worker.js";
import { storedRelease, takeWaitingRelease } from "./release-store.js";

const AT_A_TABLE = /^\/api\/tables\/(\w+)(.*)$/;
const GONE = { code: "no-such-table", detail: "That game is no longer on this device." };

/** What the stored game was last told of the settings. @type {import("../lib/storage.js").Notebook<string>} */
const told = notebook("device");

/** Makes this page's requests go to the device. It gives nothing if the game is not downloaded. */
export async function useTheDevice() {
  const [stored, release] = await Promise.all([storedGame(), storedRelease()]);
  if (!release) return undefined;
  const game = new DeviceGame(new PythonWorker(release), stored);
  source.device = new DeviceSource(game);
  return game;
}

/** Whether this page was opened afresh to deal a game in that one's place. @param {string} id */
export const wasGivenUp = (id) => thisTab.read("given up") === id;

export class DeviceSource {
  #game;

  /** @param {DeviceGame} game */
  constructor(game) {
    this.#game = game;
  }

  /** Nothing, for what only the server can answer. @type {(path: string, body?: object) => Promise<unknown> | undefined} */
  answer(path, body) {
    if (path === "/api/me" && !body) return Promise.resolve(ownSettings());
    if (path === "/api/tables" && body) return this.#start(body);
    if (path.startsWith("/api/reviews/")) return this.#game.ask(path, body);
    const [, id, route = ""] = path.match(AT_A_TABLE) ?? [];
    return id ? this.#answerAt(id, route, body) : undefined;
  }

  /** @type {(id: string, version: number, deliver: (event: Event) => void, fail: (error: unknown) => void) => DeviceFeed} */
  feed(id, version, deliver, fail) {
    return new DeviceFeed(this.#game, id, version, deliver, fail);
  }

  /** Gives the next deal the player's settings. The changes themselves still wait for the server. */
  followSettings() {
    const view = this.#game.stored?.view;
    if (!view || view.winners.length || told.read("settings") === tableSettings(view.id)) return;
    const { rules, bots } = ownSettings();
    const asTold = tableSettings(view.id);
    // A game keeps its number of players.
    const next = { rules: rules ? { ...rules, seats: view.next_rules.seats } : undefined, bots };
    this.#game
      .askAt(view.id, "/settings", next)
      .then(() => told.write("settings", asTold), showRefusedSetting);
  }

  /** @type {(id: string, route: string, body?: object) => Promise<unknown>} */
  async #answerAt(id, route, body) {
    // The new game has already taken its place.
    if (route === "/leave") return undefined;
    const [, since] = route.split("/events?since=");
    if (since) return this.#game.events(id, Number(since));
    if (route) return this.#game.askAt(id, route, body);
    const stored = await this.#game.catchUp();
    if (stored?.id !== id) throw new Refused(GONE);
    return stored.view;
  }

  /** A newer release that has been downloaded takes over here, between games. @param {object} wanted */
  async #start(wanted) {
    const left = this.#game.stored?.id;
    const noOtherGame = async () => [undefined, left].includes((await unfinishedGame())?.id);
    // If it cannot be stored, the old release deals.
    await takeWaitingRelease(noOtherGame).catch(() => {});
    const newest = await storedRelease();
    if (newest && newest !== this.#game.release) {
      thisTab.write("given up", left ?? "");
      location.reload();
      return new Promise(() => {});
    }
    const view = await this.#game.start(wanted);
    told.write("settings", tableSettings(view.id));
    return view;
  }
}

/** @param {string} id */
function tableSettings(id) {
  const { rules, bots, name, face } = ownSettings();
  return JSON.stringify([id, rules, bots, name, face]);
}
