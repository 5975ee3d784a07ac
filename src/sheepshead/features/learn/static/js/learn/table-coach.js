/** Says the server's remarks at the table, each once. It is loaded only while the coach is on. */
/** @import { Event, NewSettings, Profile, Remarks, TableRemark, TableView } from "#api" */
/** @import { SheepsheadTable } from "../table/table.js" */
import { showNotice } from "../lib/banner.js";
import { find, make } from "../lib/dom.js";
import { api, ask } from "../net/api.js";
import { wordsIn } from "./hint-words.js";

const GO_ON = "go on";
/** With no answer, so many events go by unremarked, and their remarks wait for another time. */
const UNREMARKED = 10;
/** In events. It reaches back to the deal. */
const LOOK_BACK = 40;

/**
 * In a game's first hand, until the player has made a choice: the events from the deal to this view.
 * @type {(view: TableView) => Promise<Event[]>}
 */
export async function leadUpTo(view) {
  const { id, version, number, result, seat, history, help_allowed, practice } = view;
  const hasChosen = history.some(([mover]) => mover === seat);
  if (hasChosen || result || number !== 1 || !help_allowed || practice) return [];
  const events = await api.events(id, Math.max(0, version - LOOK_BACK));
  const start = events.findLastIndex((event) => !event.view.history.length);
  return start < 0 ? [] : events.slice(start);
}

export class TableCoach {
  #table;
  #save;
  #profile;
  #offButton = make("button", { type: "button", class: "tool coach-off" }, "Stop coach");
  /** @type {Remarks & {id: string}} */
  #known = { id: "", remarks: [], through: 0, unheard: [] };
  /** In this tab, which the server may not know yet. @type {Set<string>} */
  #heard = new Set();
  /** Ends the remark that holds up play. @type {((wasRead: boolean) => void) | undefined} */
  #release;
  /** It counts as heard once the player has moved. @type {TableRemark | undefined} */
  #besideTurn;
  /** The words explained in hints on this turn, which are heard in the same way. @type {Set<string>} */
  #explained = new Set();
  #interruptions = 0;

  /**
   * @param {SheepsheadTable} table
   * @param {() => Profile} profile
   * @param {(changes: Partial<NewSettings>) => Promise<void>} save
   */
  constructor(table, profile, save) {
    this.#table = table;
    this.#profile = profile;
    this.#save = (/** @type {Partial<NewSettings>} */ changes) => save(changes).catch(() => {});
    document.head.append(make("link", { rel: "stylesheet", href: "/static/css/table-coach.css" }));
    this.#offButton.hidden = true;
    this.#offButton.addEventListener("click", () => this.#switchOff());
    find(".controls", HTMLElement, table).prepend(this.#offButton);
    addEventListener("action", (event) => this.#onAction(event), { capture: true });
  }

  #isOn() {
    return this.#profile().coach;
  }

  /** Gives itself, if it may speak at that table. @param {TableView} view */
  at(view) {
    const speaks = this.#isOn() && view.help_allowed;
    this.#table.classList.toggle("coached", speaks);
    this.#offButton.hidden ||= !speaks;
    return speaks ? this : undefined;
  }

  /**
   * Speaks of the move just shown, and waits until each remark is read. Gives whether it had any.
   * @param {TableView} view
   */
  async afterMove(view) {
    const interruptions = this.#interruptions;
    this.#besideTurn = undefined;
    this.#show(false);
    await this.#learnOf(view);
    const remarks = this.#due(view, false);
    for (const remark of remarks) {
      if (interruptions !== this.#interruptions || !this.#isOn()) break;
      this.#show(true, true);
      const choices = [{ label: "Go on", action: GO_ON, primary: true }];
      this.#table.advise({ text: remark.text, choices });
      const wasRead = await new Promise((resolve) => {
        this.#release = resolve;
      });
      this.#release = undefined;
      this.#hush();
      this.#table.wait();
      if (wasRead) this.#note(remark);
    }
    return remarks.length > 0;
  }

  /** Speaks of the player's own choice, which stays open. @param {TableView} view */
  onTurn(view) {
    [this.#besideTurn] = this.#isOn() ? this.#due(view, true) : [];
    if (!this.#besideTurn) return;
    this.#show(true);
    this.#table.advise({ text: this.#besideTurn.text });
  }

  /** The hint, and then what its new words mean. @param {string} hint */
  explain(hint) {
    const { remarks_heard } = this.#profile();
    const words = wordsIn(hint).filter(
      ({ kind }) => !this.#heard.has(kind) && !remarks_heard.includes(kind),
    );
    for (const { kind } of words) this.#explained.add(kind);
    return [hint, ...words.map(({ meaning }) => meaning)].join(" ");
  }

  /** The table has moved on without the player, so what was being said is left for another time. */
  interrupt() {
    this.#interruptions++;
    this.#release?.(false);
  }

  /** @param {TableView} view */
  async #learnOf({ id, version }) {
    if (id === this.#known.id && version <= this.#known.through) return;
    const path = `/api/tables/${id}/remarks?since=${Math.max(0, version - 1)}`;
    /** @type {Remarks | undefined} */
    const reply = await ask(path, undefined, { tries: 1 }).catch(() => {});
    this.#known = { ...this.#known, remarks: [], through: version + UNREMARKED, ...reply, id };
  }

  /** @type {(view: TableView, onTurn: boolean) => TableRemark[]} */
  #due({ id, version }, onTurn) {
    const { remarks } = this.#known;
    return (id === this.#known.id ? remarks : []).filter(
      (one) => one.version === version && one.on_turn === onTurn && !this.#heard.has(one.kind),
    );
  }

  /** With nothing left to say, it goes off, ready to start afresh. @param {TableRemark} remark */
  #note({ kind }) {
    this.#heard.add(kind);
    const isDone = this.#known.unheard.every((each) => this.#heard.has(each));
    if (isDone) this.#heard.clear();
    this.#save(isDone ? { coach: false, remarks_heard: [] } : { remark_heard: kind });
  }

  #noteWords() {
    for (const kind of this.#explained) {
      this.#heard.add(kind);
      this.#save({ remark_heard: kind });
    }
    this.#explained.clear();
  }

  /** @param {globalThis.Event} event */
  #onAction(event) {
    const action = event instanceof CustomEvent ? String(event.detail) : "";
    if (action !== "hint" && action !== "tricks") this.#noteWords();
    if (action === GO_ON) {
      event.stopPropagation();
      this.#release?.(true);
    } else if (this.#besideTurn && action !== "tricks") {
      this.#note(this.#besideTurn);
      this.#besideTurn = undefined;
    }
  }

  #switchOff() {
    if (!this.#table.admitsTap()) return;
    this.#table.buttonPressed();
    this.#save({ coach: false });
    this.#besideTurn = undefined;
    this.#hush();
    this.#release?.(false);
    showNotice("The coach is off. Settings can turn it on again.");
  }

  #hush() {
    this.#show(false);
    this.#table.advise(null);
  }

  #show(speaking = false, holding = false) {
    this.#offButton.hidden = !speaking;
    this.#table.classList.toggle("held-up", holding);
  }
}
