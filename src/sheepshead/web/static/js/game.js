/** One table in play: joins the connection, the playback and the player's actions. */
/** @import { TableView } from "#api" */
/** @import { SheepsheadTable } from "./table.js" */
import { api, Refused } from "./api.js";
import { Connection } from "./connection.js";
import { Playback } from "./playback.js";

export class Game {
  playback;
  #table;
  #connection;

  /**
   * @param {SheepsheadTable} table
   * @param {TableView} view
   * @param {(view: TableView) => void} onShown
   * @param {(error: unknown) => void} onFailure
   */
  constructor(table, view, onShown, onFailure) {
    this.#table = table;
    this.playback = new Playback(table, view, onShown);
    const deliver = this.playback.push.bind(this.playback);
    this.#connection = new Connection(view.id, view.version, deliver, onFailure);
  }

  /** The view on screen, which may be behind the server's. */
  get view() {
    return this.playback.view;
  }

  /** @param {string} action */
  async act(action) {
    try {
      const after = await api.act(this.view.id, this.view.version, action);
      this.#connection.expect(after.version);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#connection.poll();
      // Stale means that another tab moved first, and its move is on the way here.
      if (error.code === "stale") return;
      this.#table.draw(this.view, { live: true });
      this.#table.object(error.message);
    }
  }

  close() {
    this.playback.stop();
    this.#connection.close();
  }
}
