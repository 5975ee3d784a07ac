/** Notices the page coming back: by the Back button, from another tab, or after sleep. */

const TICK_MS = 1000;
/** Some phones sleep without telling the page, but its clock jumps. */
const ASLEEP_MS = 4000;

/** @param {() => void} listener */
export function onWake(listener) {
  let tickedAt = Date.now();
  let due = 0;
  // One return can fire all three.
  const wake = () => {
    tickedAt = Date.now();
    clearTimeout(due);
    due = setTimeout(() => document.hidden || listener());
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  setInterval(() => {
    if (Date.now() - tickedAt > ASLEEP_MS) wake();
    tickedAt = Date.now();
  }, TICK_MS);
}
