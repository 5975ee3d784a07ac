/**
 * Whose hands this browser's are. The server gives each guest a mark, which is kept as
 * "device-owner" and stored with every finished hand. It is empty while the guest is not known.
 */
/** @import { DeviceOwner } from "#api" */
import { ask } from "../net/api.js";
import { forgetIfErased } from "./forgetting.js";
import { changeHands } from "./game-store.js";

/** The cookie can become another guest's with no word to the page, so it asks again this often. */
const CHECK_MS = 60 * 60 * 1000;

/**
 * Two tabs with no cookie would each become a guest, and only one cookie would last.
 * @type {<Result>(work: () => Promise<Result>) => Promise<Result>}
 */
export const oneTabAtATime = async (work) => await navigator.locks.request("device-hands", work);

/** `browser-check.js` asks the same, to load the courier. */
export const isCheckDue = () => Date.now() > Number(localStorage["device-check"]);

/**
 * Asks who the guest is, and gives that guest the hands that were played while nobody was known.
 * It throws with no signal.
 * @param {boolean} enrol makes a guest of someone who is none
 */
export async function noteOwner(enrol) {
  const before = localStorage.getItem("device-owner") || null;
  /** @type {DeviceOwner} */
  const { owner, erased } = await ask(
    "/api/me/device-owner",
    { owner: before, enrol },
    { tries: 1 },
  );
  // A browser that was signed out goes on playing for the same person, who may come back.
  localStorage.setItem("device-owner", owner ?? (erased ? "" : (before ?? "")));
  localStorage.setItem("device-check", String(owner ? Date.now() + CHECK_MS : 0));
  if (owner) await changeHands((hand) => (hand.owner ? null : { ...hand, owner }));
}

/** For someone who downloads the game. If it fails, the next page with a signal asks again. */
export async function claimDevice() {
  try {
    localStorage.setItem("device-check", "0");
    await forgetIfErased();
    await oneTabAtATime(() => noteOwner(true));
  } catch {
    // The download itself says what is wrong.
  }
}
