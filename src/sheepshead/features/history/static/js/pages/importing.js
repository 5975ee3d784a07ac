/** Opening hands from a file, or from pasted records or review links. */
/** @import { Imported } from "#api" */

import { messageOf } from "../lib/banner.js";
import { fill, find, make } from "../lib/dom.js";
import { ask } from "../net/api.js";

/** Well inside the server's limits, and quick to send on a weak signal. */
const RECORDS_AT_ONCE = 200;
const MOST_BYTES_TO_READ = 200 * 1024 * 1024;

/** @param {HTMLFormElement} form */
export function openHandsFrom(form) {
  const file = find("[name=file]", HTMLInputElement, form);
  const text = find("[name=text]", HTMLTextAreaElement, form);
  const problem = find(".problem", HTMLElement, form);
  const listing = find(".listing", HTMLElement, form);
  let latest = 0;

  /** @param {Blob} source */
  async function open(source) {
    const attempt = ++latest;
    problem.hidden = listing.hidden = true;
    fill(listing);
    try {
      for (const part of await inParts(source, Number(form.dataset.limit))) {
        /** @type {Imported[]} */
        const hands = await ask("/api/imports", part);
        if (attempt !== latest) return;
        const [only] = hands.length === 1 && listing.hidden ? hands : [];
        if (only) return location.assign(addressOf(only));
        for (const hand of hands) listing.append(row(hand, listing.childElementCount + 1));
        listing.hidden = false;
      }
    } catch (error) {
      if (attempt !== latest) return;
      // The server counts from the start of the part that it was sent.
      problem.textContent = messageOf(error).replace(
        /^Record (\d+)/,
        (_, number) => `Record ${listing.childElementCount + Number(number)}`,
      );
      problem.hidden = false;
    }
  }

  file.addEventListener("change", () => file.files?.[0] && open(file.files[0]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    open((!text.value.trim() && file.files?.[0]) || new Blob([text.value]));
  });
}

/** @param {Imported} hand */
const addressOf = ({ code, moment }) => `/review/${code}${moment ? `#${moment}` : ""}`;

/** @type {(hand: Imported, number: number) => HTMLElement} */
function row(hand, number) {
  const words = `Hand ${number}: ${hand.working ?? "unfinished"}`;
  return make("li", {}, make("a", { href: addressOf(hand) }, words));
}

/**
 * A regular's own downloads outgrow one request, so their records go a few at a time.
 * @type {(source: Blob, limit: number) => Promise<Blob[]>}
 */
async function inParts(source, limit) {
  const records = source.size <= MOST_BYTES_TO_READ ? recordsIn(await source.text()) : [];
  const fits = source.size <= limit && records.length <= RECORDS_AT_ONCE;
  // One byte over the limit is enough for the server to name it.
  if (fits || !records.length) return [source.slice(0, limit + 1)];
  const parts = [];
  for (let first = 0; first < records.length; first += RECORDS_AT_ONCE) {
    parts.push(new Blob([JSON.stringify(records.slice(first, first + RECORDS_AT_ONCE))]));
  }
  return parts;
}

/** Those of "Download my hands" or "Download my data". @type {(text: string) => unknown[]} */
function recordsIn(text) {
  try {
    const saved = JSON.parse(text);
    const records = Array.isArray(saved) ? saved : saved.records;
    return Array.isArray(records) ? records : [];
  } catch {
    return [];
  }
}
