/** The player's cards. */
/** @import { HeldCard } from "#api" */
/** @import { Handling } from "./card-drag.js" */
import { cardName, cardPicture, picture } from "../lib/cards.js";
import { fill, findAll, make } from "../lib/dom.js";
import { handleCard } from "./card-drag.js";
import { layOutHand } from "./hand-layout.js";
import { pageMoves } from "./keep-in-sight.js";
import { boxOf, flyFrom } from "./motion.js";

const DEAL_STEP_MS = 30;

export class Hand {
  #row;
  #handling;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} row
   * @param {Handling} handling
   */
  constructor(row, handling) {
    this.#row = row;
    this.#handling = handling;
    // Laying out changes the row's height, which an observer may not do while it is being told.
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(row);
    visualViewport?.addEventListener("resize", () => this.#layOut());
  }

  /**
   * @param {HeldCard[]} cards
   * @param {{selected: string[], advised: string[], choosing: boolean, open: boolean,
   *   toggling: boolean, markBlind: boolean}} state
   */
  draw(cards, { selected, advised, choosing, open, toggling, markBlind }) {
    for (const [card, button] of this.#buttons) {
      if (cards.some((held) => held.card === card)) continue;
      button.remove();
      this.#buttons.delete(card);
    }
    cards.forEach((held, index) => {
      const button = this.#buttonFor(held.card);
      if (this.#row.children[index] !== button) {
        this.#row.insertBefore(button, this.#row.children[index] ?? null);
      }
      const afterTrump = held.suit !== "trump" && cards[index - 1]?.suit === "trump";
      button.classList.toggle("trump", held.suit === "trump");
      button.classList.toggle("first-fail", afterTrump);
      button.classList.toggle("barred", Boolean(choosing && held.why_not));
      button.toggleAttribute("data-once", toggling);
      button.setAttribute("aria-pressed", String(selected.includes(held.card)));
      button.setAttribute("aria-disabled", String(!choosing || !open || held.why_not !== null));
      label(button, held, markBlind, advised.includes(held.card));
    });
    this.#row.classList.toggle("burying", markBlind);
    this.#layOut();
  }

  #layOut() {
    layOutHand(this.#row);
    this.#row.classList.toggle("throwable", !pageMoves());
  }

  /** @param {string} card */
  boxOf(card) {
    return boxOf(this.#buttons.get(card)?.firstElementChild ?? this.#row);
  }

  /** @param {DOMRect} dealer */
  dealFrom(dealer) {
    findAll(".face", this.#row).forEach((face, index) => {
      flyFrom(face, dealer, { delay: index * DEAL_STEP_MS });
    });
  }

  /** @param {string} card */
  #buttonFor(card) {
    let button = this.#buttons.get(card);
    if (!button) {
      const face = make(
        "span",
        { class: "face" },
        cardPicture(card),
        picture("trump-star", "star", "0 0 20 20"),
        make("span", { class: "tag" }),
      );
      button = make("button", { type: "button", class: "held" }, face);
      handleCard(button, card, this.#handling);
      this.#buttons.set(card, button);
    }
    return button;
  }
}

/** @type {(button: HTMLElement, held: HeldCard, markBlind: boolean, advised: boolean) => void} */
function label(button, held, markBlind, advised) {
  const fromBlind = markBlind && held.from_blind;
  const name = [
    cardName(held.card),
    held.suit === "trump" && "trump",
    fromBlind && "from the blind",
    held.under && `under, as ${held.suit}`,
    advised && "suggested",
  ];
  button.classList.toggle("advised", advised);
  button.setAttribute("aria-label", name.filter(Boolean).join(", "));
  for (const tag of findAll(".tag", button)) {
    fill(tag, held.under ? "Under" : "Blind");
    tag.hidden = !(held.under || fromBlind);
  }
}
