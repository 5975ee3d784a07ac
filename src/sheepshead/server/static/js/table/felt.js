/** The felt: seats, the blind, the trick and the public facts. */
/** @import { ShownTrick, TableView } from "#api" */

import { rulesInShort } from "../dialogs/rules.js";
import { cardName, cardPicture, cardSign, HIDDEN, labelledCard } from "../lib/cards.js";
import { fill, find, findAll, make, refill } from "../lib/dom.js";
import { hasPartners } from "../lib/table-size.js";
import { boxOf, flyCopyTo, flyFrom } from "./motion.js";
import { placeOf, seatElement } from "./seats.js";
import { who } from "./wording.js";

export class Felt {
  #felt;
  /** The cards in the trick are kept, as one may still be in flight. @type {Map<string, HTMLElement>} */
  #played = new Map();

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#felt = felt;
    // The styles size the trick by the room that it has, and iOS 15 has no container units.
    const centre = this.#part("centre");
    new ResizeObserver(() => {
      centre.style.setProperty("--room-width", `${centre.clientWidth}px`);
      centre.style.setProperty("--room-height", `${centre.clientHeight}px`);
    }).observe(centre);
  }

  /** @param {string} name */
  #part(name) {
    return find(`.${name}`, HTMLElement, this.#felt);
  }

  /** @param {TableView} view */
  draw(view) {
    const seats = view.players.map((player, seat) => seatElement(view, player, seat));
    const out = seats.filter((_, seat) => view.sitting_out.includes(seat));
    this.#felt.dataset.seats = String(seats.length - out.length);
    const inPlay = seats.filter((seat) => !out.includes(seat));
    refill(this.#part("seats"), inPlay);
    fill(this.#part("bench"), make("span", { "aria-hidden": "true" }, "Sitting out"), ...out);
    this.#part("bench").hidden = !out.length;
    const blind = this.#part("blind");
    blind.hidden = view.phase !== "pick";
    if (blind.childElementCount !== view.blind_size) {
      fill(blind, ...Array.from({ length: view.blind_size }, () => cardPicture(HIDDEN)));
    }
    this.#drawTrick(view, view.trick);
    this.#drawFacts(view);
    for (const button of findAll(".rules-in-force", this.#felt)) {
      fill(button, ...rulesInShort(view.rules));
    }
  }

  /**
   * @param {TableView} view
   * @param {ShownTrick | null} trick
   */
  #drawTrick(view, trick) {
    const plays = trick?.plays ?? [];
    const keys = plays.map(({ seat, card }) => `${placeOf(view, seat)} ${card}`);
    for (const [key, element] of this.#played) {
      if (keys.includes(key)) continue;
      element.remove();
      this.#played.delete(key);
    }
    plays.forEach(({ seat, card }, index) => {
      const key = keys[index] ?? "";
      const element = this.#played.get(key) ?? this.#layDown(key, card, placeOf(view, seat));
      const winning = seat === trick?.winner;
      const label = `${who(view, seat)}: ${cardName(card)}${winning ? ", winning" : ""}`;
      element.classList.toggle("winning", winning);
      element.firstElementChild?.setAttribute("aria-label", label);
      const mark = find(".mark", HTMLElement, element);
      mark.textContent = winning && plays.length > 1 ? "High" : "Led";
      mark.hidden = !winning && index > 0;
      find(".player", HTMLElement, element).textContent = who(view, seat);
    });
  }

  /** @type {(key: string, card: string, place: number | string) => HTMLElement} */
  #layDown(key, card, place) {
    const mark = make("span", { class: "mark", "aria-hidden": "true" });
    const player = make("span", { class: "player", "aria-hidden": "true" });
    const element = make("div", { class: `played at-${place}` }, labelledCard(card), mark, player);
    this.#played.set(key, element);
    this.#part("trick").append(element);
    return element;
  }

  /** @param {TableView} view */
  #drawFacts({ rules, called, called_under, stake, recracked }) {
    const hasACall = hasPartners(rules) && (rules.partner === "called-ace" || rules.jack_choice);
    this.#felt.classList.toggle("awaits-a-call", Boolean(hasACall));
    const fact = this.#part("called");
    fact.hidden = !called;
    if (called) {
      const sign = make("span", { role: "img", "aria-label": cardName(called) }, cardSign(called));
      fill(fact, "Called card", sign, called_under && "under");
    }
    this.#part("stake").hidden = stake === 1;
    fill(
      this.#part("stake"),
      "Stake",
      make("strong", {}, `×${stake}`),
      recracked && make("small", {}, "recracked"),
    );
  }

  /** @type {(view: TableView, seat: number) => DOMRect} */
  boxOfSeat(view, seat) {
    return boxOf(this.#part(`place-${placeOf(view, seat)} .portrait`));
  }

  /** @param {DOMRect} dealer */
  dealFrom(dealer) {
    findAll(".backs, .blind", this.#felt).forEach((pile, index) => {
      flyFrom(pile, dealer, { delay: index * 30 });
    });
  }

  /** @param {DOMRect} picker */
  sendBlindTo(picker) {
    flyCopyTo(this.#part("blind"), picker, this.#part("leaving"));
  }

  /** @type {(origin: DOMRect, fromHand: boolean) => void} */
  landLastCard(origin, fromHand) {
    const card = this.#part("trick").lastElementChild;
    if (card) flyFrom(card, origin, fromHand ? { scale: 1.1, opacity: 1 } : {});
  }

  /** @param {DOMRect} winner */
  sweepTo(winner) {
    for (const card of this.#played.values()) flyCopyTo(card, winner, this.#part("leaving"));
  }
}
