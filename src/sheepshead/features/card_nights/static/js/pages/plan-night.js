/** Planning a card night. */
import { find } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";
import { nameTheWeekday, ownZone, planFrom, sayZone } from "../night/plan-form.js";

const MINUTE_MS = 60_000;

startPage(async () => {
  const form = find("#plan", HTMLFormElement);
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * MINUTE_MS);
  find("[name=date]", HTMLInputElement, form).value ||= today.toISOString().slice(0, 10);
  sayZone(form, ownZone);
  nameTheWeekday(form);
  onSubmit(form, async (fields) => {
    const plan = { ...planFrom(fields), zone: ownZone, club: form.dataset.club };
    const { id } = await ask("/api/card-nights", plan);
    await leaveFor(`/card-nights/${id}`);
  });
  pageIsReady();
});
