/** One table in play: joins the event feed, the playback and the player's actions. */
/** @import { Event, TableView } from "#api" */
/** @import { SheepsheadTable } from "../table/table.js" */

import { lineupIn, reviewPath, sheetOf } from "../dialogs/score-sheet.js";
import { addRandomness } from "../fairness/add-randomness.js";
import { showFailure, showNotice } from "../lib/banner.js";
import { Playback } from "../table/playback.js";
import { api, Refused, source } from "./api.js";
import { EventFeed } from "./event-feed.js";

export class LiveTable {
  #playback;
  #table;
  #feed;
  #closed = false;
  /** The server's view, which may be ahead of the screen. */
  #latest;
  #skipping = false;
  #skippedHand = 0;
  /** Undo is under way until the screen shows this version. */
  #undoneAt = 0;
  /** @param {unknown} error */
  #fail = (error) => {
    if (error instanceof Refused && error.code === "no-such-table") leaveTable(this.view.id);
    else showFailure(error);
  };

  /**
   * @param {SheepsheadTable} table
   * @param {TableView} view
   * @param {(view: TableView, live: boolean) => void} onShown
   * @param {Event[]} past is played first
   */
  constructor(table, view, onShown, past) {
    this.#table = table;
    this.#latest = past.at(-1)?.view ?? view;
    this.#playback = new Playback(table, past[0]?.view ?? view, onShown);
    for (const event of past.slice(1)) this.#playback.push(event);
    this.#feed = this.#follow(this.#latest);
  }

  /** @param {TableView} view */
  #follow({ id, version, discarded }) {
    if (discarded) leaveTable(id);
    /** @param {Event} event */
    const deliver = (event) => {
      if (event.view.discarded) return leaveTable(id);
      this.#latest = event.view;
      this.#skipping &&= event.view.hands_out > 0;
      if (this.#skipping) this.#skipOn();
      else this.#playback.push(event);
    };
    const how = /** @type {const} */ ([id, version, deliver, this.#fail]);
    return source.device?.feed(...how) ?? new EventFeed(...how);
  }

  /** Goes straight to the table as it is now, on a new socket: the old one may be dead. */
  async catchUp() {
    const view = await api.table(this.view.id).catch(this.#fail);
    if (!view || this.#closed || view.version < this.view.version) return;
    this.#feed.close();
    // A phone may go to sleep while a remark is read, and its reader must miss nothing.
    const coached = this.#table.coach?.at(view);
    this.#feed = this.#follow(coached ? this.#latest : view);
    if (coached) return;
    this.#latest = view;
    this.#skipping = false;
    this.#playback.jumpTo(view);
  }

  /** Lets the bots play unseen, and deals on until the player has cards or the game is over. */
  skip() {
    if (!this.#latest.hands_out) return;
    this.#skipping = true;
    this.#playback.stop();
    this.#table.wait();
    this.#table.advise({ text: "Skipping to your next hand…" });
    this.#skipOn();
  }

  #skipOn() {
    const view = this.#latest;
    if (view.winners.length) {
      this.#skipping = false;
      this.#playback.jumpTo(view);
    } else if (view.result && view.number > this.#skippedHand) {
      this.#skippedHand = view.number;
      this.addRandomness(view)
        .then(() => this.act("next", view))
        .catch(this.#fail);
    }
  }

  /** @param {TableView} view */
  addRandomness(view) {
    return addRandomness(view, this.#feed);
  }

  /** The view on screen, which may be behind the server's. */
  get view() {
    return this.#playback.view;
  }

  /** The server's view, as far as it is known. */
  get latest() {
    return this.#latest;
  }

  /** @param {string} action */
  async act(action, { id, version, friends } = this.view) {
    // Among friends, being ready for the next deal is no move, and has no event of that kind.
    const isMove = !friends || action !== "next";
    if (isMove && (await this.#feed.move(version, action))) return;
    return this.#send(() => api.act(id, version, action));
  }

  /** @type {(route: string, body?: object) => Promise<void>} */
  tell(route, body) {
    return this.#send(() => api.tell(this.view.id, route, body));
  }

  /**
   * Takes back one choice, however often it is asked before the player has seen that done.
   * @param {(errand: () => Promise<void>) => Promise<void>} inTurn runs it after earlier requests
   */
  async undo(inTurn) {
    const seen = this.view;
    if (seen.version < this.#undoneAt) return this.#table.object("Undo is on its way.");
    this.#undoneAt = Infinity;
    let undoneAt = 0;
    const request = async () => {
      const view = await undoFrom(seen);
      undoneAt = view.version;
      return view;
    };
    await inTurn(() => this.#send(request)).finally(() => {
      this.#undoneAt = undoneAt;
    });
  }

  async hint() {
    const { id, history } = this.view;
    const about = this.#table.actionInMind;
    this.#table.advise({ text: "Thinking…" });
    const hint = await api.hint(id, about).catch((error) => ({ why: error.message, action: "" }));
    if (String(history) === String(this.view.history)) {
      const coach = hint.action ? this.#table.coach?.at(this.view) : undefined;
      this.#table.advise({ text: coach?.explain(hint.why) ?? hint.why, action: hint.action });
    }
  }

  async review() {
    const { id, number } = this.view;
    const [hands, sheet] = await Promise.all([api.hands(id, number), sheetOf(this.view)]);
    const hand = hands.find((finished) => finished.number === number);
    if (hand) location.assign(reviewPath(lineupIn(this.view, sheet, hand), hand));
  }

  close() {
    this.#closed = true;
    this.#playback.close();
    this.#feed.close();
  }

  /** @param {() => Promise<TableView>} request */
  async #send(request) {
    if (this.#closed) return;
    try {
      this.#feed.expect((await request()).version);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#feed.poll();
      // Stale means that another tab moved first, and its move is on the way here.
      if (isStale(error)) return;
      this.#table.draw(this.view, { live: true });
      if (this.view.phase === "waiting" || this.view.result) showNotice(error.message);
      else this.#table.object(error.message);
    }
  }
}

/** @param {unknown} error */
const isStale = (error) => error instanceof Refused && error.code === "stale";

/** @param {TableView} view */
const ownMoves = ({ history, seat }) => history.filter(([mover]) => mover === seat).length;

/**
 * The bots may be ahead of the screen, and one move of the player's may have been on its way.
 * Anything more was done in another tab, and is not what the player meant to take back.
 * @param {TableView} seen
 */
async function undoFrom(seen) {
  for (let now = seen; ; ) {
    try {
      return await api.tell(seen.id, "undo", { version: now.version });
    } catch (error) {
      if (!isStale(error)) throw error;
      now = await api.table(seen.id);
      const since = ownMoves(now) - ownMoves(seen);
      if (now.number !== seen.number || since < 0 || since > 1) throw error;
    }
  }
}

/** It is held while the player moves to another table. */
export const departure = { held: false };

/** Home then says why. @param {string} id */
export function leaveTable(id) {
  if (!departure.held) location.replace(`/home?left=${id}`);
}
