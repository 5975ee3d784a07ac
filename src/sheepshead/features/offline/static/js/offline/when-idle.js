/** What any page does once it is idle. A step that has no signal is tried again later. */
import { lastSettings } from "../lib/storage.js";
import { ask } from "../net/api.js";
import { sendSettings, unsentSettings } from "../net/unsent-settings.js";
import { forgetIfErased } from "./forgetting.js";
import { startServiceWorker } from "./site-store.js";

async function catchUp() {
  // The device's table sees to its own settings and its own release.
  if ((await forgetIfErased()) || location.pathname.startsWith("/device")) return;
  if (unsentSettings().length) await sendSettings();
  // Kept pages show the player's own cards and finished lessons.
  const profile = await ask("/api/me", undefined, { tries: 1 });
  if (profile.rules || profile.lessons_done.length) lastSettings.write("profile", profile);
  if (localStorage.getItem("device-release"))
    await (await import("./replace-release.js")).replaceRelease();
}

function tryAll() {
  startServiceWorker().catch(() => {});
  catchUp().catch(() => {});
}

addEventListener("online", tryAll);
tryAll();
