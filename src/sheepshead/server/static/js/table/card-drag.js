/** Flicking or dragging a card from the hand to the table. */
import { TOO_SOON } from "../lib/tap-guard.js";

/** Up to here it is a tap by an unsteady finger. */
const SHAKY_PX = 14;
const THROW_PX = 44;

/**
 * @typedef {object} Handling
 * @property {(card: string) => void} tap
 * @property {(card: string) => void} thrown
 * @property {(reason: string) => void} refuse
 */

/**
 * @param {HTMLElement} button
 * @param {string} card
 * @param {Handling} handling
 */
export function handleCard(button, card, { tap, thrown, refuse }) {
  /** @type {{x: number, y: number, turn: string | undefined, furthest: number} | null} */
  let grip = null;
  let draggedAt = -Infinity;
  const turn = () => button.parentElement?.dataset.turn;

  /** @type {(x: number, y: number) => void} */
  const carry = (x, y) => {
    button.classList.toggle("carried", Boolean(x || y));
    button.style.setProperty("--carried", `translate(${x}px, ${y}px)`);
  };
  /** The browser took the touch for scrolling. @param {number} startedAt */
  const explainLostFlick = (startedAt) => {
    const scrolledTo = scrollY;
    /** @param {TouchEvent} event */
    const ended = ({ changedTouches: [touch] }) => {
      const wentUp = touch && startedAt - touch.clientY >= THROW_PX;
      const playable = button.getAttribute("aria-disabled") === "false";
      if (wentUp && playable && scrollY <= scrolledTo + 4) refuse("Tap the card, then flick it.");
    };
    button.addEventListener("touchend", ended, { once: true });
  };
  const drop = () => {
    grip = null;
    carry(0, 0);
  };

  button.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return drop();
    grip = { x: event.clientX, y: event.clientY, turn: turn(), furthest: 0 };
    draggedAt = -Infinity;
    if (event.isTrusted) button.setPointerCapture(event.pointerId);
  });
  button.addEventListener("pointermove", (event) => {
    if (!grip) return;
    const [x, y] = [event.clientX - grip.x, event.clientY - grip.y];
    grip.furthest = Math.max(grip.furthest, Math.hypot(x, y));
    if (grip.furthest > SHAKY_PX && button.getAttribute("aria-disabled") === "false") carry(x, y);
  });
  button.addEventListener("pointercancel", () => {
    if (grip) explainLostFlick(grip.y);
    drop();
  });
  button.addEventListener("pointerup", (event) => {
    const held = grip;
    drop();
    if (!held || held.furthest <= SHAKY_PX) return;
    draggedAt = event.timeStamp;
    const [across, up] = [event.clientX - held.x, held.y - event.clientY];
    // On a phone held sideways, the table is to the left of the hand.
    const onFelt = document.elementFromPoint(event.clientX, event.clientY)?.closest(".felt");
    if (held.turn !== turn()) refuse(TOO_SOON);
    else if (onFelt || (up >= THROW_PX && up > Math.abs(across))) thrown(card);
    else refuse("The card did not reach the table.");
  });
  button.addEventListener("click", (event) => event.timeStamp - draggedAt > 100 && tap(card));
}
