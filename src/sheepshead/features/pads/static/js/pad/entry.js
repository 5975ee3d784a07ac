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
  const { entry, question, isLookingBack } = keeper;
  const { players, seated, dealer, sittingOut, rules, terms } = entry.deal;
  part("hand-number").textContent = entry.title;
  // Drawing again would close the list of dealers, and forget the doubles.
  const facts = JSON.stringify([question, entry.deal, isLookingBack, Boolean(entry.before)]);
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
  fill(dealerList, ...seated.map((one) => new Option(shortName(players[one] ?? ""), `${one}`)));
  dealerList.value = String(dealer);
  dealerList.onchange = () => {
    keeper.chooseDealer(Number(dealerList.value));
    redraw();
  };
  fill(
    part("question"),
    question.text,
    question.note ? make("small", {}, ` ${question.note}`) : null,
  );
  part("back").hidden = !keeper.canGoBack;
  part("back").onclick = () => {
    keeper.back();
    moveOn();
  };
  part("who-is-out").hidden = keeper.canGoBack || !sittingOut.length;
  part("cancel").hidden = !isLookingBack;
  part("cancel").textContent = entry.before ? "Add no hand" : "Keep the hand as it was";
  part("cancel").onclick = () => {
    keeper.startAfresh();
    moveOn();
  };
  part("doubles").hidden = !question.withDoubles;
  const how = rules.crack || rules.blitz ? "cracked, blitzed or doubled" : "doubled by agreement";
  fill(part("doubles"), ...doublesChoices(terms.most_doubles, how));
  fill(part("answers"), ...question.answers.map((answer) => answerButton(answer, take)));
}

/** @type {(most: number, how: string) => HTMLElement[]} */
function doublesChoices(most, how) {
  const choices = Array.from({ length: most + 1 }, (_, doubles) => {
    const radio = make("input", { type: "radio", name: "doubles", value: `${doubles}` });
    radio.checked = !doubles;
    return make("label", { class: "option" }, radio, doubles ? `×${2 ** doubles}` : "No");
  });
  return [make("legend", {}, make("small", {}, `First: was it ${how}?`)), ...choices];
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
