/** How long words stay up. The clock runs only while they can be seen. */

const TICK_MS = 250;
const LEAST_MS = 3000;
/** An unhurried reader, who first has to notice the words. */
const NOTICING_MS = 1500;
const WORD_MS = 330;

/**
 * @param {string} text
 * @param {() => boolean} inSight
 * @param {() => void} then
 * @returns {() => void} stops the clock
 */
export function afterReading(text, inSight, then) {
  let left = Math.max(LEAST_MS, NOTICING_MS + WORD_MS * text.split(" ").length);
  const clock = setInterval(() => {
    if (!document.hidden && inSight()) left -= TICK_MS;
    if (left > 0) return;
    clearInterval(clock);
    then();
  }, TICK_MS);
  return () => clearInterval(clock);
}
