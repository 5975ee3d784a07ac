/** Fills the page of pads with what this phone holds. */
/** @import { ChangeStore } from "./change-store.js" */
/** @import { KnownClub } from "./kept-pads.js" */
import { fill, find, make } from "../lib/dom.js";
import { counted } from "../table/wording.js";
import { outlookOf, playedIn } from "./outlook.js";

/** The server would not know a pad that is still to be made. @type {(id: string, store: ChangeStore) => string} */
export const addressOf = (id, { pads }) => `/pad/${id}${pads.startOf(id) ? "?unmade=true" : ""}`;

/** @type {(store: ChangeStore, onlyUnmade: boolean) => void} */
export function listKeptPads(store, onlyUnmade) {
  const changes = store.all();
  const copies = store.pads.all().filter(({ pad }) => !onlyUnmade || store.pads.startOf(pad.id));
  const rows = copies.map(({ pad, at }) => {
    const waiting = changes.filter((one) => one.pad === pad.id && one.takenBack !== "asked");
    const { players, hands } = outlookOf(pad, waiting, store.entered);
    const when = new Date((hands.at(-1)?.entered_at ?? 0) * 1000 || at);
    const date = when.toLocaleDateString("en-US", { dateStyle: "long" });
    const title = [pad.round?.title ?? pad.club_name, date].filter(Boolean).join(": ");
    const names = players.flatMap((name, place) => [place > 0 && ", ", make("bdi", {}, name)]);
    const words = make("span", {}, make("strong", {}, title), " ", make("small", {}, ...names));
    const mark = make("span", { class: "mark" }, counted(playedIn(hands), "hand"));
    return make("li", {}, make("a", { href: addressOf(pad.id, store) }, words, " ", mark));
  });
  // The form would be a long way down under all of them.
  const [latest, older] = [rows.slice(0, 3), rows.slice(3)];
  fill(find("#kept-pads", HTMLElement), ...latest);
  fill(find("#older-pads ul", HTMLElement), ...older);
  find("#older-pads", HTMLElement).hidden = !older.length;
}

/** With a signal, the server draws these. @type {(form: HTMLElement, clubs: KnownClub[], chosen?: KnownClub) => void} */
export function offerKnownClubs(form, clubs, chosen) {
  const options = clubs.map(({ id, name }) => new Option(name, id, false, id === chosen?.id));
  find("[name=club]", HTMLElement, form).append(...options);
  find("#for-club", HTMLElement).hidden = !clubs.length;
  const buttons = (chosen?.members ?? []).map((name) =>
    make("button", { type: "button", class: "small", "data-member": "", dir: "auto" }, name),
  );
  fill(find("#members", HTMLElement), ...buttons);
  for (const part of ["#members", "#members-note"]) find(part, HTMLElement).hidden = !chosen;
}
