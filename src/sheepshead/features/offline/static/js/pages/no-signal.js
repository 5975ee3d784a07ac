/** Offers the game if it is stored, and watches for the server. */
import { find, findAll, sleep } from "../lib/dom.js";
import { ask } from "../net/api.js";
import { unfinishedGame } from "../offline/game-store.js";
import { storedRelease } from "../offline/release-store.js";

const BETWEEN_TRIES_MS = 4000;
const news = find("#signal", HTMLElement);

async function offerTheGame() {
  const isStored = Boolean(await storedRelease().catch(() => undefined));
  if (isStored && (await unfinishedGame().catch(() => undefined)))
    find("[href='/device'] small", HTMLElement).textContent = "Carry on with your game.";
  for (const part of findAll("[data-stored]")) part.hidden = part.dataset.stored !== `${isStored}`;
}

/** Home does not change under a finger, since what it offers works either way. */
async function watchForTheServer() {
  for (;;) {
    await sleep(BETWEEN_TRIES_MS);
    if (document.hidden) continue;
    const isBack = await ask("/healthz?backups=false", undefined, { tries: 1 }).catch(() => false);
    if (isBack && !("home" in news.dataset)) return location.reload();
    const words = isBack ? "The signal is back. Tap “Try again”." : news.dataset.away;
    if (words && news.textContent !== words) news.textContent = words;
  }
}

// A link to the same address would only scroll, if the address has a # in it.
find("#try-again", HTMLElement).addEventListener("click", () => location.reload());
addEventListener("pageshow", offerTheGame);
offerTheGame();
watchForTheServer();
