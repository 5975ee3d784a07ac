/** The strip at the top that says when the server is away, or what went wrong. */
import { line } from "./api.js";
import { find } from "./dom.js";

const banner = find("#banner", HTMLElement);

/** @param {string} text */
function show(text) {
  banner.textContent = text;
  banner.hidden = !text;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function showFailure(error) {
  show(`${messageOf(error)} Reload the page to carry on.`);
}

line.addEventListener("lost", () => show("Reconnecting… Your game is saved."));
line.addEventListener("found", () => show(""));
