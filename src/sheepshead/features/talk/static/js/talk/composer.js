/** The box that talk is typed in. Its draft lasts through a reload, and a refusal gives it back. */
import { showNotice } from "../lib/banner.js";
import { make } from "../lib/dom.js";
import { conversation } from "./conversation.js";

export const box = make("input", {
  type: "text",
  "aria-label": "Your message",
  placeholder: "Say something",
  autocomplete: "off",
  enterkeyhint: "send",
  dir: "auto",
});
const send = make("button", { class: "button primary" }, "Send");
const onlyPhrases = make("small", {}, "Where strangers may sit, only set phrases can be said.");
export const problem = make("p", { class: "problem", role: "alert", hidden: "" });
export const composer = make("form", { class: "composer" }, box, send, onlyPhrases);

/** @param {string} text */
function complain(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

/** @param {string} draft */
function write(draft) {
  box.value = draft;
  conversation.note({ draft });
}

export function drawComposer() {
  // Until the server has said, the box is there, so that words can wait for a signal.
  const mayType = conversation.heard?.may_type ?? true;
  box.hidden = send.hidden = !mayType;
  onlyPhrases.hidden = mayType;
}

box.addEventListener("input", () => {
  conversation.note({ draft: box.value });
  complain("");
});
composer.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = box.value.trim();
  const [length, most] = [[...text].length, conversation.heard?.max_length ?? Infinity];
  if (length > most) return complain(`A message is at most ${most} characters, not ${length}.`);
  write("");
  if (text) conversation.say(text);
});
conversation.onRefused = ({ text, phrase }, why) => {
  if (!phrase) write(`${text} ${box.value}`.trim());
  const words = `That was not sent. ${why}`;
  if (composer.offsetHeight) complain(words);
  else showNotice(words);
};
