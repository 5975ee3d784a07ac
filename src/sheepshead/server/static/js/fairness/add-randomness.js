/** Adds this browser's randomness to the next deal. */
/** @import { TableView } from "#api" */
/** @import { EventFeed } from "../net/event-feed.js" */

import { api, Refused } from "../net/api.js";
import { promised } from "./check-deal.js";

/** @type {(view: TableView, feed?: Pick<EventFeed, "shuffle">) => Promise<void>} */
export async function addRandomness({ id, number, next_deal_hash: hash }, feed) {
  const key = `${id} ${number + 1}`;
  if (!hash || promised.read(key)?.randomness) return;
  // The first hash that was seen is the one that the server is held to.
  const first = promised.read(key) ?? { hash };
  promised.write(key, first);
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const randomness = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const taken =
      (await feed?.shuffle(hash, randomness)) || (await api.shuffle(id, hash, randomness)).taken;
    if (taken) promised.write(key, { ...first, randomness });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
}
