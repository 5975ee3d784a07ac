/** The small buttons beside the actions: Undo, Hint and Review. */
/** @import { TableView } from "#api" */

export class Tools {
  /** Lessons have none. */
  offered = false;
  #buttons;

  /**
   * @param {HTMLElement} table
   * @param {(tool: string) => void} onPress
   */
  constructor(table, onPress) {
    this.#buttons = [...table.querySelectorAll("button")].filter((button) => button.dataset.tool);
    for (const button of this.#buttons) {
      button.addEventListener("click", () => onPress(button.dataset.tool ?? ""));
    }
  }

  /**
   * @param {TableView} view
   * @param {boolean} live whether the player may act
   */
  draw(view, live) {
    const playing = !view.result;
    /** @type {Record<string, {shown: boolean, ready: boolean}>} */
    const states = {
      undo: { shown: playing, ready: view.can_undo },
      hint: { shown: playing, ready: live },
      review: { shown: !playing, ready: true },
    };
    for (const button of this.#buttons) {
      const state = states[button.dataset.tool ?? ""];
      button.hidden = !(this.offered && state?.shown);
      button.disabled = !state?.ready;
    }
  }
}
