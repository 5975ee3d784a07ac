/** Erasing one's data, on any page that offers it. */
import { find } from "../lib/dom.js";
import { ask } from "../net/api.js";
import { forgetGuest } from "../offline/forgetting.js";

const erase = find("#erase", HTMLDialogElement);

find("#ask-to-erase", HTMLElement).addEventListener("click", async () => {
  const sentences = await ask("/api/clubs/if-erased");
  if (erase.open) return;
  find("#clubs-if-erased", HTMLElement).textContent = sentences.join(" ");
  erase.returnValue = "";
  erase.showModal();
});
erase.addEventListener("close", async () => {
  if (erase.returnValue !== "erase") return;
  await ask("/api/me", undefined, { method: "DELETE" });
  await forgetGuest();
  find("main", HTMLElement).replaceChildren(find("#erased", HTMLTemplateElement).content);
  find("h1", HTMLElement).focus();
  scrollTo(0, 0);
});
