/** Keeps the stored game up to date, without being asked. */
import { download, offeredRelease } from "./download.js";
import { unfinishedGame } from "./game-store.js";
import { notedRelease, noteWaiting } from "./pieces.js";
import { putInUse, storedRelease } from "./release-store.js";

/**
 * Downloads a new release beside the stored one, and changes over unless a game is under way. It
 * also mends one that has lost a piece. It never throws: the next call carries on.
 * @returns {Promise<boolean>} whether another release is now in use
 */
export async function replaceRelease() {
  try {
    if (!(await isWanted())) return false;
    const [offered, inUse] = [await offeredRelease(), await storedRelease()];
    if (!(await isWanted())) return false;
    if (offered.id === inUse) {
      // The site may have gone back to this release.
      await noteWaiting(undefined);
      return false;
    }
    await download(offered);
    return await putInUse(offered, async () => {
      if (!(await isWanted())) return false;
      if (!inUse || !(await unfinishedGame())) return true;
      await noteWaiting(offered);
      return false;
    });
  } catch {
    return false;
  }
}

/** Not if it was never downloaded, or has been removed. */
const isWanted = async () => Boolean(await notedRelease());
