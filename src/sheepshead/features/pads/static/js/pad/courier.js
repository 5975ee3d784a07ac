/** Sends what waits for any score pad, from any page. `browser-check.js` loads it when something does. */
import { make } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { forgetIfErased } from "../offline/forgetting.js";
import { ChangeStore } from "./change-store.js";
import { addressOf } from "./kept-list.js";
import { Outbox } from "./outbox.js";
import { WaitingList } from "./waiting-list.js";

const LOOK_MS = 5000;
const store = new ChangeStore();
/** A pad's own page sends its changes itself. */
const openPad = document.querySelector("#pad") && location.pathname.split("/")[2];
/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} pad */
function outboxFor(pad) {
  const outbox = new Outbox(pad, store);
  outbox.forgetIfErased = forgetIfErased;
  const strip = make("div", { class: "waiting-list strip", role: "status", hidden: "" });
  const list = new WaitingList(strip, outbox, store, () => addressOf(pad, store));
  outbox.onchange = () => list.draw();
  document.body.prepend(strip);
  return outbox;
}

function show() {
  for (const pad of [...store.pads.unmade, ...store.all().map((change) => change.pad)]) {
    if (pad !== openPad && !outboxes.has(pad)) outboxes.set(pad, outboxFor(pad));
  }
  for (const outbox of outboxes.values()) outbox.onchange();
}

function send() {
  show();
  return Promise.all(
    [...outboxes.values()].map(
      (outbox) => (outbox.waiting.length || !outbox.isMade) && outbox.sync(),
    ),
  );
}

document.head.append(make("link", { rel: "stylesheet", href: "/static/css/waiting.css" }));
addEventListener("storage", show);
addEventListener("online", send);
keepLooking(LOOK_MS, send);
send();
