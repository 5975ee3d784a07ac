/** Playing by keyboard: arrows move along a row, and the focus follows the turn. */
import { findAll } from "../lib/dom.js";

let usingKeys = false;
for (const type of ["keydown", "pointerdown"]) {
  const notice = () => {
    usingKeys = type === "keydown";
  };
  addEventListener(type, notice, { capture: true });
}

/**
 * @param {HTMLElement} hand
 * @param {HTMLElement} actions
 */
export function steerByArrows(hand, actions) {
  for (const row of [hand, actions]) {
    row.addEventListener("keydown", (event) => {
      // A held key must not select a card and then play it.
      if (event.repeat && event.key === "Enter") event.preventDefault();
      const buttons = findAll("button", row);
      const here = buttons.findIndex((button) => button.matches(":focus"));
      const target = {
        ArrowLeft: buttons.at(here - 1),
        ArrowRight: buttons[(here + 1) % buttons.length],
        Home: buttons[0],
        End: buttons.at(-1),
        ArrowUp: firstReady(hand) ?? findAll("button", hand)[0],
        ArrowDown: firstReady(actions),
      }[event.key];
      if (!target) return;
      event.preventDefault();
      target.focus();
    });
  }
}

/**
 * Puts the focus on the first thing to press, unless the player has taken it somewhere else.
 * @param {HTMLElement} hand
 * @param {HTMLElement} actions
 */
export function focusTheTurn(hand, actions) {
  const focused = document.activeElement;
  const idle = focused === document.body || hand.contains(focused) || actions.contains(focused);
  const ready = focused?.getAttribute("aria-disabled") === "false" && hand.contains(focused);
  if (usingKeys && idle && !ready) (firstReady(hand) ?? firstReady(actions))?.focus();
}

/** @param {HTMLElement} row */
const firstReady = (row) => findAll('[aria-disabled="false"]', row)[0];
