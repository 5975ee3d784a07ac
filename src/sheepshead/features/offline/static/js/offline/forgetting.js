/** Leaves nothing in this browser of a guest who was erased. The kept site names nobody. */
import { forgetEverything } from "../lib/storage.js";
import { ask } from "../net/api.js";
import { forgetGames } from "./game-store.js";

const ERASED = "/api/me/erased";
const ONCE = { tries: 1, ofServer: true };

/** The download stays, as it is nobody's data. */
export async function forgetGuest() {
  const downloaded = noteOfTheDownload();
  forgetEverything();
  if (downloaded) {
    localStorage.setItem("device-release", downloaded);
    // So that the next guest's hands get that guest's mark.
    localStorage.setItem("device-check", "0");
  }
  // A browser that refuses the database has nothing in it.
  await forgetGames().catch(() => {});
}

function noteOfTheDownload() {
  try {
    return localStorage.getItem("device-release");
  } catch {
    return null;
  }
}

/** Says whether this browser's guest was erased from another. It throws when there is no signal. */
export async function forgetIfErased() {
  if (!(await ask(ERASED, undefined, ONCE)).erased) return false;
  await forgetGuest();
  // The cookie goes last, so a page that is closed half way leaves the next one to finish.
  await ask(ERASED, undefined, { ...ONCE, method: "DELETE" });
  // A kept page may be showing the game or the pad that has just gone.
  if ("kept" in document.documentElement.dataset) location.reload();
  return true;
}
