/** Which release of the game this browser has. */
import { CHANGING, keepOnly, missingFrom, notedRelease, STORE, waitingRelease } from "./pieces.js";
import { hasSite, keepSite } from "./site-store.js";

/** Set while there is a game here, so that other pages can tell without loading this. */
const FLAG = "device-release";

/** Its id. There is none unless every piece is here. */
export async function storedRelease() {
  const release = "caches" in globalThis ? await notedRelease() : undefined;
  if (!release || (await missingFrom(release)).length) return undefined;
  flag(release.id);
  return release.id;
}

/** That release, if it is the stored one. @param {string} id */
export const releaseNamed = async (id) =>
  id === (await storedRelease()) ? notedRelease() : undefined;

/**
 * Makes a downloaded release the one that is played, in one write, once its pages are kept too.
 * @param {import("./pieces.js").Release} release
 * @param {() => Promise<boolean>} allowed asked at the last moment
 * @returns {Promise<boolean>} whether it was allowed
 */
export async function putInUse(release, allowed) {
  await keepSite(release.build);
  return navigator.locks.request(CHANGING, async () => {
    if (!(await allowed())) return false;
    if ((await missingFrom(release)).length) throw new Error("Part of the download has gone.");
    await keepOnly(release);
    flag(release.id);
    return true;
  });
}

/**
 * Changes over to the release that waits, if all of it is still here. It needs no signal.
 * @param {() => Promise<boolean>} allowed asked at the last moment
 */
export async function takeWaitingRelease(allowed) {
  if (!(await waitingRelease())) return;
  await navigator.locks.request(CHANGING, async () => {
    const release = await waitingRelease();
    if (!release || (await missingFrom(release)).length || !(await hasSite(release.build))) return;
    if (!(await allowed())) return;
    await keepOnly(release);
    flag(release.id);
  });
}

/** Games and finished hands stay. */
export function removeRelease() {
  return navigator.locks.request(CHANGING, async () => {
    flag(undefined);
    await caches.delete(STORE);
  });
}

/** @param {string | undefined} id */
function flag(id) {
  try {
    if (id) localStorage.setItem(FLAG, id);
    else localStorage.removeItem(FLAG);
  } catch {
    // Storage is blocked or full. The game still plays, but other pages do not offer it.
  }
}
