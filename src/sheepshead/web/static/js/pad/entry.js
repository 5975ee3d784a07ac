/** Entering a hand: one question at a time, each answered with one tap. */
/** @import { PadView } from "#api" */
/** @import { Answer, Facts } from "./questions.js" */
import { fill, find, make } from "../lib/dom.js";
import { gestureEndsIn } from "../lib/tap-guard.js";
import { shortName } from "../table/wording.js";
import { nextQuestion } from "./questions.js";

/**
 * @typedef {object} Task
 * @property {PadView} pad
 * @property {string} title
 * @property {number} dealer
 * @property {(facts: Facts, words: string) => void} done
 * @property {() => void} [cancel]
 */

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const dealerList = find("#dealer", HTMLSelectElement);
/** @type {Answer[]} */
let given = [];
/** @type {number | undefined} */
let chosenDealer;
/** @type {Task} */
let task;
let drawn = "";

export function startAfresh() {
  given = [];
  chosenDealer = undefined;
}

/** @param {Task} latest */
export function showEntry(latest) {
  task = latest;
  draw();
}

const dealer = () => chosenDealer ?? task.dealer;

/** @returns {Facts} */
const known = () => Object.assign({}, ...given.map(({ facts }) => facts));

function draw() {
  const { pad, title, cancel } = task;
  const question = nextQuestion(pad, dealer(), known());
  part("hand-number").textContent = title;
  // Drawing again would close the list of dealers, and forget the doubles.
  const facts = JSON.stringify([question, pad.players, dealer(), Boolean(cancel)]);
  if (!question || facts === drawn) return;
  drawn = facts;
  fill(dealerList, ...pad.players.map((name, chair) => new Option(shortName(name), `${chair}`)));
  dealerList.value = String(dealer());
  part("question").textContent = question.text;
  part("back").hidden = !given.length;
  part("cancel").hidden = !cancel;
  part("doubles").hidden = !(question.withDoubles && pad.most_doubles);
  fill(part("doubles"), ...doublesChoices(pad.most_doubles));
  fill(part("answers"), ...question.answers.map(answerButton));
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

/** @param {Answer} answer */
function answerButton(answer) {
  const { label, note, other } = answer;
  const button = make(
    "button",
    { type: "button", class: other ? "button other" : "button", "aria-disabled": "true" },
    label,
    note ? " " : null,
    note ? make("small", {}, note) : null,
  );
  setTimeout(() => button.setAttribute("aria-disabled", "false"), gestureEndsIn());
  button.onclick = () => take(answer);
  return button;
}

/** @param {Answer} answer */
function take(answer) {
  const doubles = Number(find(":checked", HTMLInputElement, part("doubles")).value);
  given.push(answer);
  if (!nextQuestion(task.pad, dealer(), known())) {
    const facts = { ...known(), doubles, dealer: dealer() };
    const words = given.map((each) => each.words).join(", ");
    startAfresh();
    task.done(facts, doubles ? `${words}, ×${2 ** doubles}` : words);
  }
  moveOn();
}

function moveOn() {
  draw();
  part("question").focus();
}

part("back").onclick = () => {
  given.pop();
  moveOn();
};
part("cancel").onclick = () => task.cancel?.();
dealerList.onchange = () => {
  given = [];
  chosenDealer = Number(dealerList.value);
  draw();
};
