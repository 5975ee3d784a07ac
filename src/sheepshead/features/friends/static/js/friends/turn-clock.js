/** The clock of a table that runs itself: a dial that empties, and the seconds in words. */
/** @import { TableView, TurnClock } from "#api" */
import { announce } from "../lib/announcer.js";
import { showNotice } from "../lib/banner.js";
import { openDialog } from "../lib/dialogs.js";
import { make } from "../lib/dom.js";
import { onWake } from "../lib/wake.js";
import { ask } from "../net/api.js";
import { sound } from "../table/sound.js";
import { counted } from "../table/wording.js";

const TICK_MS = 250;
const WARNING_SECONDS = 15;

const dial = make("span", { class: "dial" });
const whose = make("span", { class: "whose" });
const figure = make("b");
export const clockFace = make("span", { role: "timer", hidden: "" }, dial, whose, " ", figure);

/** @type {TableView | undefined} */
let shown;
/** How far the server's clock is ahead of this one, in seconds. A phone's can be hours out. @type {number | undefined} */
let ahead;
let setAt = "";
let warnedOf = 0;
let ticking = 0;

async function setTheClock() {
  if (!shown) return;
  // While it is not known, the clock is not shown.
  const time = await ask(`/api/tables/${shown.id}/time`, undefined, { tries: 3 }).catch(() => {});
  if (time) ahead = time.now - Date.now() / 1000;
  else setAt = "";
  tick();
}

/** @type {(view: TableView, clock: TurnClock) => string} */
function wordsFor(view, { awaits, seat }) {
  if (view.phase === "waiting") return "Starts in";
  if (awaits !== "turn") return awaits === "deal" ? "Next hand in" : "Next game in";
  return seat === view.seat ? "You have" : "They have";
}

function tick() {
  const clock = shown?.clock;
  clockFace.hidden = !clock || ahead === undefined;
  clockFace.parentElement?.classList.toggle("timed", !clockFace.hidden);
  if (!shown || !clock || ahead === undefined) return;
  const remaining = Math.floor(clock.ends_at - ahead - Date.now() / 1000);
  const left = Math.max(0, Math.min(remaining, clock.seconds));
  const own = clock.awaits === "turn" && clock.seat === shown.seat;
  const short = own && left <= WARNING_SECONDS;
  clockFace.className = `clock${own ? " own" : ""}${short ? " short" : ""}`;
  dial.style.setProperty("--left", `${(100 * left) / clock.seconds}%`);
  write(whose, short ? "Only" : wordsFor(shown, clock));
  write(figure, `${left} s${short ? " left" : ""}`);
  if (!short || !left || warnedOf === clock.ends_at) return;
  warnedOf = clock.ends_at;
  // A dialog hides the clock.
  const warn = openDialog() ? showNotice : announce;
  warn(`You have ${counted(left, "second")} left. Then the computer plays for you.`);
  sound.yourTurn();
}

/** @type {(element: HTMLElement, text: string) => void} */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(view: TableView, live: boolean) => void} `live` is false while the screen catches up */
export function showClock(view, live) {
  shown = live ? view : { ...view, clock: null };
  const hand = `${view.id} ${view.number}`;
  if (view.friends?.runs_itself && hand !== setAt) {
    setAt = hand;
    setTheClock();
  }
  clearInterval(ticking);
  if (shown.clock) ticking = setInterval(tick, TICK_MS);
  tick();
}

onWake(() => shown?.friends?.runs_itself && setTheClock());
