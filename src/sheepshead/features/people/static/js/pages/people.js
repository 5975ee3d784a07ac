/** People, which keeps its list of who is playing up to date. */
import { seatInOneTap } from "../friends/find-a-game.js";
import { find, findAll, make, refill } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";

const LOOK_MS = 5000;
const PATIENCE_MS = 8000;
const board = find("#playing-now", HTMLElement);

async function whoIsPlaying() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const reply = await fetch("/people/playing", { signal: patience.signal });
  if (!reply.ok) throw new Error(reply.statusText);
  return [...new DOMParser().parseFromString(await reply.text(), "text/html").body.children];
}

seatInOneTap();
keepLooking(LOOK_MS, async () => {
  const unknown = make("p", { class: "chalked" }, "The list cannot be fetched just now.");
  const latest = await whoIsPlaying().catch(() => [unknown]);
  const more = latest.find((part) => part instanceof HTMLDetailsElement);
  more?.toggleAttribute("open", Boolean(board.querySelector("details[open]")));
  const focused = board.querySelector(":focus")?.getAttribute("href");
  refill(board, latest);
  findAll("a", board)
    .find((link) => link.getAttribute("href") === focused)
    ?.focus({ preventScroll: true });
});
