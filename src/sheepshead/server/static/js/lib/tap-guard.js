/**
 * Taps that follow each other closely, in time and place, are one gesture. A tap counts only on a
 * control that was there, uncovered and meaning the same, when its gesture began.
 */
import { endRest, rest } from "./resting-controls.js";

export const TOO_SOON = "That tap came too soon to count.";

const QUICK_MS = 550;
/** After a tap that did something. A slow finger comes again up to 1.1 s later. */
const SLOW_MS = 1200;
/** Whoever goes on tapping slowly after this many means it. */
const MOST_SLOW_TAPS = 2;
const REACH_PX = { finger: 42, mouse: 14 };
/** How finely the page around a gesture is looked at. */
const STEP_PX = 14;
/** A dialog is a control too, as a tap outside it closes it. */
const CONTROLS = "a, button, select, summary, input, dialog";
const LAST_TAP = "last tap";

/**
 * @typedef {{control: Element, meaning: string, x: number, y: number}} Sighting
 *
 * @typedef {{x: number, y: number, reach: number}} Spot
 *
 * @typedef {object} Gesture
 * @property {Spot} spot
 * @property {number} beganAt
 * @property {number} lastAt when the page last heard of it
 * @property {number} touchedAt when that touch was made, which on a slow phone is much earlier
 * @property {number} taps
 * @property {number} slowTapsLeft how many more may come slowly, and still belong to it
 * @property {Sighting[]} seen the controls around it as it began
 * @property {Map<Element, number>} pressedAt which of its taps first pressed each control
 */

/** @type {Gesture | undefined} */
let gesture;
let restTimer = 0;

/** Fires `refused` for each tap that is stopped. */
export const taps = new EventTarget();

export const isDoubleTap = () => (gesture?.taps ?? 0) > 1;

export const gestureBeganAt = () => gesture?.beganAt ?? 0;

/** The milliseconds for which a quick run of taps could still go on. */
export const gestureEndsIn = () => (gesture ? gesture.lastAt + QUICK_MS - performance.now() : 0);

/** The page has turned a tap down, so the next may well be a second try. */
export function tapDidNothing() {
  if (gesture?.taps === 1) gesture.slowTapsLeft = 0;
}

export function guardTaps() {
  const first = { capture: true };
  addEventListener("pointerdown", begin, first);
  addEventListener("pointerup", lift, first);
  addEventListener("mousedown", keepFocus, first);
  addEventListener("click", judge, first);
  addEventListener("scroll", endOnScroll, first);
  addEventListener("wheel", end, { passive: true });
  addEventListener("pageshow", resumeOnReturn);
  resume();
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  return target instanceof Element ? (target.closest("label") ?? target.closest(CONTROLS)) : null;
}

/** `data-turn` marks a part whose controls keep their words from turn to turn. @param {Element} control */
function meaningOf(control) {
  if (control instanceof HTMLDialogElement) return "outside";
  const turn = control.closest("[data-turn]")?.getAttribute("data-turn");
  return `${turn} ${control.getAttribute("aria-label") ?? control.textContent}`;
}

/** @param {Element} control */
const isSwitch = (control) =>
  control.matches("summary, [data-once]") || !!control.querySelector(":scope > [type=checkbox]");

/** @param {Gesture} current */
const gapOf = (current) => (current.slowTapsLeft > 0 ? SLOW_MS : QUICK_MS);

/** @param {PointerEvent} event */
function begin(event) {
  const { clientX: x, clientY: y, pointerType, target, timeStamp } = event;
  const under = sighting(target, x, y);
  if (gesture && continues(gesture, event, under[0])) {
    if (!isSoonAfter(event)) gesture.slowTapsLeft--;
    gesture.taps++;
    return lift(event);
  }
  const spot = { x, y, reach: pointerType === "mouse" ? REACH_PX.mouse : REACH_PX.finger };
  start(spot, timeStamp, [...under, ...lookAround(spot)]);
}

/** @type {(current: Gesture, event: PointerEvent, under?: Sighting) => boolean} */
function continues(current, event, under) {
  const { x, y, reach } = current.spot;
  if (Math.hypot(event.clientX - x, event.clientY - y) > reach) return false;
  if (isSoonAfter(event)) return true;
  if (event.timeStamp - current.touchedAt >= gapOf(current)) return false;
  // A slow tap on a control that has stayed is a new one, but for a switch that it would undo.
  if (!under || !wasThere(under)) return true;
  return isSwitch(under.control) && current.pressedAt.has(under.control);
}

/** @type {(spot: Spot, touchedAt: number, seen: Sighting[], lastAt?: number) => void} */
function start(spot, touchedAt, seen, lastAt = performance.now()) {
  end();
  const times = { beganAt: lastAt, lastAt, touchedAt };
  gesture = { spot, ...times, taps: 1, slowTapsLeft: 0, seen, pressedAt: new Map() };
}

