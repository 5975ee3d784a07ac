/** Undoing a block. */
import { announce } from "../lib/announcer.js";
import { messageOf, showNotice } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { find, findAll } from "../lib/dom.js";
import { ask } from "../net/api.js";

const list = find(".blocks", HTMLElement);

/** @param {HTMLElement} row */
async function unblock(row) {
  const name = find("bdi", HTMLElement, row).textContent;
  const question = {
    title: `Unblock ${name}?`,
    words: "You may then be seated together again.",
    no: "Keep the block",
    yes: "Unblock",
  };
  if (!(await confirmed(question))) return;
  const { key } = find("button", HTMLElement, row).dataset;
  await ask(`/api/me/blocks/${key}`, undefined, { method: "DELETE" });
  row.remove();
  list.hidden = !list.childElementCount;
  find("#nobody", HTMLElement).hidden = !list.hidden;
  find("h1", HTMLElement).focus();
  announce(`${name} is no longer blocked.`);
}

for (const row of findAll("li", list)) {
  find("button", HTMLElement, row).onclick = () =>
    unblock(row).catch((error) => showNotice(messageOf(error)));
}
