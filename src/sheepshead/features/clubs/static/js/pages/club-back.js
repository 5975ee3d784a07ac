/** Taking a place in a club back, by the link that was made for it. */
import { messageOf } from "../lib/banner.js";
import { find, findAll } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";

const home = `/clubs/${location.pathname.split("/")[2]}`;
const link = { key: location.hash.slice(1) };

async function offerThePlace() {
  const place = await ask(`/api${home}/place`, link);
  if (place.taken) return location.replace(home);
  for (const part of findAll("[data-says]")) part.textContent = place[part.dataset.says ?? ""];
  for (const part of findAll("[data-if]")) part.hidden = !place[part.dataset.if ?? ""];
  const form = find("#take-place", HTMLFormElement);
  onSubmit(form, async () => {
    // The place is given only to someone who already has a cookie.
    await ask("/api/me", {});
    await ask(`/api${home}/take-place`, link);
    location.replace(home);
  });
  form.hidden = false;
}

// A new link to the same club would not load the page again.
addEventListener("hashchange", () => location.reload());
startPage(async () => {
  await offerThePlace().catch((error) => {
    const shut = find("#shut", HTMLElement);
    find(".lead", HTMLElement, shut).textContent = messageOf(error);
    shut.hidden = false;
  });
  pageIsReady();
});
