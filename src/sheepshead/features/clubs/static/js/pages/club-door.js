/** Joining a club by its invitation. */
import { isTheNamesake } from "../friends/namesake.js";
import { messageOf } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";

const path = `/api${location.pathname}`;
const invite = location.hash.slice(1);

async function offerToJoin() {
  const form = find("#join-club", HTMLFormElement);
  find("h1", HTMLElement, form).textContent = (await ask(`${path}/invitation`, { invite })).name;
  onSubmit(form, async (fields) => {
    const who = { invite, name: String(fields.get("name")) };
    const same = await isTheNamesake(who, {
      title: "Is that you?",
      ifSo: "If that is you, the score is yours.",
      no: "No, I’m someone else",
      yes: "Yes, that’s me",
    });
    // With no cookie yet, a lost reply would leave the score with a guest whom nobody has.
    await ask("/api/me", {});
    await ask(`${path}/members`, { ...who, same_person: same });
    location.reload();
  });
  form.hidden = false;
}

// A new invitation to the same club would not load the page again.
addEventListener("hashchange", () => location.reload());
startPage(async () => {
  const shut = find("#shut", HTMLElement);
  shut.hidden = Boolean(invite);
  if (invite) {
    await offerToJoin().catch((error) => {
      find(".lead", HTMLElement, shut).textContent = messageOf(error);
      shut.hidden = false;
    });
  }
  pageIsReady();
});
