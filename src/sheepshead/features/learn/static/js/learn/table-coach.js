/** Says the server's remarks at the table, each once. It is loaded only while the coach is on. */
/** @import { Event, NewSettings, Remarks, TableRemark, TableView } from "#api" */
/** @import { SheepsheadTable } from "../table/table.js" */
import { showNotice } from "../lib/banner.js";
import { find, make } from "../lib/dom.js";
import { api, ask } from "../net/api.js";

const GO_ON = "go on";
/** With no answer, so many events go by unremarked, and their remarks wait for another time. */
const UNREMARKED = 10;
/** In events. It reaches back to the deal, or past two tricks. */
const LOOK_BACK = 40;

/**
 * In a game's first hand, the events that led to this view: from the deal, or once the player has
 * played a card, from the start of that trick.
 * @type {(view: TableView) => Promise<Event[]>}
 */
export async function leadUpTo({ id, version, number, result, seat, help_allowed, practice }) {
  if (result || number !== 1 || !help_allowed || practice) return [];
  const events = await api.events(id, Math.max(0, version - LOOK_BACK));
  const ownCard = events.findLastIndex(
    (one) => one.seat === seat && one.action?.startsWith("play"),
  );
  const start = events.findLastIndex(({ view }, index) =>
    ownCard < 0 ? !view.history.length : index < ownCard && !view.trick,
  );
  return start < 0 ? [] : events.slice(start);
}

export class TableCoach {
  #table;
  #save;
  #isOn;
  #offButton = make("button", { type: "button", class: "tool coach-off" }, "Coach off");
  /** @type {Remarks & {id: string}} */
  #known = { id: "", remarks: [], through: 0, unheard: [] };
  /** In this tab, which the server may not know yet. @type {Set<string>} */
  #heard = new Set();
  /** Ends the remark that holds up play. @type {((wasRead: boolean) => void) | undefined} */
  #release;
  /** It counts as heard once the player has moved. @type {TableRemark | undefined} */
  #besideTurn;
  #interruptions = 0;

  /**
   * @param {SheepsheadTable} table
   * @param {() => boolean} isOn
   * @param {(changes: Partial<NewSettings>) => Promise<void>} save
   */
  constructor(table, isOn, save) {
    this.#table = table;
    this.#isOn = isOn;
    this.#save = (/** @type {Partial<NewSettings>} */ changes) => save(changes).catch(() => {});
    document.head.append(make("link", { rel: "stylesheet", href: "/static/css/table-coach.css" }));
    this.#offButton.hidden = true;
    this.#offButton.addEventListener("click", () => this.#switchOff());
    find(".controls", HTMLElement, table).prepend(this.#offButton);
    addEventListener("action", (event) => this.#onAction(event), { capture: true });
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

  /** @param {globalThis.Event} event */
  #onAction(event) {
    const action = event instanceof CustomEvent ? String(event.detail) : "";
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
