/** Draws the entry of a hand: one question at a time, each answered with one tap. */
/** @import { Answer } from "./questions.js" */
/** @import { Scorekeeper } from "./scorekeeper.js" */
import { announce } from "../lib/announcer.js";
import { fill, find, make } from "../lib/dom.js";
import { shortName } from "../table/wording.js";

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const dealerList = find("#dealer", HTMLSelectElement);
let drawn = "";

/** @type {(keeper: Scorekeeper, redraw: () => void) => void} */
export function drawEntry(keeper, redraw) {
  const { entry, question, isCorrecting } = keeper;
  const { players, dealer, terms } = entry.deal;
  part("hand-number").textContent = entry.title;
  // Drawing again would close the list of dealers, and forget the doubles.
  const facts = JSON.stringify([question, players, dealer, terms, isCorrecting]);
  if (!question || facts === drawn) return;
  drawn = facts;

  const moveOn = () => {
    redraw();
    part("question").focus();
  };
  /** @param {Answer} answer */
  const take = (answer) => {
    const doubles = Number(find(":checked", HTMLInputElement, part("doubles")).value);
    const words = keeper.answer(answer, doubles);
    if (words) announce(`Entered: ${words}.`);
    moveOn();
  };
  fill(dealerList, ...players.map((name, chair) => new Option(shortName(name), `${chair}`)));
  dealerList.value = String(dealer);
  dealerList.onchange = () => {
    keeper.chooseDealer(Number(dealerList.value));
    redraw();
  };
  part("question").textContent = question.text;
  part("back").hidden = !keeper.canGoBack;
  part("back").onclick = () => {
    keeper.back();
    moveOn();
  };
  part("cancel").hidden = !isCorrecting;
  part("cancel").onclick = () => {
    keeper.startAfresh();
    moveOn();
  };
  part("doubles").hidden = !(question.withDoubles && terms.most_doubles);
  fill(part("doubles"), ...doublesChoices(terms.most_doubles));
  fill(part("answers"), ...question.answers.map((answer) => answerButton(answer, take)));
}

/** @param {number} most */
function doublesChoices(most) {
  const choices = Array.from({ length: most + 1 }, (_, doubles) => {
    const radio = make("input", { type: "radio", name: "doubles", value: `${doubles}` });
    radio.checked = !doubles;
    return make("label", { class: "option" }, radio, doubles ? `×${2 ** doubles}` : "No");
  });
  return [make("legend", {}, make("small", {}, "First: was it cracked or blitzed?")), ...choices];
}

/** @type {(answer: Answer, take: (answer: Answer) => void) => HTMLElement} */
function answerButton(answer, take) {
  const { label, note, other } = answer;
  const button = make(
    "button",
    { type: "button", class: other ? "button" : "button primary" },
    label,
    note ? " " : null,
    note ? make("small", {}, note) : null,
  );
  button.onclick = () => take(answer);
  return button;
}
