/** Draws what the server understood of a file of past scores, and its questions. */
/** @import { SheetNight, SheetNote, SheetPerson, SheetQuestion, SheetReport } from "#api" */
import { find, make } from "../lib/dom.js";

const MOST_TO_LIST = 4;
const STATES = {
  new: "",
  more: "Adds to a night that the club has.",
  imported: "Already brought in.",
  changed: "Left out: the club has other scores.",
  played: "Left out: scored on this site.",
};

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

/** @param {number} score */
const signed = (score) => (score > 0 ? `+${score}` : `${score}`.replace("-", "−"));

const DATE = new Intl.DateTimeFormat("en-US", { dateStyle: "full", timeZone: "UTC" });
/** @param {SheetNight} [night] */
const dateOf = (night) => (night ? DATE.format(new Date(night.night)) : "");

/** @param {SheetQuestion} question */
export function asked({ key, text, choices }) {
  if (choices.length > MOST_TO_LIST) {
    const options = choices.map(({ value, label }) => make("option", { value }, label));
    const none = make("option", { value: "" }, "Choose one");
    const list = make("select", { name: key, required: "" }, none, ...options);
    return make("label", { class: "field" }, text, list);
  }
  const options = choices.map(({ value, label }) => {
    const radio = make("input", { type: "radio", name: key, value, required: "" });
    return make("label", { class: "option" }, radio, make("span", {}, label));
  });
  return make("fieldset", { class: "stack" }, make("legend", {}, text), ...options);
}

/** @param {SheetReport} report */
export function understood(report) {
  const years = [...new Set(report.dates.map(({ night }) => night.slice(0, 4)))];
  return [
    ...summary(report).map((words) => make("p", {}, words)),
    notes(
      "Nights with other scores",
      report.changed,
      "The club keeps the scores that it has. To use this file’s, first undo the earlier import, below.",
    ),
    notes("Not adding up to zero", report.unbalanced, "They are stored as they stand."),
    notes("Worth a look", report.warnings),
    folded(
      `Who is who (${report.matches.length})`,
      [
        make("p", {}, "Someone new is kept in the past seasons, and does not become a member."),
        ...report.matches.map(person),
      ],
      true,
    ),
    ...years.map((year) => {
      const nights = report.dates.filter(({ night }) => night.startsWith(year));
      return folded(`${year}: ${counted(nights.length, "night")}`, [
        make("ul", {}, ...nights.map(nightRow)),
      ]);
    }),
    notes("Passed over", report.passed_over, "", false),
  ];
}

/** @param {SheetReport} report */
function summary({ people, nights, dates, added }) {
  const span =
    nights > 1 ? `from ${dateOf(dates[0])} to ${dateOf(dates.at(-1))}` : `on ${dateOf(dates[0])}`;
  /** @type {(wanted: string, words: string) => string} */
  const some = (wanted, words) => {
    const count = dates.filter(({ state }) => state === wanted).length;
    return count ? `${counted(count, "night is", "nights are")} ${words}.` : "";
  };
  return [
    nights
      ? `${counted(people, "person", "people")} and ${counted(nights, "night")}, ${span}.`
      : "",
    some("imported", "in the club already, and will not be added again"),
    some("changed", "in the club with other scores, and will be left out"),
    some("played", "already scored on this site, and will be left out"),
    added ? `Storing adds the scores of ${counted(added, "night")}.` : "There is nothing to add.",
  ].filter(Boolean);
}

/** @param {SheetNight} night */
function nightRow(night) {
  const words = `${counted(night.people, "person", "people")}. ${STATES[night.state]}`;
  return make("li", {}, `${dateOf(night)}: ${words}`);
}

/** @type {(person: SheetPerson, place: number) => HTMLElement} */
function person({ name, key, totals }, place) {
  const all = find("select", HTMLSelectElement, find("#who", HTMLTemplateElement).content);
  const list = make("select", { name: `${place}` });
  const value = key ?? "new";
  const matched = all.querySelector(`[value="${value}"]`)?.textContent ?? name;
  list.append(make("option", { value }, matched));
  // A thousand lists of a thousand names would freeze a phone, so each is filled when it is used.
  const offerAll = () => {
    if (list.length > 1) return;
    list.append(...[...all].filter((one) => one.value !== value).map((one) => one.cloneNode(true)));
  };
  if (all.length * place < 5000) offerAll();
  for (const event of ["pointerdown", "focus"]) list.addEventListener(event, offerAll);
  const sums = Object.entries(totals).map(([year, total]) => `${signed(total)} in ${year}`);
  const label = make("span", {}, make("bdi", {}, name), " ", make("small", {}, sums.join(", ")));
  return make("label", { class: "field" }, label, list);
}

/** @type {(title: string, list: SheetNote[], lead?: string, open?: boolean) => HTMLElement | null} */
function notes(title, list, lead = "", open = list.length <= 10) {
  if (!list.length) return null;
  const rows = list.map(({ where, why }) => make("li", {}, make("strong", {}, `${where}: `), why));
  return folded(title, [Boolean(lead) && make("p", {}, lead), make("ul", {}, ...rows)], open);
}

/** @type {(title: string, parts: (HTMLElement | false)[], open?: boolean) => HTMLElement} */
function folded(title, parts, open = false) {
  const inside = make("div", { class: "stack" }, ...parts);
  return make("details", open ? { open: "" } : {}, make("summary", {}, title), inside);
}
