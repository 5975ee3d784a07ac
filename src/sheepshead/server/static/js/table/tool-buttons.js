/** The small buttons: Undo, Hint, Talk, Review, Last trick and Skip. */
/** @import { TableView } from "#api" */
import { findAll } from "../lib/dom.js";

export class ToolButtons {
  /** Lessons have only Last trick. */
  offered = false;
  #buttons;
  /** @type {Record<string, {shown: boolean, whyNot?: string | false}>} */
  #states = {};

  /**
   * @param {HTMLElement} table
   * @param {(tool: string, whyNot: string) => void} onPress
   */
  constructor(table, onPress) {
    this.#buttons = findAll("[data-tool]", table);
    for (const button of this.#buttons) {
      const tool = button.dataset.tool ?? "";
      let presses = 0;
      button.addEventListener("click", () => {
        // Pressed again, Undo takes back another choice: to the tap guard it is a new button.
        if (tool === "undo") button.dataset.turn = String(++presses);
        onPress(tool, this.#states[tool]?.whyNot || "");
      });
    }
  }

  /**
   * @param {TableView} view
   * @param {boolean} live whether the player may act
   * @param {boolean} open whether presses count yet
   */
  draw(view, live, open) {
    const helping = this.offered && !view.result && view.help_allowed && !view.hands_out;
    const toSitOut = view.winners.length ? 0 : view.hands_out - Number(Boolean(view.result));
    this.#states = {
      talk: { shown: this.offered && Boolean(view.friends) },
      undo: { shown: helping, whyNot: !view.can_undo && "You had no choice to take back." },
      hint: { shown: helping, whyNot: !live && "Hints are for your own turn." },
      skip: { shown: this.offered && !view.friends && toSitOut > 0 },
      review: { shown: this.offered && Boolean(view.result) },
      tricks: {
        shown: !view.result || view.tricks.length > 0,
        whyNot: !view.tricks.length && "No trick had been taken yet.",
      },
    };
    for (const button of this.#buttons) {
      const state = this.#states[button.dataset.tool ?? ""];
      button.hidden = !state?.shown;
      button.classList.toggle("unready", Boolean(state?.whyNot));
      if (state?.whyNot || !open) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    }
  }
}
