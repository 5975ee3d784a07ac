/** The forms that change a night's seating and its plan, and the link to its board. */
import { offerLinkAndCode } from "../friends/qr-code.js";
import { showNotice } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { parts, refresh } from "./live-parts.js";
import { nameTheWeekday, planFrom, sayZone } from "./plan-form.js";
import { shown, showTheStep, tell } from "./this-night.js";

/** @param {HTMLFormElement} form */
const fold = (form) => form.closest("details")?.removeAttribute("open");

/** It sends only what was changed here, so that it undoes nothing from another phone. */
export function offerThePlan() {
  const form = find("#plan", HTMLFormElement);
  const { zone, offset } = form.dataset;
  const read = () => planFrom(new FormData(form), zone ? "" : offset);
  let saved = new Map(Object.entries(read()));
  nameTheWeekday(form);
  sayZone(form, zone || `UTC${offset}`);
  onSubmit(form, async (fields) => {
    const plan = Object.entries(read());
    const changes = Object.fromEntries(plan.filter(([name, value]) => value !== saved.get(name)));
    const where = zone && "starts" in changes ? { zone } : {};
    await tell("settings", { ...changes, ...where, only_this: fields.has("only_this") });
    saved = new Map(plan);
    await refresh();
    fold(form);
    showNotice("The changes are saved.");
    showTheStep();
  });
}

export function offerTheBoard() {
  const details = find("#television", HTMLDetailsElement);
  const offer = () => details.open && offerLinkAndCode(details, shown().board ?? "", "Our board.");
  details.ontoggle = offer;
  parts.addEventListener("change", offer);
}

export function offerSwapping() {
  const form = find("#swap", HTMLFormElement);
  parts.addEventListener("change", () => {
    find("#swapping", HTMLElement).hidden = shown().round === "0";
  });
  onSubmit(form, async (fields) => {
    const { round, version } = shown();
    const pair = Object.fromEntries(fields);
    await tell(`rounds/${round}/swap`, { ...pair, version: Number(version) }).finally(refresh);
    form.reset();
    fold(form);
    find("#seating", HTMLElement).scrollIntoView();
  });
}

export const offerPinning = () =>
  offerForLaterDraws("pin", (fields) => ({
    person: fields.get("person"),
    table: Number(fields.get("table")),
  }));

export const offerKeepingApart = () => offerForLaterDraws("apart", Object.fromEntries);

/** @type {(route: string, bodyOf: (fields: FormData) => object) => void} */
function offerForLaterDraws(route, bodyOf) {
  const form = find(`#${route}`, HTMLFormElement);
  onSubmit(form, async (fields) => {
    await tell(route, bodyOf(fields));
    await refresh();
    form.reset();
    fold(form);
    find("#pins", HTMLElement).scrollIntoView({ block: "center" });
  });
}
