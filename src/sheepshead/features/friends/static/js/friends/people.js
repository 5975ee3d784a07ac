/** Who is at the table, the invitation, and the host's controls: the lobby, and later a dialog. */
/** @import { Friends, Leaver, Person, TableView } from "#api" */

import { rulesInShort } from "../dialogs/rules.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find, findAll, make } from "../lib/dom.js";
import { resizing } from "../lib/table-size.js";
import { counted, oneself, shortName } from "../table/wording.js";
import { buttonsToKeepApart } from "./keeping-apart.js";
import { offerLinkAndCode } from "./qr-code.js";
import { rowButton } from "./row-button.js";
import { aboutTheName } from "./same-name.js";
import { askWhoIsBack, askWhoItIs, isAbsent } from "./who-is-who.js";

/** @typedef {(route: string, body?: object) => unknown} Tell */

const panel = find("#people", HTMLElement);
const grace = find("[name=grace]", HTMLSelectElement, panel);
const chairs = find("[name=chairs]", HTMLSelectElement, panel);
const part = (/** @type {string} */ name) => find(`.${name}`, HTMLElement, panel);
let drawn = "";

const REPLACE_THE_LINK = {
  title: "Replace the invitation?",
  words:
    "The link and code that you have sent will stop working for good. Everyone who is here stays.",
  no: "Keep the link",
  yes: "Make a new link",
};

/** @type {(view: TableView, friends: Friends, tell: Tell) => void} */
export function drawPeople(view, friends, tell) {
  const waiting = view.phase === "waiting";
  const hosting = Boolean(oneself(view)?.host);
  // Most events change none of this, and drawing again would drop the keyboard's focus.
  const facts = JSON.stringify([
    friends,
    waiting,
    view.invite,
    view.next_rules,
    view.length,
    view.players.map(({ name, bot }) => [name, bot]),
  ]);
  if (facts === drawn) return;
  drawn = facts;
  const focused = panel.querySelector(":focus")?.getAttribute("aria-label");

  const home = find(
    waiting ? "#lobby .sheet-of-paper" : "#people-dialog .dialog-body",
    HTMLElement,
  );
  if (panel.parentElement !== home) home.append(panel);
  placeTheInvitation(waiting && hosting);
  part("invitation").hidden = !view.invite;
  if (view.invite)
    offerLinkAndCode(
      part("invitation"),
      `/join/${view.id}#${view.invite}`,
      "Come and play Sheepshead with me.",
    );
  const row = (/** @type {Person} */ person) =>
    personRow(person, aboutTheName(view, person), [
      ...(hosting ? hostsButtons(view, friends, person, tell) : []),
      ...buttonsToKeepApart(view, person),
    ]);
  const seats = view.players.map((player, seat) => {
    const person = friends.people.find((one) => one.seat === seat);
    const bot = waiting ? "Free seat" : player.name;
    const who = player.bot ? "Computer player" : "Has left";
    const note = waiting ? "A computer player if nobody comes" : who;
    return person ? row(person) : make("li", {}, make("span", {}, bot, make("small", {}, note)));
  });
  fill(part("seating"), ...seats, ...friends.people.filter(({ seat }) => seat === null).map(row));
  const leavers = friends.left.map((leaver) => {
    const name = make("span", {}, make("bdi", {}, leaver.name));
    return make("li", {}, name, newDeviceButton(view, leaver, tell));
  });
  fill(part("leavers ul"), ...leavers);
  part("leavers").hidden = !leavers.length || friends.runs_itself;

  const { points, hands = 0 } = view.length;
  fill(
    part("terms"),
    ...rulesInShort(view.next_rules),
    `, ${points ? `to ${counted(points, "point")}` : counted(hands, "hand")}`,
  );
  if (![...grace.options].some(({ value }) => Number(value) === friends.grace)) {
    grace.add(new Option(counted(friends.grace, "second"), String(friends.grace)));
  }
  grace.value = String(friends.grace);
  grace.disabled = !hosting;
  grace.closest("label")?.toggleAttribute("hidden", friends.runs_itself);
  grace.onchange = () => tell("grace", { grace: Number(grace.value) });
  part("club").hidden = !friends.club || friends.may_join_club;
  part("club a").setAttribute("href", `/clubs/${friends.club}`);
  part("replace").onclick = async () => (await confirmed(REPLACE_THE_LINK)) && tell("invite");
  part("sit").onclick = () => tell("seats");
  const seated = friends.people.filter(({ seat }) => seat !== null);
  part("chairs").hidden = !waiting;
  chairs.value = String(view.players.length);
  chairs.disabled = !hosting;
  for (const option of chairs.options) option.disabled = Number(option.value) < seated.length;
  chairs.onchange = () => tell("settings", resizing(view, Number(chairs.value)));
  const free = view.players.length - seated.length;
  find("#headcount", HTMLElement).textContent =
    `${seated.length} seated${free ? `, ${counted(free, "seat")} free` : ""}`;
  part("sit").hidden = oneself(view)?.seat !== null || seated.length === view.players.length;
  find("#awaited", HTMLElement).textContent = awaited(friends);
  for (const control of findAll(".for-host")) control.hidden = !hosting;
  for (const control of findAll(".for-guests")) control.hidden = hosting;
  findAll("button", panel)
    .find((button) => focused && button.getAttribute("aria-label") === focused)
    ?.focus();
}

