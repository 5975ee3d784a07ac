/**
 * A pad's changes wait here until the server has them, and go in the order that they were made.
 * Every tab has an outbox on the same store, and any of them may send. A request is stored before
 * it is sent, and is repeated to the letter until it is answered, so nothing is done twice.
 */
/** @import { PadView } from "#api" */
/** @import { ChangeStore } from "./change-store.js" */
/** @import { Attempt, Change, Doubt, Edit } from "./changes.js" */
/** @import { Start } from "./kept-pads.js" */
import { ask, newKey, Refused } from "../net/api.js";
import { nextStep } from "./changes.js";
import { playerId } from "./numbering.js";

/** @typedef {{change: Change, doubt?: Doubt, refusal?: string}} HoldUp why the first change cannot go */

const NOT_DONE = ["stale", "illegal", "malformed", "too-many"];

class NoAnswer extends Error {}

/** Of the hand or the player that a request put on the pad. @param {Edit} undo */
function idUndoneBy(undo) {
  if (undo.kind === "remove") return undo.hand.id;
  return undo.kind === "leave" && undo.player !== undefined ? playerId(undo.player) : undefined;
}

export class Outbox {
  /** The latest that the server has sent. @type {PadView | undefined} */
  pad;
  hasSignal = true;
  /** Why the server would not make a pad that was started on this phone. */
  startRefusal = "";
  /** Called when there may be something new to show. */
  onchange = () => {};
  /** Asked before the first request that could make a new guest. If so, nothing waits any more. */
  forgetIfErased = async () => false;
  #id;
  #store;
  /** @type {HoldUp | undefined} */
  #holdUp;
  #isGuest = false;
  #running = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #next;

  /** @param {string} id the pad's @param {ChangeStore} store */
  constructor(id, store) {
    this.#id = id;
    this.#store = store;
  }

  get waiting() {
    return this.#store.all().filter(({ pad }) => pad === this.#id);
  }

  get isMade() {
    return !this.#store.pads.startOf(this.#id);
  }

  /** Takes the pad that this phone has kept, which another tab may have brought up to date. */
  recall() {
    const kept = this.#store.pads.get(this.#id);
    if (kept && kept.version >= (this.pad?.version ?? 0)) this.pad = kept;
    if (this.isMade) this.startRefusal = "";
  }

  startForNoClub() {
    this.#store.pads.startForNoClub(this.#id);
    this.startRefusal = "";
    this.recall();
    this.#carryOn();
  }

