/** The fields that plan a night, or change its plan. */
import { fill, find } from "../lib/dom.js";

export const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @type {(form: HTMLFormElement, zone: string) => void} */
export function sayZone(form, zone) {
  const words = `That is ${zone.split("/").at(-1)?.replaceAll("_", " ")} time.`;
  fill(find(".zone", HTMLElement, form), `${words} Each member sees it in their own.`);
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
