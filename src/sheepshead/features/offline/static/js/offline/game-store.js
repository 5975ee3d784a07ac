/**
 * The game on this device, in IndexedDB: its log, its last view, and the finished hands that wait
 * for the server. A write is on the disk before it is answered, and the store settles every race.
 */
/** @import { Event, TableView } from "#api" */

/**
 * @typedef {[version: number, kind: string, payload: unknown, actor: string | null, at: number]} Row
 * @typedef {{id: string, number: number, record: object}} FinishedHand with more, for the server
 * @typedef {{id: string, rows: Row[], events: Event[], finished: FinishedHand[]}} Change
 *
 * @typedef {object} WaitingHand
 * @property {string} key
 * @property {number} at
 * @property {FinishedHand} upload
 * @property {string | null} owner see `owner.js`
 * @property {string | undefined} [refused] why the server would not count it
 *
 * @typedef {object} StoredGame
 * @property {string} id
 * @property {string} release the one that it began on
 * @property {TableView} view after the last row, so that the table is drawn before Python starts
 * @property {boolean} botToMove
 */

const NAME = "device-games";
const VERSION = 1;
const CURRENT = "current";

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("game");
    opening.result.createObjectStore("rows");
    opening.result.createObjectStore("finished", { keyPath: "key" }).createIndex("at", "at");
  };
  return resultOf(opening);
}

/**
 * Gives the work's result once it is committed. Each transaction has a connection of its own, as
 * Safari drops those of a page that was put aside.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Record<"game" | "rows" | "finished", IDBObjectStore>) => Result} work
 * @returns {Promise<Awaited<Result>>}
 */
async function atomically(mode, work) {
  const database = await open();
  const names = ["game", "rows", "finished"];
  const transaction = database.transaction(names, mode, { durability: "strict" });
  database.close();
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = async () => {
    try {
      return await work({
        game: transaction.objectStore("game"),
        rows: transaction.objectStore("rows"),
        finished: transaction.objectStore("finished"),
      });
    } catch (error) {
      // Half a move must not be committed.
      if (!transaction.error) transaction.abort();
      throw error;
    }
  };
  const [result] = await Promise.all([working(), committed]);
  return result;
}

/** Lets other pages know, without opening the database. @type {(name: string, up: boolean) => void} */
function flag(name, up) {
  try {
    if (up) localStorage.setItem(name, "1");
    else localStorage.removeItem(name);
  } catch {
    // It is only a hint, and the next move sets it again.
  }
}

/** @returns {Promise<StoredGame | undefined>} */
export const storedGame = () => atomically("readonly", ({ game }) => resultOf(game.get(CURRENT)));

export async function unfinishedGame() {
  const game = await storedGame();
  return game?.view.winners.length ? undefined : game;
}

/** The game and its whole log, as they were at one moment. @returns {Promise<[StoredGame | undefined, Row[]]>} */
export const gameWithLog = () =>
  atomically("readonly", ({ game, rows }) =>
    Promise.all([resultOf(game.get(CURRENT)), resultOf(rows.getAll())]),
  );

/** @type {(one?: StoredGame, other?: StoredGame) => boolean} */
export const isSame = (one, other) =>
  one?.id === other?.id && one?.view.version === other?.view.version;

/**
 * Stores a change, and says whether it did: it does not if another tab has written since `before`.
 * A new game takes the place of the old one, whose finished hands still wait.
 * @type {(before: StoredGame | undefined, after: StoredGame, change: Change) => Promise<boolean>}
 */
export async function storeChange(before, after, change) {
  const owner = localStorage.getItem("device-owner") || null;
  const stored = await atomically("readwrite", async ({ game, rows, finished }) => {
    if (!isSame(await resultOf(game.get(CURRENT)), before)) return false;
    if (after.id !== before?.id) rows.clear();
    for (const row of change.rows) rows.add(row, row[0]);
    for (const hand of change.finished) {
      finished.put({ key: `${hand.id} ${hand.number}`, at: Date.now(), upload: hand, owner });
    }
    game.put(after, CURRENT);
    return true;
  });
  if (stored) flag("device-game", !after.view.winners.length);
  if (stored && change.finished.length) flag("device-hands", true);
  return stored;
}

/** Oldest first. @type {(most?: number) => Promise<WaitingHand[]>} */
export const waitingHands = (most) =>
  atomically("readonly", ({ finished }) => resultOf(finished.index("at").getAll(null, most)));

/** @param {string[]} keys */
export const forgetHands = (keys) =>
  atomically("readwrite", ({ finished }) => {
    for (const key of keys) finished.delete(key);
  });

/**
 * Replaces each waiting hand, or the one with that key, unless `change` gives null for it.
 * @type {(change: (hand: WaitingHand) => WaitingHand | null, key?: string) => Promise<void>}
 */
export const changeHands = (change, key) =>
  atomically("readwrite", async ({ finished }) => {
    for (const changed of (await resultOf(finished.getAll(key))).map(change)) {
      if (changed) finished.put(changed);
    }
  });

/** The flag is lowered within the transaction, so a hand that is stored next raises it again. */
export const noteWhetherHandsWait = () =>
  atomically("readonly", async ({ finished }) =>
    flag("device-hands", (await resultOf(finished.count())) > 0),
  );

/** For a guest who has been erased. */
export async function forgetGames() {
  await atomically("readwrite", (stores) => {
    for (const store of Object.values(stores)) store.clear();
  });
  flag("device-game", false);
  flag("device-hands", false);
}
