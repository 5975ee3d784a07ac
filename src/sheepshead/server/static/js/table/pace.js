/** How long the table waits, in milliseconds. */
import { pace } from "../lib/preferences.js";

/**
 * `move` comes before another seat's card, and `brisk` before its last card or any other move.
 * `trick` is how long a finished trick lies, and `seenTrick` one that the player's own card ended.
 */
const PACES = {
  slow: { move: 1100, brisk: 600, trick: 2400, seenTrick: 1800 },
  normal: { move: 170, brisk: 110, trick: 700, seenTrick: 450 },
  fast: { move: 90, brisk: 60, trick: 400, seenTrick: 250 },
};

/** @param {boolean} hurried whether the player has asked to finish the hand */
export const pauses = (hurried = false) => PACES[hurried ? "fast" : pace()];
