/** What has happened in a hand that the player must not miss. Each sentence stays true all hand. */
/** @import { TableView } from "#api" */
import { cardName } from "../lib/cards.js";
import { hasPartners } from "../lib/table-size.js";
import { does, nameOf, partnerCard, who } from "./wording.js";

/** In the order that it happened. @param {TableView} view */
export function newsOf(view) {
  if (!["crack", "recrack", "play"].includes(view.phase)) return [];
  const { picker, partner, cracker, recracker, seat } = view;
  /** @type {(other: number | null, deed: string) => string | false} */
  const blitzBy = (other, deed) => {
    const colour = other !== null && other !== seat && view.players[other]?.blitz;
    if (other === null || !colour) return false;
    return `${who(view, other)} ${deed} with both ${colour} Queens, which doubles the hand.`;
  };
  if (picker === null && view.hands_out) return ["Everyone passed: a leaster!"];
  if (picker === null) return ["Everyone passed: a leaster! Take a trick, but the fewest points."];
  const revealed = partner !== null && partner !== seat && !openlyAlone(view);
  const [blitz, terms] = [blitzBy(picker, "picks, and blitzes"), contract(view, picker)];
  return [
    blitz,
    !(blitz && terms === `${does(view, picker, "pick")}.`) && terms,
    cracker !== null && cracker !== seat && `${does(view, cracker, "crack")}: double stakes.`,
    blitzBy(cracker, "blitzes"),
    recracker !== null &&
      recracker !== seat &&
      `${does(view, recracker, "recrack")}: doubled again.`,
    revealed && `${who(view, partner)} is ${partner === picker ? "playing alone" : "the partner"}.`,
  ].filter((news) => typeof news === "string");
}

/** @param {TableView} view */
const openlyAlone = (view) =>
  !hasPartners(view.rules) || view.history.some(([, action]) => action === "alone");

/** @type {(view: TableView, picker: number) => string | false} */
function contract(view, picker) {
  const card = cardName(partnerCard(view));
  if (view.role === "partner") {
    return `You hold the ${card}, so you are ${nameOf(view, picker)}’s partner.`;
  }
  if (picker === view.seat) {
    return (
      view.role === "alone" && !openlyAlone(view) && `The ${card} is yours, so you play alone.`
    );
  }
  const picks = does(view, picker, "pick");
  if (!hasPartners(view.rules)) return `${picks}.`;
  if (openlyAlone(view)) return `${picks}, and goes alone.`;
  if (!view.called) return `${picks}.`;
  return `${picks}, and calls the ${card}${view.called_under ? ", under" : ""}.`;
}
