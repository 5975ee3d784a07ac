/** The night whose page this is. */
import { find } from "../lib/dom.js";
import { ask } from "../net/api.js";

export const nightPath = `/api${location.pathname}`;

/** What the page last heard of it. */
export const shown = () => find("#night", HTMLElement).dataset;

/** @type {(route: string, body?: object) => Promise<any>} */
export const tell = (route, body = {}) => ask(`${nightPath}/${route}`, body);

/** Brings the next step into sight. */
export function showTheStep() {
  find("#step", HTMLElement).focus({ preventScroll: true });
  scrollTo(0, 0);
}
