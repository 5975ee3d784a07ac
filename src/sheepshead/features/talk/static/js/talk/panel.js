/** The Talk panel: what has been said, the phrases, muting, and the box. It covers nothing. */
/** @import { Person, TableView } from "#api" */
import { fill, find, make, refill } from "../lib/dom.js";
import { talkIsMuted } from "../lib/preferences.js";
import { oneself, shortName } from "../table/wording.js";
import { callParts, drawCall, showCallForm } from "./call.js";
import { box, composer, drawComposer, problem } from "./composer.js";
import { conversation } from "./conversation.js";
import { faceFor, speakerOf, wordsOf } from "./lines.js";
import { keepTheTurnInSight, makeRoom, onScreenChange } from "./making-room.js";

const room = find("#room", HTMLElement);
const said = make("ol", { class: "said", "aria-label": "Said so far" });
const phrases = make("div", { class: "menu phrases", role: "group", "aria-label": "Phrases" });
const muteEach = make("div");
export const muteAll = make("input", { type: "checkbox" });
const body = make(
  "div",
  { class: "talk-body", tabindex: "0", role: "group", "aria-label": "Talk and phrases" },
  said,
  make("div", { class: "stack" }, phrases, callParts.forHost, option(muteAll, "Mute the others")),
  muteEach,
);
const close = make("button", { type: "button", class: "small", "aria-label": "Close" }, "×");
export const panel = make(
  "section",
  { id: "talk", class: "talk paper", "aria-label": "Table talk", hidden: "" },
  callParts.spare,
  body,
  problem,
  composer,
);
const drawn = { phrases: "", people: "" };
/** @type {Element | null} */
let opener = null;

/** @type {(input: HTMLInputElement, words: string) => HTMLElement} */
function option(input, words) {
  return make("label", { class: "option" }, input, make("strong", {}, words));
}

/** It fires `toggle` on the panel. @param {boolean} open */
export function showPanel(open) {
  const hadFocus = panel.matches(":focus-within");
  if (open) opener = document.activeElement;
  panel.hidden = !open;
  problem.hidden = true;
  fit();
  panel.dispatchEvent(new CustomEvent("toggle"));
  if (open) {
    showTheLatest();
    // On a phone, the keyboard would come up over the phrases.
    const hasKeys = !box.hidden && matchMedia("(pointer: fine)").matches;
    (hasKeys && !room.matches(".low") ? box : body).focus({ preventScroll: true });
  } else if (hadFocus && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

function fit() {
  const [height, typing] = [body.clientHeight, box.matches(":focus")];
  const wasTyping = room.matches(".keyboard-up");
  makeRoom({ open: !panel.hidden, typing });
  if (body.clientHeight !== height && (typing || wasTyping)) showTheLatest();
}

/** With as many phrases under it as the styles leave room for. */
function showTheLatest() {
  const under = Number.parseFloat(getComputedStyle(said).scrollMarginBottom);
  body.scrollTop = said.offsetHeight + Math.min(under, body.clientHeight / 2) - body.clientHeight;
}

/** @param {TableView} view */
export function drawPanel(view) {
  const mayType = conversation.heard?.may_type ?? true;
  panel.classList.toggle("phrases-only", !mayType);
  drawComposer();
  drawCall(conversation.heard?.call ?? null, mayType && Boolean(oneself(view)?.host));
  if (panel.hidden) return;
  drawSaid(view);
  drawPhrases(view, mayType);
  drawMuting(view.friends?.people.filter(({ you }) => !you) ?? []);
  keepTheTurnInSight();
}

/** @param {TableView} view */
function drawSaid(view) {
  const lines = conversation.lines.map((line, index, all) => {
    const day = dayOf(line.at);
    const isNewDay = day !== dayOf(all[index - 1]?.at ?? Date.now() / 1000);
    const words = wordsOf(speakerOf(line), line.text);
    return make("li", {}, isNewDay && make("small", {}, day), faceFor(view, line), words);
  });
  const waiting = conversation.notes.unsent.map(({ text }) =>
    make("li", { class: "unsent" }, wordsOf("Sending", text)),
  );
  const all = [...lines, ...waiting];
  const height = said.offsetHeight;
  const readingBack = body.scrollTop + body.clientHeight < height - 8;
  const top = body.scrollTop;
  refill(
    said,
    all.length ? all : [make("li", {}, make("small", {}, "Nothing has been said yet."))],
  );
  // The latest line stays in sight, and no phrase moves from under a finger.
  if (!readingBack) body.scrollTop = top + said.offsetHeight - height;
}

const DAY = new Intl.DateTimeFormat("en", { weekday: "long", month: "long", day: "numeric" });
/** @param {number} seconds */
const dayOf = (seconds) => DAY.format(seconds * 1000);

/** @type {(view: TableView, mayType: boolean) => void} */
function drawPhrases(view, mayType) {
  const inHand = !view.result && view.phase !== "waiting";
  const seated = oneself(view)?.seat !== null;
  const offered = (conversation.heard?.phrases ?? []).filter(
    ({ between_hands }) => (seated || mayType) && !(between_hands && inHand),
  );
  if (drawn.phrases === `${offered.length} ${seated}`) return;
  drawn.phrases = `${offered.length} ${seated}`;
  const buttons = offered.map(({ phrase, words }) => {
    const button = make("button", { type: "button" }, words);
    button.onclick = () => {
      if (room.matches(".squeezed")) showPanel(false);
      // A phrase is said from a seat, so a watcher's goes as text.
      conversation.say(words, seated ? phrase : undefined);
    };
    return button;
  });
  fill(phrases, ...buttons);
}

/** @param {Person[]} others */
function drawMuting(others) {
  muteAll.checked = talkIsMuted();
  const people = JSON.stringify(others.map(({ key, name }) => [key, name]));
  if (people !== drawn.people) {
    drawn.people = people;
    const options = others.map(({ key, name }) => {
      const input = make("input", { type: "checkbox", value: key });
      input.onchange = () => conversation.mute(key, input.checked);
      return option(input, `Mute ${shortName(name)}`);
    });
    fill(muteEach, ...options);
  }
  for (const input of muteEach.querySelectorAll("input")) {
    input.checked = conversation.isMuted(input.value);
  }
}

composer.append(close);
close.onclick = () => showPanel(false);
callParts.shortcut.onclick = () => {
  callParts.shortcut.closest("dialog")?.close();
  showPanel(true);
  showCallForm();
};
composer.addEventListener("submit", showTheLatest);
panel.addEventListener("keydown", (event) => {
  // At the table, any key cuts a pause short.
  event.stopPropagation();
  if (event.key === "Escape" && !event.isComposing) showPanel(false);
});
// A card can be played with the keyboard up. If it went down, all would move under the finger.
room.addEventListener("mousedown", (event) => {
  const { target } = event;
  const isAButton = target instanceof Element && target.closest("button");
  if (isAButton && box.matches(":focus")) event.preventDefault();
});
for (const type of ["focus", "blur"]) box.addEventListener(type, fit);
onScreenChange(fit);