  get holdUp() {
    if (!this.#holdUp) return undefined;
    const { change, doubt } = this.#holdUp;
    return (doubt ? this.#isUntouched(change) : this.#store.get(change.id))
      ? this.#holdUp
      : undefined;
  }

  /** @type {(edit: Edit, words: string) => string} gives the change's id */
  post(edit, words) {
    const id = newKey();
    this.#store.append({ id, pad: this.#id, edit, words });
    this.#carryOn();
    return id;
  }

  /** One that turns out to have arrived is undone. @param {string} id */
  takeBack(id) {
    const change = this.#store.get(id);
    if (change?.attempt) this.#store.put({ ...change, takenBack: "asked" });
    else {
      this.#store.delete(id);
      if (change?.edit.kind === "add" && !change.edit.putBack)
        this.#dropChangesTo(change.edit.hand.id);
    }
    this.#carryOn();
  }

  /** It is too late if another tab has answered. @type {(asked: HoldUp, yes: boolean) => void} */
  answer({ change, doubt }, yes) {
    if (doubt && this.#isUntouched(change)) {
      const despite = [...(change.despite ?? []), ...doubt.about];
      if (yes && doubt.first) {
        this.#store.put({ ...doubt.first, id: newKey(), pad: this.#id, place: change.place - 0.5 });
      }
      if (yes) this.#store.put({ ...change, despite, edit: doubt.becomes ?? change.edit });
      else this.#finish(change, doubt.sameAs);
    }
    this.#carryOn();
  }

  /** Reads the pad, and sends what can be sent. With no signal, it waits to be called again. */
  sync() {
    const run = async () => {
      this.#next = undefined;
      while (await this.#tryFirst()) this.onchange();
      this.onchange();
    };
    this.#next ??= this.#running.then(run, run);
    this.#running = this.#next;
    return this.#next;
  }

  /** @param {string} hand one that was never sent */
  #dropChangesTo(hand) {
    for (const { id, edit, attempt } of this.waiting) {
      if ("hand" in edit && edit.hand.id === hand && !attempt) this.#store.delete(id);
    }
  }

  #carryOn() {
    this.onchange();
    this.sync();
  }

  /** @returns {Promise<boolean>} whether there is more to do now */
  async #tryFirst() {
    const [change] = this.waiting;
    const start = this.#store.pads.startOf(this.#id);
    try {
      if (start) await this.#make(start);
      else if (change?.attempt) await this.#send(change, change.attempt);
      else if (!(await this.#prepare(change))) return false;
      return this.waiting.length > 0;
    } catch (error) {
      if (error instanceof NoAnswer) return false;
      if (!(error instanceof Refused)) throw error;
      if (start) {
        this.startRefusal = error.message;
        return false;
      }
      if (error.code === "not-found") this.#store.pads.forget(this.#id);
      if (change?.takenBack === "asked") {
        // The pad is gone, or closed to this phone, so there is nothing to undo.
        this.#store.delete(change.id);
        return true;
      }
      if (change) this.#holdUp = { change, refusal: error.message };
      return false;
    }
  }

  /** The server makes one pad for an id, however often it is asked. @param {Start} start */
  async #make(start) {
    await this.#enrol();
    await this.#askForPad("/api/pads", start);
    this.#store.pads.noteMade(this.#id);
    this.startRefusal = "";
  }

  /** The server remembers a key only for a guest, and a lost reply would lose the cookie too. */
  async #enrol() {
    if (this.#isGuest) return;
    const mustStop = await this.forgetIfErased().catch(() => {
      this.hasSignal = false;
      return true;
    });
    if (mustStop) throw new NoAnswer();
    this.#isGuest = Boolean(await this.#ask("/api/me", {}));
  }

  /** The pad is read afresh, as another tab may have sent the change before. @param {Change} [change] */
  async #prepare(change) {
    const pad = await this.#askForPad(`/api/pads/${this.#id}`);
    if (!change || !this.#isUntouched(change)) return true;
    const removing = this.waiting.flatMap(({ edit, takenBack }) =>
      edit.kind === "remove" && takenBack !== "asked" ? [edit.hand.id] : [],
    );
    const step = nextStep(change, pad, { entered: this.#store.entered, removing });
    if ("doubt" in step) {
      this.#holdUp = { change, doubt: step.doubt };
      return false;
    }
    if ("done" in step) this.#finish(change, step.sameAs);
    else {
      const { route, fields, undo } = step.request;
      const body = { ...fields, version: pad.version };
      // Two tabs that get here at once make the same request.
      const key = `${change.id}@${pad.version}`;
      this.#store.put({ ...change, attempt: { key, route, body, undo } });
    }
    return true;
  }

  /** @type {(change: Change, attempt: Attempt) => Promise<void>} */
  async #send({ id }, { key, route, body, undo }) {
    /** @type {Refused | undefined} */
    let refusal;
    try {
      await this.#enrol();
      await this.#askForPad(`/api/pads/${this.#id}/${route}`, body, key);
      this.#holdUp = undefined;
    } catch (error) {
      if (!(error instanceof Refused && NOT_DONE.includes(error.code))) throw error;
      refusal = error;
    }
    const stored = this.#store.get(id);
    if (stored?.attempt?.key !== key) return;
    const { attempt, ...change } = stored;
    if (change.takenBack === "asked") {
      if (refusal) this.#store.delete(id);
      else this.#store.put({ ...change, edit: undo, despite: [], takenBack: "undoing" });
    } else if (refusal) {
      this.#store.put(change);
      if (refusal.code !== "stale") throw refusal;
    } else this.#finish(change, idUndoneBy(undo));
  }

  /** @type {(change: Change, sameAs?: string) => void} */
  #finish({ id, edit }, sameAs) {
    if (edit.kind === "add") this.#store.noteEntered(edit.hand.id, sameAs ?? edit.hand.id);
    if (edit.kind === "arrive" && sameAs) this.#store.noteEntered(edit.id, sameAs);
    this.#store.delete(id);
  }

  /** @type {(path: string, body?: object, key?: string) => Promise<PadView>} */
  async #askForPad(path, body, key) {
    const { pads } = this.#store;
    const before = pads.get(this.#id)?.version;
    /** @type {PadView} */
    const pad = await this.#ask(path, body, key);
    const kept = pads.get(this.#id)?.version;
    // Another tab may have had a later reply meanwhile.
    if (kept === before || pad.version >= (kept ?? 0)) pads.keep(pad);
    this.pad = pad;
    return pad;
  }

  /** @type {(path: string, body?: object, key?: string) => Promise<any>} */
  async #ask(path, body, key) {
    try {
      const reply = await ask(path, body, { key, tries: 1 });
      this.hasSignal = true;
      return reply;
    } catch (error) {
      this.hasSignal = error instanceof Refused && error.code !== "too-fast";
      throw this.hasSignal ? error : new NoAnswer();
    }
  }

  /** @param {Change} change */
  #isUntouched(change) {
    return JSON.stringify(this.#store.get(change.id)) === JSON.stringify(change);
  }
}
