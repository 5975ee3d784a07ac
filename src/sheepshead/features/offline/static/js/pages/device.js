/** The table, for the game on this device. It is drawn from the store while Python starts. */
/** @import { DeviceGame } from "../offline/device-game.js" */
import { showFailure } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ANY_PARTNER } from "../lib/table-size.js";
import { api, source } from "../net/api.js";
import { departure } from "../net/live-table.js";
import { useTheDevice, wasGivenUp } from "../offline/device-source.js";
import { showState } from "../offline/device-strip.js";
import { offerTheOtherGame } from "../offline/other-game.js";
import { ownSettings } from "../offline/own-settings.js";
import { adopt, sitAt, startGame } from "./room.js";

/** Neither holds up play, or says anything if there is no signal. */
async function useTheSignal() {
  await (await import("../offline/upload.js")).sendHands();
  (await import("../offline/replace-release.js")).replaceRelease();
}

/** @param {DeviceGame} game */
function followTheOtherTab({ stored, release }) {
  if (!stored) location.replace("/home");
  else if (stored.release !== release) location.reload();
  else sitAt(stored.view);
}

/** @param {DeviceGame} game */
async function sitDown(game) {
  const { stored, release } = game;
  showState(game);
  source.device?.followSettings();
  offerTheOtherGame();
  adopt(await api.profile());
  if (stored?.release === release) await sitAt(stored.view);
  else if (!stored || stored.view.winners.length || wasGivenUp(stored.id))
    startGame({ otherwise: stored?.view.next_rules ?? ANY_PARTNER });
  // Its release was removed from the device, so its view is built again from its log.
  else await sitAt(await game.askAt(stored.id, ""));
}

async function sayItIsNotHere() {
  pageIsReady();
  find("#not-here", HTMLElement).hidden = false;
}

/** @param {DeviceGame | undefined} game */
function open(game) {
  if (!game) return startPage(sayItIsNotHere);
  const withExpert = [ownSettings().bots, game.stored?.view.bots].includes("expert");
  game.getReady(withExpert).then(useTheSignal, showFailure);
  addEventListener("online", useTheSignal);
  game.addEventListener("finished", useTheSignal);
  game.addEventListener("replaced", () => followTheOtherTab(game));
  startPage(() => sitDown(game));
}

departure.held = true;
find("#settings [href='/keep']", HTMLElement).remove();
find("#menu nav", HTMLElement).prepend(find("#other-game-in-menu", HTMLElement));
useTheDevice().then(open, (error) => {
  pageIsReady();
  showFailure(error);
});
