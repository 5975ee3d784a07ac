import { onDialogChange } from "../lib/dialogs.js";
import { gestureEndsIn } from "../lib/tap-guard.js";
import { onWake } from "../lib/wake.js";

const PAUSE_MS = 400;
const SLOW_DOUBLE_TAP_MS = 1100;

/**
 * The table's controls rest for a moment after they change, move or are uncovered, since a finger
 * already on its way cannot have meant them. The rest outlasts any run of taps.
 */
export class TapPause {
  over = true;
  /** Whether more has changed than the turn, so that the small buttons rest too. */
  shifted = false;
  #notBefore = 0;
  #onChange;
  #timer = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    onDialogChange(() => this.start(true));
    onWake(() => this.start(true));
    // A phone's height changes whenever its browser's bars slide away.
    let width = innerWidth;
    addEventListener("resize", () => {
      if (innerWidth !== width) this.start(true);
      width = innerWidth;
    });
  }

  /** The next button may take the place of the one just pressed, and a slow finger comes twice. */
  buttonPressed() {
    this.#notBefore = performance.now() + SLOW_DOUBLE_TAP_MS;
  }

  start(shifted = false) {
    this.shifted ||= shifted;
    this.over = false;
    this.#endIn(Math.max(PAUSE_MS, this.#notBefore - performance.now()));
    this.#onChange();
  }

  /** @param {number} milliseconds */
  #endIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (gestureEndsIn() > 0) return this.#endIn(gestureEndsIn());
      this.over = true;
      this.shifted = false;
      this.#onChange();
    }, milliseconds);
  }
}
