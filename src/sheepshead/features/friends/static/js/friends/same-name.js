/** A newcomer with the name of a player may be that player, on a new device. Both sides are told. */
/** @import { Person, TableView } from "#api" */
/** @import { Tell } from "./people.js" */
import { announce } from "../lib/announcer.js";
import { showNotice } from "../lib/banner.js";
import { find, make } from "../lib/dom.js";
import { SheepsheadTable } from "../table/table.js";
import { oneself, shortName } from "../table/wording.js";
import { askWhoItIs, isAbsent } from "./who-is-who.js";

const table = find("sheepshead-table", SheepsheadTable);
const toNewcomer = make("p", { class: "same-name", hidden: "" });
const toHost = make("button", { type: "button", class: "small same-name", hidden: "" });
find(".prompt", HTMLElement, table).append(toNewcomer, toHost);
/** The keys of the newcomers whom the host has been told of, and has been asked about. */
const [told, asked] = [new Set(), new Set()];

/** The player of the same name, until the newcomer is dealt in. @type {(view: TableView, person: Person) => Person | undefined} */
function namesakeOf({ phase, friends }, { seat, coming, namesake, stranger }) {
  if (stranger || (seat !== null && !coming && phase !== "waiting")) return;
  return friends?.people.find((one) => one.key === namesake && !one.stranger);
}

/** It is empty but for the newcomer and the host. @type {(view: TableView, person: Person) => string} */
export function aboutTheName(view, person) {
  const seated = namesakeOf(view, person);
  if (!seated || seated.you) return "";
  const [name, numbered] = [shortName(seated.name), shortName(person.name)];
  if (person.you) {
    const first = isAbsent(seated) ? "" : " First close the table on your other device.";
    return `Someone called ${name} has a seat, so you are ${numbered}. If that is you, the host can give you the seat back.${first}`;
  }
  if (!oneself(view)?.host || isAbsent(seated)) return "";
  return `If ${numbered} is ${name} on a new device, you can give the seat back once ${name} shows as away.`;
}

/** @type {(view: TableView, tell: Tell) => void} */
export function showSameName(view, tell) {
  const me = oneself(view);
  const words = me ? aboutTheName(view, me) : "";
  if (words && words !== toNewcomer.textContent) announce(words);
  toNewcomer.textContent = words;
  toNewcomer.hidden = !words;

  const others = me?.host ? (view.friends?.people ?? []) : [];
  const wasOffered = !toHost.hidden;
  let isOffered = false;
  for (const person of others) {
    const seated = namesakeOf(view, person);
    if (seated && isAbsent(seated) && !seated.you && !asked.has(person.key)) {
      isOffered = true;
      toHost.textContent = `Is ${shortName(seated.name)} back, as ${shortName(person.name)}?`;
      toHost.onclick = () => {
        if (!table.admitsTap()) return;
        asked.add(person.key);
        askWhoItIs(view, person, seated, tell);
      };
    } else if (!person.you && !told.has(person.key) && view.phase !== "waiting") {
      const notice = aboutTheName(view, person);
      if (!notice) continue;
      told.add(person.key);
      showNotice(notice);
    }
  }
  toHost.hidden = !isOffered;
  if (isOffered && !wasOffered) announce(toHost.textContent ?? "");
  if (isOffered !== wasOffered) table.pauseTaps();
}
