/** Starting a club. */
import { chooseRules } from "../dialogs/rule-controls.js";
import { find } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ANY_PARTNER } from "../lib/table-size.js";
import { ask } from "../net/api.js";

startPage(async () => {
  const form = find("#new-club", HTMLFormElement);
  const own = JSON.parse(form.dataset.rules ?? "{}");
  const chosen = chooseRules({ ...ANY_PARTNER, ...own, seats: undefined });
  onSubmit(form, async (fields) => {
    const names = { name: fields.get("name"), own_name: fields.get("own_name") };
    const { id } = await ask("/api/clubs", { ...names, rules: chosen() });
    await leaveFor(`/clubs/${id}`);
  });
  pageIsReady();
});
