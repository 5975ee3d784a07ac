/** Offers the server's game that the player left for this one, whenever the server answers. */
import { findAll } from "../lib/dom.js";
import { wayBack } from "../lib/storage.js";
import { ask, Refused } from "../net/api.js";

const LOOK_EVERY_MS = 10_000;

export function offerTheOtherGame() {
  addEventListener("online", look);
  setInterval(look, LOOK_EVERY_MS);
  look();
}

async function look() {
  const id = wayBack.read("device");
  const waits = Boolean(id) && (await isWaiting(id));
  for (const link of findAll(".other-game")) {
    link.setAttribute("href", `/table/${id}`);
    link.hidden = !waits;
  }
}

/** @param {string | undefined} id */
async function isWaiting(id) {
  try {
    const view = await ask(`/api/tables/${id}`, undefined, { tries: 1, ofServer: true });
    if (!view.winners.length && !view.discarded) return true;
  } catch (error) {
    if (!(error instanceof Refused)) return false;
  }
  wayBack.write("device", "");
  return false;
}
