/** Fetches a review's grades, and says how far it has come. */
/** @import { Decision, Overview, Review } from "#api" */
import { find, make } from "../lib/dom.js";
import { ask } from "../net/api.js";
import { counted } from "../table/wording.js";
import { gradeMark, summary } from "./remarks.js";

/** Of 8 seconds each, for one request. The server goes on grading in between. */
export const TRIES = 4;
const part = (/** @type {string} */ selector) => find(selector, HTMLElement);

/** @typedef {"grading" | "stopped" | "done"} State */

export class Grades {
  /** By the moment that follows each choice. @type {Map<number, Decision>} */
  byMoment = new Map();
  /** @type {Overview} */
  overview;
  /** @type {State} */
  state = "grading";
  /** The actions that are graded: the reader's own, while the score could still change. */
  choices;
  #path;
  #others;
  #changed;

  /**
   * @param {string} path
   * @param {Review} review
   * @param {number[]} others the seat's actions that the reader did not make
   * @param {() => void} changed
   */
  constructor(path, { decisions, settled_from, turning_point }, others, changed) {
    this.#path = path;
    this.#others = others;
    this.choices = decisions.filter(
      (index) => !others.includes(index) && index < (settled_from ?? Infinity),
    );
    this.#changed = changed;
    this.overview = { turning_point, best: null, to_learn: null };
    const again = () => this.state === "stopped" && this.fetchAll();
    part("#grade-again").addEventListener("click", again);
    addEventListener("online", again);
  }

  /** @param {number} index */
  markOf(index) {
    const decision = this.byMoment.get(index + 1);
    const awaited = this.state === "grading" ? "Grading…" : "Not graded";
    return decision ? gradeMark(decision) : make("span", { class: "grade" }, awaited);
  }

  /** One that fails does not stop the rest. */
  async fetchAll() {
    const progress = find("progress", HTMLProgressElement);
    progress.max = this.choices.length;
    this.#enter("grading");
    for (const [place, index] of this.choices.entries()) {
      if (this.byMoment.has(index + 1)) continue;
      progress.value = this.byMoment.size;
      part(".summary").textContent = `Grading choice ${place + 1} of ${this.choices.length}`;
      const decision = await this.#askOrGiveUp(`decisions/${index}`);
      if (decision) this.byMoment.set(index + 1, decision);
      this.#changed();
    }
    const missing = this.choices.length - this.byMoment.size;
    const whole =
      !missing && (await this.#askOrGiveUp(`overview?others=${this.#others.join(".")}`));
    if (whole) this.overview = whole;
    part(".summary").textContent = whole
      ? summary([...this.byMoment.values()])
      : `The server did not answer${missing ? ` for ${counted(missing, "choice")}` : ""}.`;
    this.#enter(whole ? "done" : "stopped");
  }

  /** @param {string} route */
  #askOrGiveUp(route) {
    return ask(`${this.#path}/${route}`, undefined, { tries: TRIES }).catch(() => {});
  }

  /** @param {State} state */
  #enter(state) {
    this.state = state;
    part("progress").hidden = state !== "grading";
    part(".drawn").hidden = state !== "done";
    part("#grade-again").hidden = state !== "stopped";
    this.#changed();
  }
}