/** A host has a link to send. Everyone else wants to see who has come. @param {boolean} first */
function placeTheInvitation(first) {
  const [invitation, seats] = [part("invitation"), part("who-has-come")];
  if (first === (panel.firstElementChild === invitation)) return;
  if (first) seats.before(invitation);
  else seats.after(invitation);
}

/** @param {Friends} friends */
function awaited({ people, grace }) {
  // The clock then says when the game starts.
  if (people.some(({ stranger }) => stranger)) return "";
  const host = people.find((person) => person.host);
  const name = shortName(host?.name || "the host");
  if (!host?.away) return `Waiting for ${name} to start`;
  const seconds = Math.max(grace, Number(find("#awaited", HTMLElement).dataset.leastGrace));
  return `${name} is away. Another player can start within ${counted(Math.ceil(seconds / 60), "minute")}.`;
}

/** @type {(person: Person, aboutName: string, buttons: (HTMLElement | false)[]) => HTMLElement} */
function personRow({ name, you, host, owner, seat, coming, away, stand_in }, aboutName, buttons) {
  const notes = [
    you && name && "You",
    owner ? "Host" : host && "Host for now",
    seat === null && "Watching",
    coming && "Joins at the next deal",
    away && "Away",
    stand_in && "The computer is playing",
  ];
  const about = make("small", {}, notes.filter(Boolean).join(" · "));
  const words = make("span", {}, make("bdi", {}, name || "You"), about);
  return make("li", {}, words, ...buttons, aboutName ? make("small", {}, aboutName) : null);
}

/** @type {(view: TableView, friends: Friends, person: Person, tell: Tell) => (HTMLElement | false)[]} */
function hostsButtons(view, friends, person, tell) {
  const { key, seat, coming, you, owner } = person;
  const name = shortName(person.name || "yourself");
  const waiting = view.phase === "waiting";
  const absent = friends.people.filter((one) => isAbsent(one) && !one.coming && one !== person);
  const mayTakeOver = !person.stranger && (seat === null || coming);
  const handBacks = (mayTakeOver ? absent.filter(({ stranger }) => !stranger) : []).map(
    (holder) => {
      const text = `Give ${shortName(holder.name)}’s seat`;
      return rowButton(
        text,
        `${text} to ${name}`,
        () => askWhoItIs(view, person, holder, tell),
        "wide",
      );
    },
  );
  const below = ((seat ?? 0) + 1) % view.players.length;
  const question = {
    title: `Remove ${name}?`,
    words: `${name} will have to leave this table.`,
    no: "Let them stay",
    yes: "Remove",
  };
  const newLink = {
    title: "Make a new link?",
    words: `${name} has left, but could come back with the old link under another name. A new link stops that. Everyone who is here stays.`,
    no: "Keep the link",
    yes: "Make a new link",
  };
  const remove = async () => {
    if (!(await confirmed(question))) return;
    await tell("remove", { person: key });
    if (!person.stranger && (await confirmed(newLink))) tell("invite");
  };
  return [
    waiting &&
      seat !== null &&
      rowButton("Move", `Move ${name} down`, () => tell("arrange", { person: key, seat: below })),
    !you && !owner && rowButton("Remove", `Remove ${name}`, remove),
    isAbsent(person) && !you && !person.stranger && newDeviceButton(view, person, tell),
    ...handBacks,
  ];
}

/** @type {(view: TableView, absent: Person | Leaver, tell: Tell) => HTMLElement} */
function newDeviceButton(view, absent, tell) {
  const label = `New device? Find ${shortName(absent.name)} among those here`;
  return rowButton("New device?", label, () => askWhoIsBack(view, absent, tell));
}