function end() {
  gesture = undefined;
  clearTimeout(restTimer);
  endRest();
}

/** @param {PointerEvent} event */
function lift({ timeStamp }) {
  if (!gesture) return;
  gesture.lastAt = performance.now();
  gesture.touchedAt = timeStamp;
}

/** Whoever scrolls a list between two taps has looked again. @param {Event} event */
function endOnScroll({ target }) {
  const first = gesture?.seen[0]?.control;
  if (first && target instanceof Element && target.contains(first)) end();
}

/** @param {Event} event */
const isSoonAfter = (event) => event.timeStamp - (gesture?.touchedAt ?? -Infinity) < QUICK_MS;

/** @type {(target: EventTarget | null, x: number, y: number) => Sighting[]} */
function sighting(target, x, y) {
  const control = controlAt(target);
  return control ? [{ control, meaning: meaningOf(control), x, y }] : [];
}

/** @param {Spot} spot */
function lookAround({ x, y, reach }) {
  const seen = [];
  for (let left = x - reach; left <= x + reach; left += STEP_PX) {
    for (let top = y - reach; top <= y + reach; top += STEP_PX) {
      seen.push(...sighting(document.elementFromPoint(left, top), left, top));
    }
  }
  return seen;
}

/** @type {(now: Sighting, within?: number) => boolean} */
function wasThere({ control, meaning, x, y }, within = 1.5 * STEP_PX) {
  return (gesture?.seen ?? []).some(
    (then) =>
      then.control === control &&
      then.meaning === meaning &&
      Math.hypot(then.x - x, then.y - y) <= within,
  );
}

/** What a tap landed on. Keys and screen readers click without a gesture. @param {MouseEvent} event */
function tapped(event) {
  const isTap = event.detail > 0 && isSoonAfter(event);
  return isTap ? sighting(event.target, event.clientX, event.clientY)[0] : undefined;
}

/** @param {Sighting} tap */
const isUnmeant = (tap) => !wasThere(tap, isDoubleTap() ? undefined : Infinity);

/** A field takes the focus, and a list opens, before the click. @param {MouseEvent} event */
function keepFocus(event) {
  const tap = tapped(event);
  if (tap && isUnmeant(tap)) event.preventDefault();
}

/**
 * The second half of a double tap must not switch off what the first switched on.
 * @type {(current: Gesture, control: Element, event: MouseEvent) => boolean}
 */
function undoesItself(current, control, event) {
  const pressedAt = current.pressedAt.get(control) ?? current.taps;
  current.pressedAt.set(control, pressedAt);
  // A mouse counts its own double clicks, by its owner's setting.
  const twoClicks = current.spot.reach === REACH_PX.mouse && event.detail === 1;
  return isSwitch(control) && pressedAt < current.taps && !twoClicks;
}

/** @param {MouseEvent} event */
function judge(event) {
  const tap = tapped(event);
  if (!gesture || !tap) return;
  if (isUnmeant(tap) || undoesItself(gesture, tap.control, event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    taps.dispatchEvent(new CustomEvent("refused"));
    return;
  }
  awaitSlowTaps();
  try {
    sessionStorage.setItem(LAST_TAP, JSON.stringify([gesture.spot, Date.now()]));
  } catch {
    // Storage is blocked, so a gesture ends with its page.
  }
}

/** The tap that led to this page may be half of a double tap. */
function resume() {
  try {
    const [spot, at] = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "[]");
    const age = Date.now() - at;
    if (!(age >= 0 && age < SLOW_MS)) return;
    start(spot, performance.now() - age, [], performance.now() - age);
    awaitSlowTaps();
  } catch {
    // As above.
  }
}

/** @param {PageTransitionEvent} event */
const resumeOnReturn = ({ persisted }) => persisted && resume();

/** Meanwhile, what has come under the finger says that it is disabled. */
function awaitSlowTaps() {
  const current = gesture;
  if (!current) return;
  current.slowTapsLeft = MOST_SLOW_TAPS;
  rest(() => lookAround(current.spot).flatMap((now) => (wasThere(now) ? [] : rowOf(now.control))));
  const endWhenOver = () => {
    const left = current.lastAt + gapOf(current) - performance.now();
    clearTimeout(restTimer);
    if (left > 0) restTimer = setTimeout(endWhenOver, Math.min(left, QUICK_MS));
    else endRest();
  };
  endWhenOver();
}

/** A turn's choices are announced together, never a few of them. @param {Element} control */
function rowOf(control) {
  if (control instanceof HTMLDialogElement) return [];
  const within = (control.closest("[data-turn]") ?? control).querySelectorAll(CONTROLS);
  return within.length ? [...within] : [control];
}
