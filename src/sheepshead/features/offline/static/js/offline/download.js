/** Fetches a release's pieces into the store. What is there already is never fetched again. */
import { addressOf, missingFrom, STORE, stored } from "./pieces.js";

/** @import { Piece, Release } from "./pieces.js" */

const AT_ONCE = 3;
/** A weak signal can leave a request open for good. */
const SILENCE_MS = 30_000;

export class DownloadFailed extends Error {
  /** @param {"no-signal" | "gone" | "damaged"} reason `gone` if the server no longer has it */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/** @param {AbortSignal} [signal] @returns {Promise<Release>} */
export async function offeredRelease(signal) {
  const list = await (await fetched("/offline/release", signal)).text();
  try {
    return JSON.parse(list);
  } catch {
    // A public network has answered with its own page.
    throw new DownloadFailed("no-signal");
  }
}

/**
 * @param {Release} release
 * @param {(bytes: number) => void} onProgress told how much of `release.size` is here
 * @param {AbortSignal} [signal]
 */
export async function download(release, onProgress = () => {}, signal = undefined) {
  const [store, missing] = [await caches.open(STORE), await missingFrom(release)];
  let here = missing.reduce((bytes, piece) => bytes - piece.size, release.size);
  onProgress(here);
  const fetchSome = async () => {
    for (let piece = missing.shift(); piece; piece = missing.shift()) {
      await fetchOnce(piece, store, signal);
      here += piece.size;
      onProgress(here);
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchSome));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}

/** Tabs take turns at a piece. @param {Piece} piece @param {Cache} store @param {AbortSignal} [signal] */
function fetchOnce(piece, store, signal) {
  const address = addressOf(piece);
  return navigator.locks.request(address, { signal }, async () => {
    if (await stored(address)) return;
    const bytes = await (await fetched(address, signal)).arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const found = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (found !== piece.sha256) throw new DownloadFailed("damaged");
    await store.put(address, new Response(bytes));
  });
}

/** The whole reply, however slowly it comes. @param {string} address @param {AbortSignal} [signal] */
async function fetched(address, signal) {
  const stop = new AbortController();
  const giveUp = () => stop.abort();
  let timer = setTimeout(giveUp, SILENCE_MS);
  signal?.addEventListener("abort", giveUp);
  try {
    const reply = await fetch(address, { signal: stop.signal });
    if (reply.status === 404) throw new DownloadFailed("gone");
    if (!reply.ok || !reply.body) throw new DownloadFailed("no-signal");
    const reader = reply.body.getReader();
    /** @type {BlobPart[]} */
    const parts = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
    }
    return new Blob(parts);
  } catch (error) {
    throw error instanceof DownloadFailed ? error : new DownloadFailed("no-signal");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}
