/**
 * Keeps a page that the server draws up to date. Its `data-live` parts are changed in place, so
 * that a button stays under the finger, the focus stays, and a chosen name stays chosen.
 */
import { find, findAll } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { onWake } from "../lib/wake.js";
import { showLocalTimes } from "./local-time.js";

const PATIENCE_MS = 8000;
const LOOK_MS = 4000;
/** The phones in a hall share about this many looks in each `LOOK_MS`. */
const LOOKS = 40;
/** What the reader or another script sets. */
const NOT_THE_SERVERS = ["open", "aria-disabled", "style", "data-page"];

/** Fires `change` once the parts are up to date. */
export const parts = new EventTarget();
let asked = 0;
let last = { stamp: "", text: "" };

/** @param {Document} page */
const layoutOf = (page) => page.querySelector("[data-layout]")?.getAttribute("data-layout");

/** It never fails: with no signal, the page says that it may be behind. */
export async function refresh() {
  const turn = ++asked;
  const page = await fetchAgain().catch(() => null);
  // An answer to an earlier question may be from before what was just done.
  if (turn !== asked) return;
  find("#no-signal", HTMLElement).hidden = page !== null;
  if (!page) return;
  if (layoutOf(page) !== layoutOf(document)) return location.reload();
  showLocalTimes(page);
  for (const part of findAll("[data-live]", page)) {
    const shown = document.getElementById(part.id);
    if (shown) patch(shown, part);
  }
  parts.dispatchEvent(new Event("change"));
}

/** @param {() => number} crowd how many other phones may be looking too */
export function keepFresh(crowd) {
  let skipped = 0;
  keepLooking(LOOK_MS, async () => {
    if (++skipped * LOOKS < crowd()) return;
    skipped = 0;
    await refresh();
  });
  onWake(() => crowd() > LOOKS && refresh());
}

async function fetchAgain() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  let { stamp, text } = last;
  const headers = { "if-none-match": stamp };
  const reply = await fetch(location.href, { headers, signal: patience.signal });
  if (reply.status !== 304) {
    if (!reply.ok && reply.status !== 404) return null;
    text = await reply.text();
    last = { stamp: reply.headers.get("etag") ?? "", text };
  }
  return new DOMParser().parseFromString(text, "text/html");
}

/** @type {(shown: ChildNode, wanted: ChildNode) => void} */
function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (
    !(shown instanceof Element && wanted instanceof Element && shown.tagName === wanted.tagName)
  ) {
    shown.replaceWith(wanted);
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (NOT_THE_SERVERS.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  const chosen = shown instanceof HTMLSelectElement ? shown.value : "";
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  fresh.forEach((child, index) => {
    if (old[index]) patch(old[index], child);
    else shown.append(child);
  });
  for (const extra of old.slice(fresh.length)) extra.remove();
  if (shown instanceof HTMLSelectElement) shown.value = chosen;
}
