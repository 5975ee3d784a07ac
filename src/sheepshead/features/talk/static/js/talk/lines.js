/** How a line of talk is drawn. Its words are only ever text. */
/** @import { SpokenLine, TableView } from "#api" */
import { picture } from "../lib/cards.js";
import { make } from "../lib/dom.js";
import { shortName } from "../table/wording.js";

/** @param {SpokenLine} line */
export const speakerOf = (line) => (line.you ? "You" : shortName(line.name));

/** @type {(view: TableView, line: SpokenLine) => Element} */
export function faceFor(view, { face, person }) {
  if (face) return make("img", { class: "likeness", src: `/static/faces/${face}.svg`, alt: "" });
  const seat = view.friends?.people.find(({ key }) => key === person)?.seat;
  return picture(`face-${seat ?? 0}`, "likeness", "0 0 64 64");
}

/** @type {(speaker: string, text: string) => HTMLElement} */
export function wordsOf(speaker, text) {
  const name = make("b", {}, make("bdi", {}, speaker), ": ");
  return make("span", { class: "words" }, name, make("bdi", {}, text));
}

/** @type {(view: TableView, line: SpokenLine) => HTMLElement} */
export function bubbleFor(view, line) {
  const words = wordsOf(speakerOf(line), line.text);
  return make("p", { class: "bubble" }, faceFor(view, line), words);
}

/** Whether all its words can be seen. @param {HTMLElement} bubble */
export function isWhole({ lastElementChild: words }) {
  return Boolean(words?.clientHeight && words.scrollHeight <= words.clientHeight + 2);
}
