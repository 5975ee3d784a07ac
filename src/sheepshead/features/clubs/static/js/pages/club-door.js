/** Joining a club by its invitation. */
/** @import { Holder, Namesake } from "#api" */
import { findNamesake, isTheNamesake } from "../friends/namesake.js";
import { messageOf } from "../lib/banner.js";
import { fill, find, make } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";

const path = `/api${location.pathname}`;
const invite = location.hash.slice(1);
const form = find("#join-club", HTMLFormElement);

/** @type {(name: string, namesake: Namesake) => Promise<void>} */
async function join(name, namesake) {
  const same = await isTheNamesake(namesake, {
    title: "Is that you?",
    ifSo: "If that is you, the score is yours.",
    no: "No, I’m someone else",
    yes: "Yes, that’s me",
  });
  // With no cookie yet, a lost reply would leave the score with a guest whom nobody has.
  await ask("/api/me", {});
  await ask(`${path}/members`, { invite, name, same_person: same });
  location.reload();
}

/** @type {(holder: Holder, joinAnyway: () => Promise<void>) => void} */
function showTheWayBack(holder, joinAnyway) {
  const taken = find("#name-taken", HTMLFormElement);
  fill(find("#holder", HTMLElement), holder.name);
  fill(find("#instead", HTMLElement), holder.instead);
  const runners = holder.ask.flatMap((name, at) => [at > 0 && " or ", make("bdi", {}, name)]);
  const whom = runners.length ? runners : ["whoever hosts this site"];
  fill(find("#whom-to-ask", HTMLElement), ...whom);
  onSubmit(taken, joinAnyway);
  taken.onreset = () => {
    [form.hidden, taken.hidden] = [false, true];
    find("input", HTMLElement, form).focus();
  };
  [form.hidden, taken.hidden] = [true, false];
  find("h1", HTMLElement, taken).focus();
}

async function offerToJoin() {
  find("h1", HTMLElement, form).textContent = (await ask(`${path}/invitation`, { invite })).name;
  onSubmit(form, async (fields) => {
    const name = String(fields.get("name"));
    const namesake = await findNamesake({ invite, name });
    if (namesake.holder) showTheWayBack(namesake.holder, () => join(name, namesake));
    else await join(name, namesake);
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
