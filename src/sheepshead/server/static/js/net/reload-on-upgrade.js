/** Loads the page afresh when the server has a new version of it. The game is on the server. */
import { traffic } from "./api.js";

const CHECK_MS = 1000;
/** Old and new servers answer by turns while they are being replaced. */
const REST_MS = 60_000;

/** @param {() => string | undefined} tableId the table on screen, if there is one */
export function followUpgrades(tableId) {
  const timer = setInterval(() => {
    const id = tableId();
    const outdated = traffic.build && traffic.build !== document.documentElement.dataset.build;
    const busy = traffic.waiting || document.querySelector("dialog[open], [aria-pressed=true]");
    const rested = Date.now() > (history.state?.upgradedAt ?? 0) + REST_MS;
    if (!id || !outdated || busy || !rested) return;
    clearInterval(timer);
    history.replaceState({ upgradedAt: Date.now() }, "", `/table/${id}`);
    location.reload();
  }, CHECK_MS);
}
