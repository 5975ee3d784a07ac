/** What the host is asked before anyone takes over from a player who is away or has left. */
/** @import { Leaver, Person, TableView } from "#api" */
/** @import { Tell } from "./people.js" */
import { fill, find, make } from "../lib/dom.js";
import { shortName, signed } from "../table/wording.js";

/** @typedef {{label: string, effect?: string, choose: () => void}} Answer */

const dialog = find("#who-is-who", HTMLDialogElement);

/** @param {Person} person */
export const isAbsent = ({ away, stand_in }) => away || stand_in;

/** Only the host is ever shown without a name. @param {Person | Leaver} person */
const nameOf = ({ name }) => shortName(name || "Host");

/** @type {(view: TableView, absent: Person | Leaver, tell: Tell) => void} */
export function askWhoIsBack(view, absent, tell) {
  const here = (view.friends?.people ?? []).filter((one) => !isAbsent(one) && !one.stranger);
  // A new device is most likely the last to have come.
  const answers = here.reverse().map((person) => ({
    label: person.you ? "Me" : nameOf(person),
    choose: () => askWhoItIs(view, person, absent, tell),
  }));
  const name = nameOf(absent);
  const note = `If not, ${name} must first open the invitation on the new device.`;
  ask(`Is one of these ${name}, on a new device?`, answers, note);
}

/** @type {(view: TableView, person: Person, absent: Person | Leaver, tell: Tell) => void} */
export function askWhoItIs(view, person, absent, tell) {
  const [now, before] = [nameOf(person), nameOf(absent)];
  const started = view.phase !== "waiting";
  const hasNoCards = person.seat === null || person.coming;
  /** @param {string} route */
  const telling = (route) => () => {
    dialog.close();
    // The table is where the change shows, and where a refusal would.
    find("#people-dialog", HTMLDialogElement).close();
    tell(route, { person: person.key, absent: absent.key });
  };
  const score = `score of ${signed(absent.total)}`;
  const gains = [hasNoCards && "seat" in absent && "seat", started && score].filter(Boolean);
  const same = [
    `${now} takes over ${before}’s ${gains.join(" and ") || "place"}.`,
    view.friends?.club && `If ${before} is in the club, ${now}’s hands count there for ${before}.`,
  ];
  const other = [
    `${before} leaves the table${started ? `, and keeps the ${score}` : ""}.`,
    `${now} takes the seat${started ? " at the next deal" : ""}.`,
  ];
  const answers = [
    {
      label: "Yes, the same person",
      effect: same.filter(Boolean).join(" "),
      choose: telling("same-person"),
    },
  ];
  if (hasNoCards && "seat" in absent) {
    answers.push({
      label: "No, someone else",
      effect: other.join(" "),
      choose: telling("give-seat"),
    });
  }
  ask(`Is ${now} the same person as ${before}?`, answers, "This cannot be undone.");
}

/** @type {(title: string, answers: Answer[], note: string) => void} */
function ask(title, answers, note) {
  const buttons = answers.map(({ label, effect, choose }) => {
    const words = [make("strong", {}, label), " ", effect ? make("small", {}, effect) : null];
    const button = make("button", { type: "button" }, ...words);
    button.onclick = choose;
    return button;
  });
  fill(find("h2", HTMLElement, dialog), title);
  fill(find(".menu", HTMLElement, dialog), ...buttons);
  fill(find(".dialog-body > p", HTMLElement, dialog), note);
  // Opening it afresh has a screen reader say the new question.
  dialog.close();
  dialog.showModal();
}
