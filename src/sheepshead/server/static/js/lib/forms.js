/** Forms that are sent by script. */
import { messageOf } from "./banner.js";
import { find } from "./dom.js";

/**
 * Sends it once at a time, and shows each refusal in its `.problem`.
 * @param {HTMLFormElement} form
 * @param {(fields: FormData) => Promise<unknown>} send
 */
export function onSubmit(form, send) {
  const problem = find(".problem", HTMLElement, form);
  let busy = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = problem.hidden = true;
    try {
      await send(new FormData(form));
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.hidden = false;
      problem.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  };
}

/** It waits until the Back button returns, so that a form is not sent again meanwhile. @param {string} path */
export function leaveFor(path) {
  location.assign(path);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
