/** Under People: whether the table is open to anyone, and the host's way to change that. */
/** @import { Friends, Person, TableView } from "#api" */
/** @import { Tell } from "./people.js" */
import { showNotice } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";

const panel = find("#people", HTMLElement);
const words = make("span");
const button = make("button", { type: "button", class: "small" });
const door = make("p", { class: "line" }, words, button);
find(".terms", HTMLElement, panel).parentElement?.before(door);

const OPEN = {
  title: "Open this table to anyone?",
  words:
    "Anyone can see your names under People, and take a free seat. Talk is then set phrases only, each turn has a clock, and the deals come by themselves. You stay the host, and can close it again.",
  no: "Keep it private",
  yes: "Open the table",
};
const CLOSE = {
  title: "Close this table?",
  no: "Leave it open",
  yes: "Close the table",
  words: "It leaves the list, and only people with your link can come.",
};
const STRANGERS_STAY =
  " Those who are here stay. So do the clock and the set phrases, until they leave or you all agree to keep the table.";
const SHUT =
  "Your table is private again. An open one closes after 15 minutes with no play. You can open it under People.";

/** It was open with no stranger at it, and this page has not asked to close it. */
let mayShutItself = false;
let closing = false;

/** @type {(view: TableView, friends: Friends, me: Person, tell: Tell) => void} */
export function showDoor(view, { open, people }, me, tell) {
  const mayChange = me.host && (open || "openTables" in panel.dataset);
  if (mayShutItself && !open && me.host) showNotice(SHUT);
  mayShutItself = open && !closing && !people.some(({ stranger }) => stranger);
  door.hidden = !open && !mayChange;
  button.hidden = !mayChange;
  const clock =
    view.phase === "waiting" ? "" : " If your time runs out, the computer plays for you.";
  fill(
    words,
    open ? "Open to anyone" : "Private",
    make(
      "small",
      {},
      open ? `Anyone may take a free seat.${clock}` : "Only people with the link can come.",
    ),
  );
  button.textContent = open ? "Close to newcomers" : "Open to anyone";
  const more = people.some(({ stranger }) => stranger) ? STRANGERS_STAY : "";
  const question = open ? { ...CLOSE, words: CLOSE.words + more } : OPEN;
  button.onclick = async () => {
    if (!(await confirmed(question))) return;
    [closing, mayShutItself] = [open, false];
    tell("open", { open: !open });
  };
}
