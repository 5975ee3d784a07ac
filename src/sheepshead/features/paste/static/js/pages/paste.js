/** Opens the link that is pasted. */
import { find } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { pathIn } from "../paste/find-link.js";

const form = find("#paste", HTMLFormElement);
const box = find("textarea", HTMLTextAreaElement, form);
const problem = find(".problem", HTMLElement, form);
const paste = find("#from-clipboard", HTMLElement);

onSubmit(form, async () => leaveFor(pathIn(box.value, location.host)));

paste.hidden = !navigator.clipboard?.readText;
paste.addEventListener("click", async () => {
  const copied = await navigator.clipboard.readText().catch(() => "");
  problem.hidden = Boolean(copied);
  problem.textContent = "Nothing was pasted. Hold your finger in the box, and choose Paste.";
  if (copied) box.value = copied;
});
