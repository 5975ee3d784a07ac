import { notebook } from "../lib/storage.js";

/**
 * Where the hands that the statistics page listed were played, by their reviews' codes.
 * @type {import("../lib/storage.js").Notebook<import("./off-book.js").TableHand>}
 */
export const tablesOfPastHands = notebook("past tables");
