/** The pads that open on this phone with no signal, and the clubs for which it can start one. */
/** @import { PadView } from "#api" */
/** @import { Shelf } from "./shelf.js" */
import { numberOf } from "./numbering.js";
import { sittingOutFor } from "./seating.js";

/**
 * @typedef {{id: string, players: string[], rules: PadView["rules"], club: string | null}} Start
 *   the request that makes a pad
 * @typedef {{id: string, name: string, members: string[], rules: PadView["rules"]}} KnownClub
 * @typedef {{format: 1, at: number, pad: PadView}} Copy as the server last had it, or will at first
 */

const COPY = "pad-copy ";
/** `browser-check.js` looks for it. */
const UNMADE = "pad-unmade ";
const CLUBS = "pad-clubs";
/** Browsers allow about 2.5 million, and the changes that wait must have room. */
const MOST_CHARACTERS = 1_000_000;

/** As the server makes them, and as hard to guess. */
export const newPadId = () =>
  [...crypto.getRandomValues(new Uint8Array(10))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export class KeptPads {
  #shelf;
  #inUse;

  /** @param {Shelf} shelf @param {() => string[]} inUse the pads for which changes wait */
  constructor(shelf, inUse) {
    this.#shelf = shelf;
    this.#inUse = inUse;
  }

  /** Newest first. @returns {Copy[]} */
  all() {
    return this.#shelf
      .keys(COPY)
      .flatMap((key) => this.#shelf.read(key) ?? [])
      .sort((one, other) => other.at - one.at);
  }

  /** @type {(id: string) => PadView | undefined} */
  get(id) {
    return this.#shelf.read(COPY + id)?.pad;
  }

  /** The oldest make room for it, but never one that has something to send. @param {PadView} pad */
  keep(pad) {
    if (JSON.stringify(pad) === JSON.stringify(this.get(pad.id))) return;
    const others = this.#shelf.keys(COPY).filter((key) => key !== COPY + pad.id);
    let size = JSON.stringify(pad).length;
    for (const key of others) size += this.#shelf.text(key).length;
    for (const old of size > MOST_CHARACTERS ? this.all().reverse() : []) {
      const { id } = old.pad;
      if (id !== pad.id && size > MOST_CHARACTERS && this.forget(id)) {
        size -= JSON.stringify(old).length;
      }
    }
    this.#shelf.write(COPY + pad.id, { format: 1, at: Date.now(), pad });
  }

  /** Gives false, and keeps it, if it has something to send. @param {string} id */
  forget(id) {
    if (this.startOf(id) || this.#inUse().includes(id)) return false;
    this.#shelf.delete(COPY + id);
    return true;
  }

  /** The ids of the pads that the server is not known to have. */
  get unmade() {
    return this.#shelf.keys(UNMADE).map((key) => key.slice(UNMADE.length));
  }

  /** @type {(id: string) => Start | undefined} */
  startOf(id) {
    return this.#shelf.read(UNMADE + id);
  }

  /** Gives false, and keeps nothing, if it would not outlast the page. @param {Start} start */
  start(start) {
    const club = this.clubs.find(({ id }) => id === start.club);
    this.keep(blank(start, club));
    this.#shelf.write(UNMADE + start.id, start);
    const keys = [COPY + start.id, UNMADE + start.id];
    if (keys.every((key) => this.#shelf.isSaved(key))) return true;
    for (const key of keys) this.#shelf.delete(key);
    return false;
  }

  /** For a pad that its club would not take. @param {string} id */
  startForNoClub(id) {
    const start = this.startOf(id);
    if (!start) return;
    this.#shelf.write(UNMADE + id, { ...start, club: null });
    this.keep(blank({ ...start, club: null }));
  }

  /** @param {string} id */
  noteMade(id) {
    this.#shelf.delete(UNMADE + id);
  }

  /** Those that the page of pads last listed, and any other whose pad is kept. @returns {KnownClub[]} */
  get clubs() {
    /** @type {KnownClub[]} */
    const clubs = this.#shelf.read(CLUBS) ?? [];
    for (const { pad } of this.all()) {
      const { club: id, club_name: name, members, rules } = pad;
      if (!id || !name || clubs.some((known) => known.id === id)) continue;
      clubs.push({ id, name, rules, members: members.flatMap((member) => member ?? []) });
    }
    return clubs;
  }

  set clubs(clubs) {
    if (clubs.length) this.#shelf.write(CLUBS, clubs);
    else this.#shelf.delete(CLUBS);
  }
}

/** @type {(start: Start, club?: KnownClub) => PadView} */
function blank({ id, players, rules, club: clubId }, club) {
  const seated = [...players.keys()];
  const members = club?.members ?? [];
  return {
    id,
    version: 1,
    players,
    rules,
    seated,
    order: seated,
    totals: seated.map(() => 0),
    club: clubId,
    club_name: club?.name ?? null,
    members: players.map((name) => members[numberOf(name, members) ?? -1] ?? null),
    former: [],
    dealer: 0,
    sitting_out: sittingOutFor(0, seated),
    sitting_out_by_dealer: seated.map((dealer) => sittingOutFor(dealer, seated)),
    stake: 1,
    // The page takes these two from the reckoner.
    bands: {},
    most_doubles: 0,
    hands: [],
    played: 0,
    ended: false,
    finished: false,
    round: null,
    cents: null,
    settle_up: null,
    summary: "",
  };
}
