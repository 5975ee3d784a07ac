/** Finds room on the felt for a bubble, by a face and clear of everything that is needed for play. */
import { findAll } from "../lib/dom.js";

const WIDTHS = [260, 190, 140, 105, 76];
const TAIL = 6;
/** The whole centre is kept clear, for the cards that are still to come. */
const NEEDED = ".centre, .portrait, .plate, .token, .facts > *, .bench, button";

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > 0.5 &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 0.5;

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * Each side of the face, with the bubble slid along it as far as its tail can still point there.
 * @type {(face: DOMRect, width: number, height: number, felt: DOMRect) => [string, DOMRect][]}
 */
function spots(face, width, height, felt) {
  const lefts = [face.left + (face.width - width) / 2, face.left, face.right - width].map((left) =>
    within(left, felt.left + 1, felt.right - width - 1),
  );
  const tops = [face.top + (face.height - height) / 2, face.top, face.bottom - height];
  /** @type {(side: string, left: number, top: number) => [string, DOMRect]} */
  const spot = (side, left, top) => [side, new DOMRect(left, top, width, height)];
  return [
    ...lefts.map((left) => spot("above", left, face.top - height - TAIL)),
    ...tops.map((top) => spot("right", face.right + TAIL, top)),
    ...tops.map((top) => spot("left", face.left - width - TAIL, top)),
    ...lefts.map((left) => spot("below", left, face.bottom + TAIL)),
  ].filter(
    ([, box]) =>
      box.left >= felt.left &&
      box.right <= felt.right &&
      box.top >= felt.top &&
      box.bottom <= felt.bottom,
  );
}

/**
 * Says whether the whole bubble fits. If nothing else will do, it lies on its speaker's own name.
 * @param {HTMLElement} bubble which is placed absolutely
 * @param {HTMLElement} seat
 * @param {HTMLElement} felt
 * @param {HTMLElement[]} others bubbles that are already there
 */
export function placeBeside(bubble, seat, felt, others) {
  const face = seat.querySelector(".portrait")?.getBoundingClientRect();
  const origin = bubble.offsetParent?.getBoundingClientRect();
  if (!face?.width || !origin) return false;
  const cloth = felt.getBoundingClientRect();
  const choices = WIDTHS.flatMap((most) => {
    bubble.style.maxWidth = `${most}px`;
    const words = bubble.lastElementChild;
    if (words && words.scrollWidth > words.clientWidth) return [];
    const found = spots(face, bubble.offsetWidth, bubble.offsetHeight, cloth);
    return found.map(([side, box]) => ({ most, side, box }));
  });
  const all = [...findAll(NEEDED, felt), ...others];
  const own = findAll(".plate, .token", seat);
  const clearOf = (/** @type {HTMLElement[]} */ parts) => {
    const boxes = parts.map((part) => part.getBoundingClientRect());
    return choices.find(({ box }) => !boxes.some((other) => overlap(box, other)));
  };
  const inTheOpen = clearOf(all);
  const chosen = inTheOpen ?? clearOf(all.filter((part) => !own.includes(part)));
  if (!chosen) return false;
  const { most, side, box } = chosen;
  const tail = ["above", "below"].includes(side)
    ? within(face.left + face.width / 2 - box.left, 12, box.width - 12)
    : within(face.top + face.height / 2 - box.top, 12, box.height - 12);
  bubble.dataset.side = side;
  bubble.toggleAttribute("data-on-the-name", !inTheOpen);
  bubble.style.maxWidth = `${most}px`;
  bubble.style.translate = `${box.left - origin.left}px ${box.top - origin.top}px`;
  bubble.style.setProperty("--tail", `${tail}px`);
  return true;
}
