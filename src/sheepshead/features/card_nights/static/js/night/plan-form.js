/** The fields that plan a night, or change its plan. */
import { fill, find } from "../lib/dom.js";

export const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @type {(form: HTMLFormElement, zone: string) => void} */
export function sayZone(form, zone) {
  const words = `That is ${zone.split("/").at(-1)?.replaceAll("_", " ")} time.`;
  fill(find(".zone", HTMLElement, form), `${words} Each member sees it in their own.`);
}

/** Names the monthly repeats by the chosen date's weekday. @param {HTMLFormElement} form */
export function nameTheWeekday(form) {
  const field = find("[name=date]", HTMLInputElement, form);
  const name = () => {
    const day = field.valueAsDate;
    if (!day) return;
    const weekday = day.toLocaleDateString("en-US", { weekday: "long", timeZone: "UTC" });
    const nth = ["first", "second", "third", "fourth"][Math.floor((day.getUTCDate() - 1) / 7)];
    fill(find("[value=monthly]", HTMLElement, form), `Monthly, on the ${nth ?? "last"} ${weekday}`);
    const last = find("[value=monthly_last]", HTMLOptionElement, form);
    fill(last, `Monthly, on the last ${weekday}`);
    last.hidden = !(nth || last.selected);
  };
  field.addEventListener("input", name);
  name();
}

/**
 * @param {FormData} fields
 * @param {string} offset from UTC, for a night that has no time zone
 */
export function planFrom(fields, offset = "") {
  return {
    name: fields.get("name"),
    starts: `${fields.get("date")}T${fields.get("time")}${offset}`,
    place: fields.get("place"),
    call: fields.get("call"),
    rounds: Number(fields.get("rounds")),
    hands: Number(fields.get("hands")),
    repeat: fields.get("repeat") || null,
    cents: Number(fields.get("cents")),
  };
}
