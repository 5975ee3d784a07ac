/** Bringing in a club's past scores: choose, answer, look, store; and undo. */
/** @import { SheetReport } from "#api" */
import { messageOf, showNotice } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find, findAll } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { asked, counted, understood } from "../past/understood.js";

const PATIENCE_MS = 180_000;
const path = `/api/clubs/${location.pathname.split("/")[2]}/history`;
const choose = find("#choose", HTMLFormElement);
const questions = find("#questions", HTMLFormElement);
const preview = find("#understood", HTMLFormElement);
const stored = find("#stored", HTMLElement);
const chooser = find("[type=file]", HTMLInputElement, choose);

let sheet = new Blob();
/** @type {Map<string, unknown>} */
const answers = new Map();
/** The matches that were changed, by the name's place in the file. @type {Map<string, string>} */
const matches = new Map();
let latest = 0;

/**
 * A large file takes longer than `ask` waits. Sending any of these again is safe.
 * @type {(address: string, doing: string, body?: Blob) => Promise<any>}
 */
async function post(address, doing, body) {
  const working = find("#working", HTMLElement);
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  fill(working, doing);
  const reply = await fetch(address, { method: "POST", body, signal: patience.signal })
    .then(async (response) => ({ ok: response.ok, said: await response.json() }))
    .catch(() => ({ ok: false, said: { detail: "The server did not answer. Try again." } }));
  fill(working);
  if (!reply.ok) throw new Error(reply.said.detail);
  return reply.said;
}

/** @type {(storing: boolean) => Promise<SheetReport>} */
function send(storing) {
  const query = new URLSearchParams({ preview: `${!storing}` });
  for (const pair of answers) query.append("answer", pair.join(":"));
  for (const pair of matches) query.append("match", pair.join(":"));
  return post(`${path}?${query}`, storing ? "Storing…" : "Reading…", sheet);
}

/** @param {HTMLElement} step */
function show(step) {
  for (const one of [choose, questions, preview, stored]) one.hidden = one !== step;
  step.scrollIntoView();
  findAll("h2, input", step)[0]?.focus({ preventScroll: true });
}

/** @param {string} [changed] the list that is in use, which keeps its place and the focus */
async function look(changed) {
  const attempt = ++latest;
  const report = await send(false);
  if (attempt !== latest) return;
  const step = report.questions.length ? questions : preview;
  const parts = step === questions ? report.questions.map(asked) : understood(report);
  fill(find("div", HTMLElement, step), ...parts);
  find(".problem", HTMLElement, step).hidden = true;
  find(".primary", HTMLElement, preview).hidden = !report.added;
  if (changed) find(`[name="${changed}"]`, HTMLElement, step).focus();
  else show(step);
}

async function redrawImports() {
  const reply = await fetch(location.href);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const id of ["#imports", "#who"]) {
    find(id, HTMLElement).replaceWith(find(id, HTMLElement, page));
  }
}

/** @param {FormData} fields */
async function read(fields) {
  const [file, cells] = [chooser.files?.[0], String(fields.get("cells"))];
  if (!file && !cells.trim()) throw new Error("Choose a file, or paste its cells.");
  const source = file ?? new Blob([cells]);
  const limit = Number(choose.dataset.limit);
  if (source.size > limit) throw new Error(`That is too large: the limit is ${limit / 1e6} MB.`);
  // A copy, so that what is stored is what was shown, even if the file is saved again meanwhile.
  const bytes = await source.arrayBuffer().catch(() => {
    throw new Error("The file has changed or moved. Choose it again.");
  });
  sheet = new Blob([bytes]);
  answers.clear();
  matches.clear();
  await look();
}

async function store() {
  latest++;
  const { added } = await send(true);
  const words = added
    ? `Added the scores of ${counted(added, "night")}.`
    : "The club has them all.";
  fill(find("p", HTMLElement, stored), words);
  show(stored);
  await redrawImports();
}

/** @param {DOMStringMap} button */
async function undo({ undo: id, span }) {
  const sure = await confirmed({
    title: "Undo this import?",
    words: `Its scores (${span}) leave the club, except those that a later import has too. You can bring the file in again.`,
    no: "Keep it",
    yes: "Undo it",
  });
  if (!sure) return;
  await post(`${path}/${id}/undo`, "Undoing…");
  await redrawImports();
  if (!preview.hidden) await look();
  else if (!stored.hidden) preview.reset();
}

/** @param {unknown} error */
function showAtTheTop(error) {
  showNotice(messageOf(error));
  scrollTo(0, 0);
}

startPage(async () => {
  onSubmit(choose, read);
  onSubmit(preview, store);
  onSubmit(questions, async (fields) => {
    for (const [key, value] of fields) answers.set(key, value);
    await look();
  });
  chooser.onchange = () => {
    if (chooser.value) find("button", HTMLElement, choose).scrollIntoView({ block: "nearest" });
  };
  find("textarea", HTMLElement, choose).oninput = () => {
    chooser.value = "";
  };
  questions.onreset = preview.onreset = () => {
    latest++;
    chooser.value = "";
    show(choose);
  };
  preview.onchange = ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    matches.set(target.name, target.value);
    look(target.name).catch(showAtTheTop);
  };
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.undo) {
      undo(target.dataset).catch(showAtTheTop);
    }
  });
  pageIsReady();
});
