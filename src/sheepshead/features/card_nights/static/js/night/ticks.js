/** The door's list. A tick shows at once, and waits on the phone until the server has it. */
import { messageOf } from "../lib/banner.js";
import { find, findAll } from "../lib/dom.js";
import { notebook } from "../lib/storage.js";
import { listed, shortName } from "../table/wording.js";
import { parts, refresh } from "./live-parts.js";
import { nightPath, tell } from "./this-night.js";

const FEW_TO_LOOK_THROUGH = 30;

/** By night, whether each person is here. @type {import("../lib/storage.js").Notebook<Record<string, boolean>>} */
const unsent = notebook("door");
const waiting = () => unsent.read(nightPath) ?? {};
const boxes = () => findAll("#ticks input").filter((box) => box instanceof HTMLInputElement);
const nameOf = (/** @type {HTMLElement} */ box) => box.getAttribute("aria-label") ?? "";
let sending = Promise.resolve();

/** Resolves once every tick so far has been answered. */
export const ticksSent = () => sending;

function draw() {
  const [ticks, all] = [waiting(), boxes()];
  const sought = find("#looking input", HTMLInputElement).value.trim().toLowerCase();
  for (const box of all) {
    box.checked = ticks[box.value] ?? box.defaultChecked;
    box.closest("li")?.toggleAttribute("hidden", !nameOf(box).toLowerCase().includes(sought));
  }
  find("#looking", HTMLElement).hidden = !sought && all.length <= FEW_TO_LOOK_THROUGH;
  const count = find("#tick-count", HTMLElement);
  const here = all.filter((box) => box.checked).length;
  const words = `${here} here${Object.keys(ticks).length ? " · saving…" : ""}`;
  if (count.textContent !== words) count.textContent = words;
}

/** Everyone who has come goes in one request, and each who has left in their own. */
async function sendSome() {
  const ticks = Object.entries(waiting());
  const come = ticks.filter(([, here]) => here).map(([key]) => key);
  const isHere = come.length > 0;
  const keys = isHere ? come : ticks.slice(0, 1).map(([key]) => key);
  const sent = () => boxes().filter((box) => keys.includes(box.value));
  try {
    await (isHere ? tell("players", { members: keys }) : tell("players/drop", { person: keys[0] }));
    for (const box of sent()) box.defaultChecked = isHere;
  } catch (error) {
    const problem = find("#tick-problem", HTMLElement);
    const names = listed(sent().map((box) => shortName(nameOf(box))));
    problem.textContent = `That was not saved${names && ` for ${names}`}. ${messageOf(error)}`;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }
  const left = Object.entries(waiting()).filter(
    ([key, here]) => !(keys.includes(key) && here === isHere),
  );
  unsent.write(nightPath, Object.fromEntries(left));
  await refresh();
  draw();
}

function send() {
  sending = sending.then(async () => {
    while (Object.keys(waiting()).length) await sendSome();
  });
}

export function offerTicks() {
  find("#ticks", HTMLElement).onchange = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    find("#tick-problem", HTMLElement).hidden = true;
    unsent.write(nightPath, { ...waiting(), [target.value]: target.checked });
    draw();
    send();
  };
  find("#looking input", HTMLInputElement).oninput = draw;
  parts.addEventListener("change", draw);
  draw();
  send();
}
