/** What talk adds to a table with other people. A solo game fetches none of it. */
/** @import { NewSettings, SpokenLine, TableView } from "#api" */
import { announce } from "../lib/announcer.js";
import { showRefusedSetting } from "../lib/banner.js";
import { find, make, refill } from "../lib/dom.js";
import { talkIsMuted } from "../lib/preferences.js";
import { Bubbles } from "./bubbles.js";
import { placeCall } from "./call.js";
import { box } from "./composer.js";
import { conversation } from "./conversation.js";
import { bubbleFor, isWhole, speakerOf } from "./lines.js";
import { drawPanel, muteAll, panel, showPanel } from "./panel.js";

/** After a sleep, the rest are in the history. */
const MOST_AT_ONCE = 4;

const room = find("#room", HTMLElement);
const tool = find("[data-tool=talk]", HTMLElement, room);
const lobbyButton = make("button", { type: "button", class: "tool" });
const latest = make("div");
const inLobby = make("div", { class: "lobby-talk", hidden: "" }, lobbyButton, latest);
const unreadWords = make("span", { id: "unread-talk", hidden: "" });
/** The lines that have been read in a bubble. @type {Set<string>} */
const read = new Set();
const bubbles = new Bubbles(({ id }) => {
  read.add(id);
  drawUnread();
});
/** @type {TableView | undefined} */
let view;
let company = "";

/** @param {SpokenLine} line */
const isHeard = (line) => line.you || !talkIsMuted();

/** @param {(changes: Partial<NewSettings>) => Promise<unknown>} save */
export async function startTalk(save) {
  if (panel.isConnected) return;
  const sheet = make("link", { rel: "stylesheet", href: "/static/css/bubble+talk+talk-room.css" });
  await new Promise((resolve) => {
    sheet.onload = sheet.onerror = resolve;
    document.head.append(sheet);
  });
  lobbyButton.append(...tool.cloneNode(true).childNodes);
  room.append(inLobby, panel, unreadWords);
  muteAll.onchange = () => {
    save({ mute_talk: muteAll.checked }).catch(showRefusedSetting);
    draw();
  };
}

export const toggleTalk = () => showPanel(Boolean(panel.hidden));

/** @param {TableView} shown */
export function showTalk(shown) {
  const isAnother = shown.id !== view?.id;
  view = shown;
  conversation.follow(shown.id);
  if (isAnother) box.value = conversation.notes.draft;
  // These decide who is called what, and whether anything may be typed.
  const { people = [], ...terms } = shown.friends ?? {};
  const names = people.map(({ key, name, stranger }) => [key, name, stranger]);
  const now = JSON.stringify([names, terms, shown.phase === "waiting"]);
  if (now !== company && !isAnother) conversation.refresh();
  if (now !== company) placeCall();
  company = now;
  draw();
  bubbles.follow(shown);
}

function draw() {
  if (!view) return;
  drawPanel(view);
  const lines = conversation.lines.filter(isHeard);
  // A line goes at once if its speaker is muted or erased.
  bubbles.keepOnly(({ id }) => lines.some((line) => line.id === id));
  inLobby.hidden = view.phase !== "waiting" || !panel.hidden;
  const last = inLobby.hidden ? undefined : lines.at(-1);
  refill(latest, last ? [bubbleFor(view, last)] : []);
  const bubble = latest.firstElementChild;
  if (last && bubble instanceof HTMLElement && isWhole(bubble)) read.add(last.id);
  drawUnread();
}

function drawUnread() {
  const { readUpTo } = conversation.notes;
  const later = conversation.lines.filter(({ at }) => at > readUpTo);
  const isOpen = !panel.hidden && !document.hidden;
  const unread = later.filter((line) => !line.you && isHeard(line) && !read.has(line.id));
  const count = isOpen ? 0 : unread.length;
  if (later.length && !count && !talkIsMuted()) {
    conversation.note({ readUpTo: Math.max(...later.map(({ at }) => at)) });
  }
  unreadWords.textContent = count ? `${count} unread` : "";
  for (const button of [tool, lobbyButton]) {
    button.dataset.unread = count > 9 ? "9+" : count ? String(count) : "";
    button.setAttribute("aria-label", "Talk");
    button.setAttribute("aria-describedby", unreadWords.id);
    button.setAttribute("aria-expanded", String(!panel.hidden));
  }
}

conversation.addEventListener("change", draw);
conversation.onSaid = (lines) => {
  for (const line of lines.filter(isHeard).slice(-MOST_AT_ONCE)) {
    announce(`${speakerOf(line)}: ${line.text}`);
    if (view?.phase !== "waiting") bubbles.show(line);
  }
};
lobbyButton.onclick = toggleTalk;
panel.addEventListener("toggle", () => {
  draw();
  placeCall();
});
addEventListener("resize", placeCall);
document.addEventListener("visibilitychange", draw);
