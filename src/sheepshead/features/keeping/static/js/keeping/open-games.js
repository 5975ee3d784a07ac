/** Opening one's games in this browser, which may already have someone else's. */
/** @import { Meeting, WayIn } from "#api" */
import { thisTab } from "../lib/storage.js";
import { ask, newKey } from "../net/api.js";
import { sendSettings } from "../net/unsent-settings.js";
import { askWhetherToJoin } from "./join-or-switch.js";

const CANCELLED = "You cancelled, so nothing was changed.";

/** It throws the reason if they were not opened. @param {WayIn} wayIn */
export async function openGames(wayIn) {
  // With the tab's one key, a code whose reply was lost can be sent again, even after a reload.
  const key = thisTab.read("code key") ?? newKey();
  thisTab.write("code key", key);
  /** @type {() => Promise<Meeting | null>} */
  const preview = () => ask("/api/me/carry/preview", wayIn, { key });
  let merge = true;
  for (let meeting = await preview(); meeting; ) {
    const choice = await askWhetherToJoin(meeting);
    if (!choice) throw new Error(CANCELLED);
    merge = choice === "join";
    // Another tab may have changed whose browser this is, while the question stood.
    const now = await preview();
    meeting = JSON.stringify(now) === JSON.stringify(meeting) ? null : now;
  }
  if (!merge) {
    // These belong to the player who is leaving.
    await sendSettings().catch(() => {});
    thisTab.write("table", "/");
  }
  await ask("/api/me/carry", { ...wayIn, merge }, { key });
  forgetWhoseDevice();
}

/** Hands played on the device from now on are the new player's. See `offline/owner.js`. */
function forgetWhoseDevice() {
  try {
    if (localStorage.getItem("device-check") === null) return;
    localStorage.setItem("device-owner", "");
    localStorage.setItem("device-check", "0");
  } catch {
    // Storage is blocked, so nothing is played on the device.
  }
}
