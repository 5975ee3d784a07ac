/** Sends the hands that were finished on this device. One is forgotten only once the server has it. */
/** @import { Receipt } from "#api" */
/** @import { WaitingHand } from "./game-store.js" */
import { ask, Refused } from "../net/api.js";
import { forgetIfErased } from "./forgetting.js";
import { changeHands, forgetHands, noteWhetherHandsWait, waitingHands } from "./game-store.js";
import { isCheckDue, noteOwner, oneTabAtATime } from "./owner.js";

const HANDS_AT_ONCE = 10;

/**
 * @typedef {object} Sending
 * @property {boolean} cutOff so it is worth trying again
 * @property {number} erased hands that were dropped, as their player has been erased
 */

/** It never throws, and shows nothing. @returns {Promise<Sending>} */
export async function sendHands() {
  const sending = { cutOff: false, erased: 0 };
  try {
    await oneTabAtATime(() => sendAll(sending));
  } catch {
    sending.cutOff = true;
  }
  return sending;
}

/** @param {Sending} sending */
async function sendAll(sending) {
  await noteWhetherHandsWait();
  const ownerless = (await waitingHands()).some((hand) => !hand.owner);
  if (ownerless && (await forgetIfErased())) return;
  if (ownerless || isCheckDue() || !localStorage["device-owner"]) await noteOwner(ownerless);
  const hands = inOrderOfPlay(await waitingHands()).filter((hand) => !hand.refused);
  for (const owner of new Set(hands.map((hand) => hand.owner))) {
    const own = hands.filter((hand) => owner && hand.owner === owner);
    while (own.length && (await sendSome(own.splice(0, HANDS_AT_ONCE), sending)));
  }
  await noteWhetherHandsWait();
}

/** By number within a game, since the clock may have been set back. @param {WaitingHand[]} hands */
function inOrderOfPlay(hands) {
  const games = new Map(hands.map(({ upload }, place) => [upload.id, place]));
  const placeOf = (/** @type {WaitingHand} */ { upload }) => games.get(upload.id) ?? 0;
  return hands.sort((a, b) => placeOf(a) - placeOf(b) || a.upload.number - b.upload.number);
}

/**
 * Gives false if their player's hands must wait, as the browser is now someone else's.
 * @type {(hands: WaitingHand[], sending: Sending) => Promise<boolean>}
 */
async function sendSome(hands, sending) {
  const receipts = await receiptsFor(hands);
  const keysOf = (/** @type {(Receipt["outcome"] | undefined)[]} */ ...outcomes) =>
    hands.filter((_, place) => outcomes.includes(receipts[place]?.outcome)).map(({ key }) => key);
  await forgetHands(keysOf("counted", "repeat", "erased"));
  if (keysOf("erased").length) {
    sending.erased += keysOf("erased").length;
    await noteOwner(false);
  }
  for (const [place, { key }] of hands.entries()) {
    const receipt = receipts[place];
    if (receipt?.outcome !== "refused") continue;
    const refused = receipt.detail ?? "The site gave no reason.";
    await changeHands((hand) => ({ ...hand, refused }), key);
  }
  return !keysOf("not-yours").length;
}

/** One hand can spoil a whole request, so then each goes alone. @type {(hands: WaitingHand[]) => Promise<Receipt[]>} */
async function receiptsFor(hands) {
  const body = { owner: hands[0]?.owner, hands: hands.map(({ upload }) => upload) };
  try {
    return await ask("/api/me/device-hands", body, { tries: 1 });
  } catch (error) {
    if (!(error instanceof Refused && ["malformed", "too-large"].includes(error.code))) throw error;
    if (hands.length === 1) return [{ outcome: "refused", detail: error.message }];
    const receipts = [];
    for (const hand of hands) receipts.push(...(await receiptsFor([hand])));
    return receipts;
  }
}
