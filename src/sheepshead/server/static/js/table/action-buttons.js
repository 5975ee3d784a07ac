/** The row of action buttons. */
/** @import { Choice } from "./choices.js" */
import { pip } from "../lib/cards.js";
import { findAll, make } from "../lib/dom.js";

export class ActionButtons {
  #row;
  /** @type {Choice[]} */
  #choices = [];

  /**
   * @param {HTMLElement} row
   * @param {(choice: Choice) => void} onPress
   */
  constructor(row, onPress) {
    this.#row = row;
    row.addEventListener("click", (event) => {
      const index = [...row.children].findIndex((button) => event.composedPath().includes(button));
      const choice = this.#choices[index];
      if (choice) onPress(choice);
    });
  }

  /**
   * @param {Choice[]} choices
   * @param {boolean} open whether presses count yet
   * @param {string} advised the action to mark
   */
  draw(choices, open, advised) {
    // Buttons that keep their meaning are kept, and with them the keyboard's focus.
    const labels = (/** @type {Choice[]} */ row) => row.map((choice) => choice.label).join();
    if (labels(choices) !== labels(this.#choices)) {
      this.#row.replaceChildren(
        ...choices.map(({ label, card }) =>
          make("button", { type: "button", class: "button" }, card ? pip(card) : null, label),
        ),
      );
    }
    this.#choices = choices;
    this.#row.classList.toggle(
      "crowded",
      choices.map((choice) => choice.label).join("").length > 18,
    );
    const marked = choices.some(({ action }) => action === advised);
    findAll("button", this.#row).forEach((button, index) => {
      const { action, primary = false } = choices[index] ?? {};
      button.classList.toggle("primary", marked ? action === advised : primary);
      button.classList.toggle("advised", action === advised);
      button.classList.toggle("unready", !action);
      button.setAttribute("aria-disabled", String(!action || !open));
    });
  }
}
