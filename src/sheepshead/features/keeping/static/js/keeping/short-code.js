/** Showing a short code, and typing one. */
import { announce } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { onWake } from "../lib/wake.js";
import { ask } from "../net/api.js";

const GOOD_FOR_MS = 10 * 60 * 1000;
const LOOK_EVERY_MS = 5000;

/**
 * Gives a function that shows a new code, until it has run out.
 * @param {HTMLElement} place
 * @param {() => void} onRunningOut
 */
export function codeShownAt(place, onRunningOut) {
  const [output, copy] = [find("output", HTMLElement, place), find("button", HTMLElement, place)];
  let goodUntil = 0;
  const look = () => {
    if (place.hidden || Date.now() < goodUntil) return;
    place.hidden = true;
    onRunningOut();
  };
  setInterval(look, LOOK_EVERY_MS);
  onWake(look);
  find(".address", HTMLElement, place).textContent = `${location.host}/keep`;
  copy.hidden = !navigator.clipboard;
  copy.onclick = () =>
    navigator.clipboard.writeText(output.textContent ?? "").then(
      () => {
        copy.textContent = "Copied";
      },
      () => announce("It could not be copied. Type it instead."),
    );
  return async () => {
    const asked = Date.now();
    const { code } = await ask("/api/me/code", {});
    goodUntil = asked + GOOD_FOR_MS;
    place.hidden = false;
    output.textContent = code;
    copy.textContent = "Copy the code";
    place.scrollIntoView({ block: "nearest" });
  };
}
