/**
 * While Talk is open, the room is exactly the part of the screen that can be seen. A keyboard on
 * iOS leaves the page its size and slides over it, so only `visualViewport` tells what that is.
 */
import { find } from "../lib/dom.js";

const LOW_PX = 550;
const WIDE_PX = 1240;
const LEAST_KEYBOARD_PX = 60;

const room = find("#room", HTMLElement);
const stage = find(".stage", HTMLElement, room);
const now = find(".now", HTMLElement, room);

/** The most that has been seen at this width while nobody was typing. */
let whole = { width: 0, height: 0 };

/** @param {{open: boolean, typing: boolean}} panel */
export function makeRoom({ open, typing }) {
  // Someone who has pinched to zoom in is looking at a part of the room, which must hold still.
  const { height = innerHeight, scale = 1, offsetTop = 0 } = visualViewport ?? {};
  const seen = Math.round(height * scale);
  const low = open && seen < LOW_PX;
  const sameWidth = innerWidth === whole.width;
  if (!typing) whole = { width: innerWidth, height: Math.max(seen, sameWidth ? whole.height : 0) };
  // Android's Back button puts the keyboard away, and leaves the focus in the box.
  const covered = !sameWidth || seen < whole.height - LEAST_KEYBOARD_PX;
  room.classList.toggle("talking", open);
  room.classList.toggle("squeezed", open && (low || innerWidth < WIDE_PX));
  room.classList.toggle("low", low);
  room.classList.toggle("keyboard-up", low && typing && covered);
  room.style.setProperty("--seen", `${seen}px`);
  room.style.setProperty("--seen-from", `${scale > 1.01 ? 0 : offsetTop}px`);
  if (open) keepTheTurnInSight();
}

/** If even the squeezed table is too tall, the trick gives way, and then the buttons. */
export function keepTheTurnInSight() {
  const aboveTheTurn = now.getBoundingClientRect().top - stage.getBoundingClientRect().top;
  stage.scrollTop += now.offsetHeight ? aboveTheTurn : stage.scrollHeight;
}

/** @param {() => void} listener */
export function onScreenChange(listener) {
  for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, listener);
}
