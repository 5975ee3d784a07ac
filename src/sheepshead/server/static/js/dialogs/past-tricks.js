/** Every finished trick of this hand, the latest first. */
/** @import { ShownTrick, TableView } from "#api" */
import { cardOverName } from "../lib/cards.js";
import { fill, find, make } from "../lib/dom.js";
import { who, worthOf } from "../table/wording.js";

/** @param {TableView} view */
export function showPastTricks(view) {
  const dialog = find("#last-trick", HTMLDialogElement);
  const body = find(".dialog-body", HTMLElement, dialog);
  fill(body, ...view.tricks.map((trick, index) => pastTrick(view, trick, index + 1)).reverse());
  dialog.showModal();
  body.scrollTop = 0;
}

/** @type {(view: TableView, trick: ShownTrick, number: number) => HTMLElement} */
function pastTrick(view, trick, number) {
  const cards = trick.plays.map(({ seat, card }, index) => {
    const figure = cardOverName(card, who(view, seat), !index && "led");
    figure.classList.toggle("winning", seat === trick.winner);
    return figure;
  });
  return make(
    "section",
    {},
    make("h3", {}, `Trick ${number}: ${who(view, trick.winner)} took ${worthOf(trick)}`),
    make("div", { class: "past-trick row centred" }, ...cards),
  );
}
