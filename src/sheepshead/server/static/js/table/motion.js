/** Motion is decoration: nothing waits for it, and it honours reduced motion. */

const FLIGHT_MS = 240;
const SWEEP_MS = 340;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} element */
export const boxOf = (element) => element.getBoundingClientRect();

/**
 * @param {Element} element
 * @param {DOMRect} there
 * @param {number} scale
 */
function toward(element, there, scale) {
  const here = boxOf(element);
  const x = there.left + there.width / 2 - here.left - here.width / 2;
  const y = there.top + there.height / 2 - here.top - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * @param {Element} element
 * @param {DOMRect} origin
 */
export function flyFrom(element, origin, { scale = 0.5, opacity = 0, delay = 0 } = {}) {
  if (stillness.matches) return;
  const start = { transform: toward(element, origin, scale), opacity };
  const frames = [start, { opacity: 1, offset: 0.35 }, { transform: "none", opacity: 1 }];
  element.animate(frames, { duration: FLIGHT_MS, easing: "ease-out", delay, fill: "backwards" });
}

/**
 * A copy flies off, so that the table need not wait for it.
 * @param {Element} element
 * @param {DOMRect} target
 * @param {Element} layer where the copy lies as the element does
 */
export function flyCopyTo(element, target, layer) {
  if (stillness.matches) return;
  const copy = layer.appendChild(document.importNode(element, true));
  const end = { transform: toward(copy, target, 0.3), opacity: 0 };
  const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.6 }, end];
  copy.animate(frames, { duration: SWEEP_MS, easing: "ease-in-out", fill: "forwards" });
  // A timer, as an animation never finishes in a tab that has been put in the background.
  setTimeout(() => copy.remove(), SWEEP_MS);
}
