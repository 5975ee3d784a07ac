/** Asks for a name and a partner rule, and then seats the player at an open table. */
import { TURNED_AWAY, takeASeat } from "../friends/find-a-game.js";
import { messageOf } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { thisTab } from "../lib/storage.js";
import { api, Refused } from "../net/api.js";

const TYPED = "name for an open table";
const form = find("#find", HTMLFormElement);
const field = find("[name=name]", HTMLInputElement, form);
const problem = find(".problem", HTMLElement, form);
const table = new URLSearchParams(location.search).get("table");

problem.textContent = thisTab.read(TURNED_AWAY) ?? "";
problem.hidden = !problem.textContent;
field.value = thisTab.read(TYPED) || field.value;
for (const note of [TURNED_AWAY, TYPED]) thisTab.write(note, "");

/** The form stays busy while the next page loads. @param {string} path */
function goTo(path) {
  location.replace(path);
  return new Promise(() => {});
}

onSubmit(form, async (fields) => {
  const [name, partner] = [field.value, fields.get("partner")];
  // With no cookie yet, a lost reply would leave a seat with a guest whom nobody has.
  const { rules } = await api.changeProfile({});
  if (!rules && (partner === "called-ace" || partner === "jack-of-diamonds")) {
    await api.changeProfile({ rule_changes: { partner } });
  }
  try {
    await goTo(await takeASeat({ table, partner, name }));
  } catch (error) {
    const isGone = error instanceof Refused && ["table-full", "no-such-table"].includes(error.code);
    if (!table || !isGone) throw error;
    thisTab.write(TURNED_AWAY, `${messageOf(error)} You can find another.`);
    thisTab.write(TYPED, name);
    await goTo("/find");
  }
});
