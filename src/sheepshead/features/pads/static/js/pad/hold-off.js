/** Buttons that come under a finger unasked are not ready at once, as a tap may be on its way. */

const HOLD_MS = 1200;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @param {Element} button */
export function holdOff(button) {
  button.setAttribute("aria-disabled", "true");
  clearTimeout(timers.get(button));
  timers.set(
    button,
    setTimeout(() => button.removeAttribute("aria-disabled"), HOLD_MS),
  );
}

/** @param {Element} button */
export const isHeldOff = (button) => button.hasAttribute("aria-disabled");
