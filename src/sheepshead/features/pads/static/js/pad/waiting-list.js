/** Shows the changes that wait in an outbox, each with a way to take it back. */
/** @import { ChangeStore } from "./change-store.js" */
/** @import { Change } from "./changes.js" */
/** @import { Outbox } from "./outbox.js" */
import { fill, make } from "../lib/dom.js";
import { counted } from "../table/wording.js";
import { holdOff, isHeldOff } from "./hold-off.js";

/** A change that is sent within this long never shows as waiting. */
const PROMPT_MS = 700;
/** A longer list is folded, or a night's would push the sheet out of sight. */
const MOST_UNFOLDED = 5;

export class WaitingList {
  #root;
  #outbox;
  #store;
  #away;
  #timer = 0;
  #drawn = "";
  #isOpen = false;

  /**
   * @param {HTMLElement} root
   * @param {Outbox} outbox
   * @param {ChangeStore} store
   * @param {() => string} [away] gives the pad's address, on any page but its own. There the list is folded.
   */
  constructor(root, outbox, store, away) {
    this.#root = root;
    this.#outbox = outbox;
    this.#store = store;
    this.#away = away;
  }

  draw() {
    if (this.#root.hidden && this.#outbox.waiting.length) {
      this.#timer ||= setTimeout(() => this.#drawNow(), PROMPT_MS);
    } else this.#drawNow();
  }

  #drawNow() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { waiting, holdUp } = this.#outbox;
    this.#root.hidden = !waiting.length;
    const heading = this.#heading(waiting);
    const lines = waiting.map(({ id, words, takenBack }) => [id, words, Boolean(takenBack)]);
    const facts = JSON.stringify([heading, lines, holdUp?.refusal]);
    if (facts === this.#drawn) return;
    this.#drawn = facts;
    const list = make("ol", {}, ...waiting.map((change) => this.#line(change)));
    if (!this.#away && (waiting.length <= MOST_UNFOLDED || holdUp?.refusal)) {
      return fill(this.#root, make("p", {}, heading), list);
    }
    const link = this.#away
      ? make("a", { class: "button", href: this.#away() }, "Open the pad")
      : null;
    const folded = make("details", {}, make("summary", {}, heading), list);
    folded.open = this.#isOpen;
    folded.ontoggle = () => {
      this.#isOpen = folded.open;
    };
    fill(this.#root, folded, link);
  }

  /** @param {Change[]} waiting */
  #heading(waiting) {
    const { holdUp, startRefusal } = this.#outbox;
    const onlyHands = waiting.every(({ edit, takenBack }) => edit.kind === "add" && !takenBack);
    const what = counted(waiting.length, onlyHands ? "hand" : "change");
    const kept = waiting.every((change) => this.#store.isSaved(change))
      ? `${what} kept on this phone`
      : `${what} kept only while this page is open`;
    if (holdUp?.doubt) return `${kept}, until you answer a question on the score pad.`;
    if (holdUp?.refusal || startRefusal) return `${kept}, which the score pad did not take.`;
    if (this.#away) return `${kept}, to send to the score pad.`;
    return `${kept}, to send when there is a signal.`;
  }

  /** @param {Change} change */
  #line({ id, words, takenBack }) {
    const { change, refusal } = this.#outbox.holdUp ?? {};
    const why = change?.id === id && refusal ? make("strong", {}, ` ${refusal}`) : null;
    if (takenBack && !why) return make("li", {}, `Taken back, and undone if it arrived: ${words}.`);
    const label = `Take back: ${words}`;
    const button = make(
      "button",
      { type: "button", class: "button", "aria-label": label },
      "Take back",
    );
    holdOff(button);
    button.onclick = () => isHeldOff(button) || this.#outbox.takeBack(id);
    return make("li", {}, make("span", {}, `${words}.`, why), button);
  }
}
