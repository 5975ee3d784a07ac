/** Small notes that outlast a reload, where the browser allows it. */

const MOST_NOTES = 40;

/**
 * @template Note
 * @typedef {{read: (key: string) => Note | undefined, write: (key: string, note: Note) => void}} Notebook
 */

/** @type {(name: string, storage?: () => Storage) => Notebook<any>} */
export function notebook(name, storage = () => localStorage) {
  /** @type {[string, unknown][]} */
  let notes = [];
  let saved = true;
  const latest = () => {
    try {
      // Once they are saved, finding none means that another tab has erased them.
      if (saved) notes = JSON.parse(storage().getItem(name) ?? "[]");
    } catch {
      // Storage is blocked, so the notes last as long as the page.
    }
    return notes;
  };
  return {
    read: (key) => new Map(latest()).get(key),
    write(key, note) {
      notes = [...new Map(latest()).set(key, note)].slice(-MOST_NOTES);
      try {
        storage().setItem(name, JSON.stringify(notes));
        saved = true;
      } catch {
        saved = false;
      }
    },
  };
}

/** For a guest who has been erased. */
export function forgetEverything() {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

/** Who sat where, by the cards of a review's link. The link itself names nobody. */
export const seatNames = {
  /** @type {Notebook<string[]>} */
  book: notebook("names"),
  /** @param {string} code */
  key: (code) => code.split("-")[3] ?? "",
};

/** Where a review or a practice table was opened from, by its cards or its id. @type {Notebook<string>} */
export const wayBack = notebook("way back");

/** What only its table knew of a hand, by its review's code. @type {Notebook<{id: string, number: number, assisted: boolean}>} */
export const playedHere = notebook("played here");

/** As the server last gave them. @type {Notebook<import("#api").Profile>} */
export const lastSettings = notebook("settings");

/** @param {string} flag */
export function isSet(flag) {
  try {
    return flag in localStorage;
  } catch {
    return false;
  }
}

/** What this tab alone remembers. @type {Notebook<string>} */
export const thisTab = notebook("tab", () => sessionStorage);
