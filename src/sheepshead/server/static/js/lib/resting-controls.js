/** Holds `aria-disabled` on controls for a while, whatever their own scripts set meanwhile. */

const DISABLED = "aria-disabled";

/** Each one, with the value that its own script last gave it. @type {Map<Element, string | null>} */
const resting = new Map();
const observer = new MutationObserver(mark);
/** @type {() => Element[]} */
let wanted = () => [];

/** @param {() => Element[]} controls asked again whenever the page changes */
export function rest(controls) {
  wanted = controls;
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  mark(observer.takeRecords());
}

export function endRest() {
  noteOwnValues(observer.takeRecords());
  observer.disconnect();
  for (const [control, own] of resting) {
    if (own === null) control.removeAttribute(DISABLED);
    else control.setAttribute(DISABLED, own);
  }
  resting.clear();
}

/** @param {MutationRecord[]} changes */
function mark(changes) {
  noteOwnValues(changes);
  for (const control of wanted()) {
    if (!resting.has(control)) resting.set(control, control.getAttribute(DISABLED));
  }
  for (const control of resting.keys()) control.setAttribute(DISABLED, "true");
  observer.takeRecords();
}

/** @param {MutationRecord[]} changes */
function noteOwnValues(changes) {
  for (const { target, attributeName } of changes) {
    if (attributeName === DISABLED && target instanceof Element && resting.has(target)) {
      resting.set(target, target.getAttribute(DISABLED));
    }
  }
}
