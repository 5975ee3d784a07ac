/** Keeps a page that has no socket up to date. */
import { onWake } from "./wake.js";

/**
 * Looks while the page can be seen, and at once when it comes back. Failures wait for the next time.
 * @param {number} milliseconds
 * @param {() => Promise<unknown>} look
 */
export function keepLooking(milliseconds, look) {
  let busy = false;
  const once = async () => {
    if (busy || document.hidden) return;
    busy = true;
    await look().catch(() => {});
    busy = false;
  };
  setInterval(once, milliseconds);
  onWake(once);
}
