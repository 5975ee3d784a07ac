/** Home, which is drawn again when what it says may be out of date. */
import { seatInOneTap } from "../friends/find-a-game.js";
import { isSet, thisTab } from "../lib/storage.js";
import { onWake } from "../lib/wake.js";

const FRESH_MS = 10 * 60_000;
const drawnAt = Date.now();

seatInOneTap();
if (isSet("device-game"))
  import("../offline/home-row.js").then((code) => code.listTheDevicesGame());
// Other pages must not offer a way back to a table that has closed.
if (new URLSearchParams(location.search).has("left")) thisTab.write("table", "/");
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
onWake(() => {
  // Saving a passkey can hide the page for a while.
  const isBusy = document.activeElement?.closest("form");
  if (Date.now() - drawnAt > FRESH_MS && navigator.onLine && !isBusy) location.reload();
});
