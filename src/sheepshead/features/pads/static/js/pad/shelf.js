/** JSON under keys of its own in the browser's storage, or in memory where that is refused. */
export class Shelf {
  #storage;
  /** What the browser would not store. It lasts as long as the page. @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {() => Storage} storage it throws where storage is blocked */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = [...this.#unsaved.keys(), ...(this.#ifAllowed(Object.keys) ?? [])];
    return [...new Set(keys)].filter((key) => key.startsWith(prefix));
  }

  /** @param {string} key */
  text(key) {
    return this.#unsaved.get(key) ?? this.#ifAllowed((storage) => storage.getItem(key)) ?? "";
  }

  /** @param {string} key */
  read(key) {
    const text = this.text(key);
    return text ? JSON.parse(text) : undefined;
  }

  /** @type {(key: string, value: unknown) => void} */
  write(key, value) {
    const text = JSON.stringify(value);
    this.#unsaved.set(key, text);
    this.#ifAllowed((storage) => {
      storage.setItem(key, text);
      this.#unsaved.delete(key);
    });
  }

  /** @param {string} key */
  delete(key) {
    this.#unsaved.delete(key);
    this.#ifAllowed((storage) => storage.removeItem(key));
  }

  /** Whether it would outlast the page. @param {string} key */
  isSaved(key) {
    return !this.#unsaved.has(key);
  }

  /** @template Answer @param {(storage: Storage) => Answer} use */
  #ifAllowed(use) {
    try {
      return use(this.#storage());
    } catch {
      // Storage is blocked, or full.
    }
  }
}
