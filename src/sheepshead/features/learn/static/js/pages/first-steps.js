/** Shows one step at a time. The address says which, so Back and a reload both work. */
import { playFirstGame } from "../learn/first-game.js";
import { messageOf, showNotice } from "../lib/banner.js";
import { find, findAll } from "../lib/dom.js";

const steps = findAll("[data-step]");
let leaving = false;

function showStep() {
  const current = steps.find(({ dataset }) => `#${dataset.step}` === location.hash) ?? steps[0];
  for (const step of steps) step.hidden = step !== current;
  find("h1", HTMLElement, current).focus();
  scrollTo(0, 0);
}

/** @type {(step: HTMLElement, card: HTMLElement) => void} */
function answer(step, card) {
  const [reply, onward] = [find(".aside", HTMLElement, step), find(".big", HTMLElement, step)];
  for (const each of findAll("[data-reply]", step)) {
    each.setAttribute("aria-pressed", String(each === card));
  }
  for (const face of findAll("[data-face]", step)) face.hidden = !face.previousElementSibling;
  reply.textContent = card.dataset.reply ?? "";
  onward.hidden &&= !("right" in card.dataset);
  (onward.hidden ? reply : onward).scrollIntoView({ block: "nearest" });
}

async function leave() {
  if (leaving) return;
  leaving = true;
  await playFirstGame().catch((error) => showNotice(messageOf(error)));
  leaving = false;
}

steps.forEach((step, index) => {
  for (const card of findAll("[data-reply]", step)) {
    card.addEventListener("click", () => answer(step, card));
  }
  const following = steps[index + 1]?.dataset.step;
  find(".big", HTMLElement, step).addEventListener("click", () =>
    following ? location.assign(`#${following}`) : leave(),
  );
});
addEventListener("hashchange", showStep);
showStep();
