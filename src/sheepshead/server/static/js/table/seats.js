/** A seat: its face, cards, pile of tricks, name, score, and the tokens that everyone may see. */
/** @import { Player, TableView } from "#api" */
import { cardName, cardSign, picture } from "../lib/cards.js";
import { make } from "../lib/dom.js";
import { ownFace } from "../lib/preferences.js";
import { hasPartners } from "../lib/table-size.js";
import { counted, isComputer, nameOf, oneself, signed, tightName, totalOf } from "./wording.js";

/** By the number who have cards, which of the ring's five places they take. @type {Record<number, number[]>} */
const PLACES = { 3: [0, 2, 3], 4: [0, 1, 2, 4], 5: [0, 1, 2, 3, 4] };

/** Where a seat is drawn: 0 for the player, then clockwise. Those who sit out are on the bench. */
export function placeOf(/** @type {TableView} */ view, /** @type {number} */ seat) {
  const own = view.seat ?? oneself(view)?.seat ?? 0;
  const ring = view.players
    .map((_, step) => (own + step) % view.players.length)
    .filter((chair) => !view.sitting_out.includes(chair));
  return PLACES[ring.length]?.[ring.indexOf(seat)] ?? `out-${seat}`;
}

/** Each bot has its own. Whoever has chosen none is a sheep. @type {(view: TableView, seat: number) => Element} */
export function faceOf(view, seat) {
  const { bot, name, face } = view.players[seat] ?? {};
  // A lesson, a puzzle or a review is at no table, and its view is the same for everyone.
  const chosen = !view.id && seat === view.seat ? ownFace() : face;
  if (chosen)
    return make("img", { class: "likeness", src: `/static/faces/${chosen}.svg`, alt: "" });
  const drawn = bot && document.getElementById(`face-${name}`);
  return picture(drawn ? drawn.id : `face-${seat}`, "likeness", "0 0 64 64");
}

/** @type {(view: TableView, player: Player, seat: number) => HTMLElement} */
export function seatElement(view, player, seat) {
  const name = nameOf(view, seat);
  const place = placeOf(view, seat);
  const person = view.friends?.people.find((one) => one.seat === seat && !one.coming);
  const absence = person?.stand_in ? "Computer plays" : Boolean(person?.away) && "Away";
  const toAct = seat === view.turn;
  const out = view.sitting_out.includes(seat);
  return make(
    "div",
    {
      class: `${out ? "sitter" : "seat"} place-${place}${toAct ? " to-act" : ""}`,
      role: "group",
      "aria-label": toAct ? `${name}, to act` : name,
    },
    make(
      "div",
      { class: "portrait" },
      faceOf(view, seat),
      seat !== view.seat && make("div", { class: "backs" }, ...backs(player.cards)),
      !out && pile(player.tricks),
      absence && make("span", { class: "absence" }, absence),
      isComputer(view, seat) && make("span", { class: "absence computer" }, "Computer"),
    ),
    make(
      "div",
      { class: "plate" },
      make("bdi", { class: "name" }, tightName(view, seat)),
      make("span", { class: "unseen" }, "score"),
      make("span", { class: "total" }, signed(totalOf(view, seat))),
    ),
    make("div", { class: "tokens row" }, ...tokens(view, player, seat), blitzToken(player)),
  );
}

/** @param {number} count */
function backs(count) {
  return Array.from({ length: count }, (_, index) => {
    const card = make("span", { class: "back" });
    card.style.setProperty("--from-middle", String(index - (count - 1) / 2));
    return card;
  });
}

/** @param {number} tricks */
function pile(tricks) {
  if (!tricks) return make("span", { class: "unseen" }, "0 tricks");
  const attributes = { class: "pile", role: "img", "aria-label": counted(tricks, "trick") };
  return make("div", attributes, ...backs(tricks + 1), make("b", {}, String(tricks)));
}

/** At most two: the seat's part in the hand, and the deal. @type {(view: TableView, player: Player, seat: number) => HTMLElement[]} */
function tokens(view, player, seat) {
  /** @type {[boolean, string][]} */
  const parts = [
    [seat === view.picker && seat === view.partner && hasPartners(view.rules), "Alone"],
    [seat === view.picker, "Picker"],
    [seat === view.partner, "Partner"],
    [seat === view.cracker, "Cracked"],
    [player.passed && !view.leaster, "Passed"],
  ];
  const words = [parts.find(([applies]) => applies)?.[1], seat === view.dealer && "Dealer"];
  return words.flatMap((word) => {
    if (!word) return [];
    const kind = word.toLowerCase();
    const sign = kind !== "passed" && picture(`token-${kind}`, "sign", "0 0 20 20");
    return make("span", { class: `token ${kind}` }, sign, word);
  });
}

/** The Queens that it showed lie here until they are played. @param {Player} player */
function blitzToken({ blitz, shown }) {
  if (!blitz) return null;
  const label = ["Blitz", ...shown.map(cardName)].join(", ");
  const attributes = { class: "token blitz", role: "img", "aria-label": label };
  return make("span", attributes, ...(shown.length ? shown.map(cardSign) : ["Blitz"]));
}
