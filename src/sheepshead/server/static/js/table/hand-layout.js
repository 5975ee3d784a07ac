/** Places the player's cards: in one row while each keeps a finger's width, else in more. */
import { findAll } from "../lib/dom.js";

const FINGER_PX = 44;
const MARGIN_PX = 4;
/** Between the trump and the fail. */
const GAP_PX = 8;
const LOW_SCREEN = matchMedia(
  "(min-width: 500px) and (max-height: 339px), (max-width: 289px) and (max-height: 399px)",
);

/** Each button is just the part of its card that shows. @param {HTMLElement} hand */
export function layOutHand(hand) {
  const buttons = findAll(".held", hand);
  const card = findAll(".face", hand)[0]?.offsetWidth;
  if (!card) return hand.style.setProperty("--rows", "1");
  const spare = hand.clientWidth - 2 * MARGIN_PX - GAP_PX - card;
  const rows = Math.ceil(buttons.length / (1 + Math.max(0, Math.floor(spare / FINGER_PX))));
  const perRow = Math.ceil(buttons.length / rows);
  const step = Math.min(card + 6, spare / Math.max(1, perRow - 1));
  hand.style.setProperty("--rows", String(rows));
  hand.classList.toggle("deep", rows > (LOW_SCREEN.matches ? 1 : 2));
  for (let row = 0; row < rows; row++) {
    const inRow = buttons.slice(row * perRow, (row + 1) * perRow);
    const gapAt = inRow.findIndex((button, index) => index && button.matches(".first-fail"));
    const width = card + step * (inRow.length - 1) + (gapAt > 0 ? GAP_PX : 0);
    inRow.forEach((button, index) => {
      const gap = gapAt > 0 && index >= gapAt ? GAP_PX : 0;
      button.style.left = `${(hand.clientWidth - width) / 2 + index * step + gap}px`;
      button.style.width = `${index === inRow.length - 1 ? card : Math.min(step, card)}px`;
      button.style.setProperty("--row", String(row));
      button.classList.toggle("behind", row < rows - 1);
    });
  }
}
