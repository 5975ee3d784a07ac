/** The kept list of lessons is the same for everyone, so the browser marks those that are done. */
import { lessonsDone } from "../learn/known-profile.js";
import { find, findAll, make } from "../lib/dom.js";

const done = lessonsDone().map((id) => `/learn/${id}`);
const links = findAll("ol.listing a");
const isDone = (/** @type {HTMLElement} */ link) => done.includes(link.getAttribute("href") ?? "");

for (const link of links.filter(isDone)) link.append(" ", make("span", { class: "mark" }, "Done"));
if (links.some(isDone)) {
  const following = links.find((link) => !isDone(link))?.getAttribute("href");
  const way = { href: following ?? "", textContent: "Next lesson", hidden: !following };
  Object.assign(find(".button.big", HTMLElement), way);
}
