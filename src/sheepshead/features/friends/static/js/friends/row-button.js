import { make } from "../lib/dom.js";

/**
 * A small button beside a person. Its `label` names them.
 * @type {(text: string, label: string, press: () => void, kind?: string) => HTMLElement}
 */
export function rowButton(text, label, press, kind = "") {
  const made = make(
    "button",
    { type: "button", class: `small ${kind}`, "aria-label": label },
    text,
  );
  made.addEventListener("click", press);
  return made;
}
