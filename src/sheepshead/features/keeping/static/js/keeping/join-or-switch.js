/** The question that comes before two players are made one. */
/** @import { Holdings, Meeting } from "#api" */
import { confirmed } from "../lib/dialogs.js";
import { make } from "../lib/dom.js";
import { counted, listed } from "../table/wording.js";

/** Gives "join", "switch", or "" for neither. @param {Meeting} meeting */
export async function askWhetherToJoin(meeting) {
  const { here, there, shared_clubs, shared_tables } = meeting;
  const twoNames = here.name && there.name && here.name !== there.name;
  const looksLikeTwo = twoNames || shared_clubs.length || shared_tables;
  const both = twoNames ? `${here.name} and ${there.name}` : "these two";
  const choice = await choose(`Are ${both} the same person?`, meeting);
  if (choice === "switch" && !here.passkey && !here.link) {
    const question = { title: "Switch with no way back?", words: wayBack(here, there) };
    return (await confirmed({ ...question, no: "Cancel", yes: "Switch anyway" })) ? choice : "";
  }
  if (choice !== "join" || !looksLikeTwo) return choice;
  const sure = await confirmed({
    title: `Make ${both} one player?`,
    words:
      "Their games and scores are added together, and every device of either plays as that one player. This cannot be undone.",
    no: "Cancel",
    yes: "Join them for good",
  });
  return sure ? choice : "";
}

/** @type {(title: string, meeting: Meeting) => Promise<string>} */
function choose(title, { here, there, shared_clubs, shared_tables }) {
  const shared = [...shared_clubs, ...(shared_tables ? [counted(shared_tables, "table")] : [])];
  const name = there.name || here.name;
  const body = make(
    "div",
    { class: "dialog-body", tabindex: "0", role: "group", "aria-label": "The two players" },
    summary("In this browser", here),
    summary("You are opening", there),
    ...(shared.length ? [make("p", {}, `They share ${listed(shared)}.`)] : []),
    make(
      "form",
      { method: "dialog", class: "menu" },
      option(
        "switch",
        `No, switch to ${gamesOf(there, here, "the other games")}`,
        wayBack(here, there),
      ),
      option("join", "Yes, join them", `They become one player${name && `, ${name}`}, for good.`),
    ),
  );
  const dialog = make(
    "dialog",
    { "aria-labelledby": "meeting-title" },
    make("h2", { id: "meeting-title" }, title),
    body,
    make(
      "form",
      { method: "dialog" },
      make("button", { class: "button", value: "", autofocus: "" }, "Cancel"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/** @type {(where: string, player: Holdings) => HTMLElement} */
function summary(where, { name, has, passkey }) {
  const things = passkey ? [...has, "a passkey"] : has;
  const who = make("strong", {}, make("bdi", {}, name || "a player with no name"));
  return make("p", {}, `${where}: `, who, `, with ${things.length ? listed(things) : "no games"}.`);
}

/** @type {(value: string, label: string, words: string) => HTMLElement} */
const option = (value, label, words) =>
  make("button", { value }, make("strong", {}, label), " ", make("small", {}, words));

/** By name, where that tells them apart. @type {(player: Holdings, other: Holdings, otherwise: string) => string} */
const gamesOf = ({ name }, other, otherwise) =>
  name && name !== other.name ? `${name}’s games` : otherwise;

/** @type {(here: Holdings, there: Holdings) => string} */
function wayBack(here, there) {
  const leave = `${gamesOf(here, there, "The games that are here")} leave this browser.`;
  if (here.passkey) return `${leave} Their passkey brings them back, under “I’ve played before”.`;
  if (here.link) return `${leave} Their private link brings them back, if someone has kept it.`;
  return `${leave} They have no passkey or private link, so they are lost unless another device has them. To save them first, cancel, and make one under “Keep your games”.`;
}
