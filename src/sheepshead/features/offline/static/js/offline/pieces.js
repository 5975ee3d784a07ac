/** The downloaded game in the browser's Cache: pieces by their hash, and a note of the release. */

/**
 * @typedef {{sha256: string, size: number}} Piece
 * @typedef {{id: string, build: string, size: number, files: Record<string, Piece[]>}} Release
 */

export const STORE = "device-runtime";
/** Held alone while one release takes another's place, and shared while one is read. */
export const CHANGING = "device-release";
const NOTE = "/offline/stored";
const WAITING = "/offline/waiting";
const FORMAT = 1;

/** @param {Piece} piece */
export const addressOf = (piece) => `/offline/pieces/${piece.sha256}`;

/** Where the device keeps what it compiled of the game. @param {string} id of a release */
export const bytecodeOf = (id) => `/offline/bytecode/${id}`;

/** Looking creates no store. @param {string} address */
export const stored = (address) => caches.match(address, { cacheName: STORE });

/** Each piece once. @param {Release} release */
export function piecesOf(release) {
  const all = Object.values(release.files).flat();
  return [...new Map(all.map((piece) => [piece.sha256, piece])).values()];
}

export async function storedAddresses() {
  const requests = (await caches.has(STORE)) ? await (await caches.open(STORE)).keys() : [];
  return new Set(requests.map(({ url }) => new URL(url).pathname));
}

/** @param {Release} release */
export async function missingFrom(release) {
  const here = await storedAddresses();
  return piecesOf(release).filter((piece) => !here.has(addressOf(piece)));
}

/** @param {string} address @returns {Promise<Release | undefined>} */
async function readNote(address) {
  const note = await (await stored(address))?.json();
  return note?.format === FORMAT ? note.releases[0] : undefined;
}

/** @param {Release} release */
const noteOf = (release) => new Response(JSON.stringify({ format: FORMAT, releases: [release] }));

/** The one in use. The service worker reads the note too. */
export const notedRelease = () => readNote(NOTE);

/** One that was downloaded during a game. */
export const waitingRelease = () => readNote(WAITING);

/** @param {Release | undefined} release */
export async function noteWaiting(release) {
  const store = await caches.open(STORE);
  await (release ? store.put(WAITING, noteOf(release)) : store.delete(WAITING));
}

/** Notes that this one is in use, and then deletes all that is not its own. @param {Release} release */
export async function keepOnly(release) {
  const store = await caches.open(STORE);
  await store.put(NOTE, noteOf(release));
  const needed = new Set([NOTE, bytecodeOf(release.id), ...piecesOf(release).map(addressOf)]);
  for (const address of await storedAddresses()) {
    if (!needed.has(address)) await store.delete(address);
  }
}
