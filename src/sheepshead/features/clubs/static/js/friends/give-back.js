/** Making the link that gives a member of a club their place back. */
import { find, findAll } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { ask } from "../net/api.js";
import { offerLinkAndCode } from "./qr-code.js";

/** @param {HTMLFormElement} form */
export function offerToGiveBack(form) {
  const made = find("#place-link", HTMLElement);
  form.onchange = () => {
    made.hidden = true;
  };
  onSubmit(form, async () => {
    const chosen = find("select", HTMLSelectElement, form).selectedOptions[0];
    if (!chosen) return;
    made.hidden = true;
    const { link } = await ask(`/api${location.pathname}/give-back`, { person: chosen.value });
    for (const name of findAll("bdi", made)) name.textContent = chosen.dataset.name ?? "";
    await offerLinkAndCode(made, link, "Open this on your new phone, to get back into our club.");
    made.hidden = false;
    made.scrollIntoView();
  });
}
