/** The statistics page: opening records, erasing, and dates in the player's own time. */
/** @import { Imported } from "#api" */

import { messageOf } from "../lib/banner.js";
import { fill, find, findAll, make } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { seatNames } from "../lib/storage.js";
import { forgetEverything } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";
import { ask } from "../net/api.js";

const GRADING_MS = 4000;

const form = find("#import", HTMLFormElement);
const file = find("[name=file]", HTMLInputElement, form);
const text = find("[name=text]", HTMLTextAreaElement, form);
const problem = find(".problem", HTMLElement, form);
const listing = find(".listing", HTMLElement, form);
const erase = find("#erase", HTMLDialogElement);

/** @param {Blob} records */
async function open(records) {
  problem.hidden = listing.hidden = true;
  try {
    // One byte over the limit is enough for the server to name it.
    const sent = records.slice(0, Number(form.dataset.limit) + 1);
    /** @type {Imported[]} */
    const hands = await ask("/api/imports", sent);
    if (hands.length === 1) return location.assign(`/review/${hands[0]?.code}`);
    const links = hands.map(({ code, working }, index) =>
      make("a", { href: `/review/${code}` }, `Hand ${index + 1}: ${working ?? "unfinished"}`),
    );
    fill(listing, ...links.map((link) => make("li", {}, link)));
    listing.hidden = false;
  } catch (error) {
    problem.textContent = messageOf(error);
    problem.hidden = false;
  }
}

file.addEventListener("change", () => file.files?.[0] && open(file.files[0]));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  open((!text.value.trim() && file.files?.[0]) || new Blob([text.value]));
});
find("#ask-to-erase", HTMLElement).addEventListener("click", () => {
  erase.returnValue = "";
  erase.showModal();
});
erase.addEventListener("close", async () => {
  if (erase.returnValue !== "erase") return;
  await ask("/api/me", undefined, { method: "DELETE" });
  forgetEverything();
  location.assign("/");
});
for (const time of findAll("[data-at]")) {
  const at = new Date(Number(time.dataset.at) * 1000);
  time.textContent = at.toLocaleDateString(undefined, { dateStyle: "medium" });
}
for (const link of findAll("[data-names]")) {
  const cards = seatNames.key(link.getAttribute("href") ?? "");
  seatNames.book.write(cards, JSON.parse(link.dataset.names ?? "[]"));
}
keepLooking(GRADING_MS, async () => {
  const progress = find("#progress", HTMLElement);
  if (!progress.querySelector("[data-grading]")) return;
  const reply = await fetch("/statistics/progress");
  if (reply.ok) progress.innerHTML = await reply.text();
});
guardTaps();
