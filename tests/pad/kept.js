/** `node kept.js RECKONER STORED`: what a phone keeps. It prints the totals of each stored pad. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Phone } from "./phone.js";
import { ChangeStore } from "./static/js/pad/change-store.js";

const [reckoner, file] = process.argv.slice(2);
const phone = new Phone({ terms: JSON.parse(reckoner), clock: Date.now });
Object.assign(phone, { hasSignal: false, opensKept: true });
for (const [key, value] of Object.entries(JSON.parse(readFileSync(file, "utf8")))) {
  phone.storage.setItem(key, JSON.stringify(value));
}
const { pads } = new ChangeStore(() => phone.storage);
const stored = pads.all().map(({ pad }) => pad);

for (let night = 0; night < 30; night++) {
  pads.keep({ ...stored[0], id: `${night}`, summary: "x".repeat(100_000) });
}
assert.equal(pads.all().length, 9 + stored.length, "Old pads make room, unless something waits.");
assert(pads.get("29"));

const totals = [];
for (const { id } of stored) {
  phone.padId = id;
  totals.push((await phone.open(true)).keeper.sheet.totals);
}

const blocked = new ChangeStore(() => assert.fail("Storage is blocked.")).pads;
assert.equal(blocked.start({ id: "1", players: ["A", "B", "C"], rules: {}, club: null }), false);
assert.deepEqual(blocked.unmade, []);
process.stdout.write(JSON.stringify(totals));
