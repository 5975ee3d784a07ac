/** Saying who comes, who goes and who sits out. */
/** @import { Scorekeeper } from "./scorekeeper.js" */
import { announce } from "../lib/announcer.js";
import { messageOf } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { shortName } from "../table/wording.js";
import { numberOf } from "./numbering.js";

/** @type {(keeper: Scorekeeper, done: () => void) => void} */
export function offerComingAndGoing(keeper, done) {
  const dialog = find("#comings", HTMLDialogElement);
  const form = find("#newcomer", HTMLFormElement);
  const [neighbour, problem] = [
    find("select", HTMLSelectElement, form),
    find("#goings-problem", HTMLElement),
  ];
  const shown = keeper.outlook;
  const { players, order, seated } = shown;
  const nameOf = (/** @type {number} */ player) => shortName(players[player] ?? "");
  /** @param {string} id the change's */
  const finish = (id) => {
    dialog.close();
    announce(`${keeper.outbox.waiting.find((change) => change.id === id)?.words}.`);
    done();
  };

  const rows = order.map((player) => {
    const isHere = seated.includes(player);
    const deed = isHere ? "Leaves" : "Comes back";
    const label = `${deed}: ${nameOf(player)}`;
    const button = make("button", { type: "button", class: "small", "aria-label": label }, deed);
    button.onclick = () => {
      try {
        const name = players[player] ?? "";
        finish(isHere ? keeper.unseat(player, shown) : keeper.seat(name, undefined, shown));
      } catch (error) {
        fill(problem, messageOf(error));
        problem.hidden = false;
        problem.scrollIntoView({ block: "nearest" });
      }
    };
    return make("li", { class: "line" }, make("span", { dir: "auto" }, nameOf(player)), button);
  });
  fill(find("#goings", HTMLElement), ...rows);

  form.reset();
  fill(neighbour, ...seated.map((player) => new Option(nameOf(player), `${player}`)));
  neighbour.selectedIndex = seated.length - 1;
  problem.hidden = find(".problem", HTMLElement, form).hidden = true;
  onSubmit(form, async (typed) => {
    const name = String(typed.get("name"));
    const known = numberOf(name, players);
    if (known !== undefined && !seated.includes(known) && !(await isBack(nameOf(known)))) return;
    finish(keeper.seat(name, Number(neighbour.value), shown));
  });
  dialog.showModal();
}

/** @param {string} name */
const isBack = (name) =>
  confirmed({
    title: `Is it the ${name} who left?`,
    words: `If so, ${name}’s total carries on. For another ${name}, add an initial.`,
    no: "Someone else",
    yes: "Same person",
  });

/** @type {(keeper: Scorekeeper, done: () => void) => void} */
export function offerSittingOut(keeper, done) {
  const dialog = find("#sitting-out", HTMLDialogElement);
  const form = find("#sitting-out-form", HTMLFormElement);
  const { players, seated, sittingOut } = keeper.entry.deal;
  const ticked = () => new FormData(form).getAll("out").map(Number);
  const count = () =>
    fill(
      find(".balance", HTMLElement, form),
      `${ticked().length} out, and ${seated.length - ticked().length} with cards.`,
    );
  const options = seated.map((player) => {
    const box = make("input", { type: "checkbox", name: "out", value: `${player}` });
    box.checked = sittingOut.includes(player);
    return make("label", { class: "option" }, box, shortName(players[player] ?? ""));
  });
  fill(find(".ticks", HTMLElement, form), ...options);
  find(".problem", HTMLElement, form).hidden = true;
  form.onchange = count;
  count();
  onSubmit(form, async () => {
    keeper.chooseSittingOut(ticked());
    dialog.close();
    done();
  });
  dialog.showModal();
}
