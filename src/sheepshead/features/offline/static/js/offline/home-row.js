/** Lists the unfinished game on this device among Home's games. */
import { find, make } from "../lib/dom.js";
import { signed } from "../table/wording.js";
import { unfinishedGame } from "./game-store.js";

export async function listTheDevicesGame() {
  const view = (await unfinishedGame())?.view;
  if (!view) return;
  const row = find("#device-game", HTMLElement);
  const note = `Hand ${view.number}. You have ${signed(view.totals[view.seat ?? 0] ?? 0)}.`;
  find("span", HTMLElement, row).append(" ", make("small", {}, note));
  row.hidden = false;
}
