/** Puts the offer under the verdict of a game that the player has won. */
/** @import { TableView } from "#api" */
import { noteOffer, offerIfDue } from "./offer.js";

/** The result may be drawn again, and keeps its offer. @type {Map<string, ReturnType<typeof offerIfDue>>} */
const byGame = new Map();

/** @type {(view: TableView, table: HTMLElement) => Promise<void>} */
export async function offerAfterAWin({ id, number }, table) {
  const game = `${id} ${number}`;
  if (!byGame.has(game)) byGame.set(game, offerIfDue("your games"));
  const offer = await byGame.get(game);
  const verdict = table.querySelector(".game-over .verdict");
  if (!offer || offer.isConnected || !verdict) return;
  verdict.after(offer);
  noteOffer();
}
