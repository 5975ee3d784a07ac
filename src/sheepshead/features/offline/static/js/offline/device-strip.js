/** The strip that says that the game is on this device, and how that is going. */
/** @import { DeviceGame, State } from "./device-game.js" */
import { find } from "../lib/dom.js";

/** @type {Record<State, string>} */
const WORDS = {
  starting: "Getting ready…",
  ready: "",
  restarting: "It stopped. Starting again…",
  full: "There is no room to save. Free some space, and play will go on.",
  unsaved: "It cannot save just now. Trying again…",
  broken: "It has stopped.",
};

/** @param {DeviceGame} game */
export function showState(game) {
  const strip = find("#on-device", HTMLElement);
  const draw = () => {
    strip.dataset.state = game.state;
    find("[role=status]", HTMLElement, strip).textContent = WORDS[game.state];
  };
  game.addEventListener("state", draw);
  draw();
  strip.hidden = false;
}
