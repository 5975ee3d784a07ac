/** The one live region. Everything that a screen reader is told goes through here. */
import { find, make } from "./dom.js";

const KEPT = 6;

/** @param {string} text */
export function announce(text) {
  const region = find("#announcer", HTMLElement);
  region.append(make("p", {}, text));
  if (region.childElementCount > KEPT) region.firstElementChild?.remove();
}
