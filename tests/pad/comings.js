/**
 * `node comings.js URL TERMS`: people come and go on two phones, which send only when told to.
 * It prints each scene's failure, or null.
 */
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { Phone, realFetch } from "./phone.js";
import { amountOf, balanceInWords, evenShare, withOtherSign } from "./static/js/pad/amounts.js";
import { dealerAfter, sittingOutFor } from "./static/js/pad/seating.js";

const [url, terms] = process.argv.slice(2);
const NAMES = "Ann Bea Cy Dot Ed Flo Gus Hal Ida Jo Kay Lou".split(" ");

class Table {
  #now = 1_800_000_000_000;

  /** Gives a tab on each of two phones. */
  async open(size = 5) {
    const body = JSON.stringify({ players: NAMES.slice(0, size) });
    this.padId = (await (await realFetch(`${url}/api/pads`, { method: "POST", body })).json()).id;
    const how = { url, padId: this.padId, terms: JSON.parse(terms), clock: () => this.#now };
    return [await new Phone(how).open(true), await new Phone(how).open(true)];
  }

  async pad() {
    return (await realFetch(`${url}/api/pads/${this.padId}`)).json();
  }

  async totals() {
    const { players, totals } = await this.pad();
    return players.map((name, player) => `${name} ${totals[player]}`).join(", ");
  }

  /** A few minutes later. */
  do(tab, method, ...details) {
    this.#now += 180_000;
    return tab.run(() => tab.keeper[method](...details));
  }

  tap(tab, ...labels) {
    for (const label of labels) {
      const answer = tab.keeper.question.answers.find((one) => one.label === label);
      assert(answer, `"${tab.keeper.question.text}" does not offer ${label}`);
      this.do(tab, "answer", answer);
    }
  }

  leaster(tab, winner) {
    this.tap(tab, "Nobody picked", winner);
  }

  amounts(tab, scores, note = "", hands = 0) {
    this.do(tab, "enterAmounts", tab.keeper.entry, { scores, note, hands });
  }
}

/** Sends all that waits. It must be asked just these questions, each given as [title, answer]. */
async function send(tab, ...questions) {
  const { outbox, phone, run } = tab;
  run(() => outbox.sync());
  for (;;) {
    await settle();
    while (phone.inFlight.length) await phone.carry(phone.inFlight[0], false);
    const asked = outbox.holdUp;
    if (!asked) break;
    const [title, answer] = questions.shift() ?? [];
    const { question } = asked.doubt;
    assert.equal(question.title, title);
    assert([question.yes, question.no].includes(answer), `${title} has no answer ${answer}`);
    run(() => outbox.answer(asked, answer === question.yes));
  }
  assert.deepEqual([questions, outbox.waiting], [[], []]);
}

/** The first change arrives, and the phone never hears so. */
async function sendAndLoseTheReply({ phone }) {
  await settle();
  const isReply = ({ reply, path, request }) => reply && request.body && path.includes("/pads/");
  while (!isReply(phone.inFlight[0])) await phone.carry(phone.inFlight[0], false);
  await phone.carry(phone.inFlight[0], true);
}

const WHO_PLAYED = "Did these people play that hand?";

const scenes = {
  async "every kind of change waits, and goes in order"(table) {
    const [one] = await table.open();
    table.leaster(one, "Ann");
    table.do(one, "seat", "Flo", 2);
    assert.equal(one.keeper.question.note, "(Bea sat out)");
    table.leaster(one, "Flo");
    table.do(one, "unseat", 0);
    table.amounts(one, [0, -4, 1, 1, 1, 1], "Renege");
    table.do(one, "chooseSittingOut", [4]);
    table.tap(one, "Flo", "Won");
    table.do(one, "seat", "ann");
    table.do(one, "beginForgotten", one.keeper.hands[0].id);
    table.leaster(one, "Ed");
    table.do(one, "configure", { cents: 5, players: [...NAMES.slice(0, 5), "Flora"] });
    const { seated, players } = one.keeper.outlook;
    await send(one);
    const pad = await table.pad();
    assert.deepEqual([pad.seated, pad.players, pad.cents], [seated, players, 5]);
    assert.deepEqual(seated, [0, 1, 2, 5, 3, 4]);
    assert.equal(pad.hands[0].story, "Ed won the leaster");
    assert.equal(await table.totals(), "Ann 2, Bea -7, Cy -3, Dot -3, Ed 3, Flora 8");
  },

  async "one latecomer, added on both phones, is seated once"(table) {
    const [one, other] = await table.open();
    table.do(one, "seat", "Flo");
    table.do(other, "seat", " flo ");
    table.leaster(other, "flo");
    await send(one);
    await send(other);
    assert.equal(await table.totals(), "Ann 0, Bea -1, Cy -1, Dot -1, Ed -1, Flo 4");
  },

  async "one latecomer, spelt two ways, is asked about"(table) {
    const [one, other] = await table.open();
    table.do(one, "seat", "Florence");
    table.do(other, "seat", "Flo");
    table.leaster(other, "Flo");
    await send(one);
    await send(other, ["Is this a different person?", "The same person"]);
    assert.equal(await table.totals(), "Ann 0, Bea -1, Cy -1, Dot -1, Ed -1, Florence 4");
  },

  async "a latecomer who gets another number keeps their scores and their name"(table) {
    const [one, other] = await table.open();
    table.do(one, "seat", "Gus");
    table.do(other, "seat", "Flo");
    table.leaster(other, "Flo");
    table.amounts(other, [2, 0, 0, 0, 0, -2]);
    table.do(other, "configure", { players: [...NAMES.slice(0, 5), "Flora"] });
    table.do(other, "unseat", 5);
    await send(one);
    await send(
      other,
      ["Is this a different person?", "Seat them both"],
      [WHO_PLAYED, "Yes, add it"],
    );
    assert.equal(await table.totals(), "Ann 2, Bea -1, Cy -1, Dot -1, Ed -1, Gus 0, Flora 2");
    assert.deepEqual((await table.pad()).seated, [0, 1, 2, 3, 4, 5]);
  },

  async "hands from a phone that had not seen someone leave are asked about once"(table) {
    const [one, other] = await table.open();
    table.leaster(other, "Bea");
    table.leaster(other, "Bea");
    table.do(one, "unseat", 1);
    await send(one);
    await send(other, [WHO_PLAYED, "Yes, add it"]);
    assert.equal(await table.totals(), "Ann -2, Bea 8, Cy -2, Dot -2, Ed -2");
    table.do(one, "unseat", 0);
    await send(one);
    table.leaster(other, "Cy");
    await send(other, [WHO_PLAYED, "No, leave it off"]);
    assert.equal((await table.pad()).hands.length, 2);
  },

  async "a leaving that waited is asked about if they played on"(table) {
    const [one, other] = await table.open();
    table.do(one, "unseat", 1);
    table.leaster(other, "Bea");
    await send(other);
    await send(one, ["The pad was changed meanwhile", "Leave it as it is"]);
    assert.deepEqual((await table.pad()).seated, [0, 1, 2, 3, 4]);
    for (const tab of [one, other]) table.do(tab, "unseat", 2);
    for (const tab of [one, other]) await send(tab);
    assert.deepEqual((await table.pad()).seated, [0, 1, 3, 4]);
  },

  async "a hand for a latecomer who was taken back goes to nobody else"(table) {
    const [one, other] = await table.open();
    const arrival = table.do(one, "seat", "Flo");
    table.leaster(one, "Flo");
    one.run(() => one.outbox.takeBack(arrival));
    table.do(other, "seat", "Gus");
    await send(other);
    await send(one, ["Flo is not on the pad", "Seat Flo"], [WHO_PLAYED, "Yes, add it"]);
    assert.equal(await table.totals(), "Ann 0, Bea -1, Cy -1, Dot -1, Ed -1, Gus 0, Flo 4");
  },

  async "a hand does not go unasked to whoever has since taken a place"(table) {
    const [one, other] = await table.open();
    table.leaster(one, "Ed");
    table.do(other, "configure", { players: ["Bea", "Ann", "Cy", "Dot", "Gus"] });
    await send(other);
    await send(one, ["A name was changed meanwhile", "It is for Gus"]);
    assert.equal(await table.totals(), "Bea -1, Ann -1, Cy -1, Dot -1, Gus 4");
  },

  async "what is taken back after it arrived is undone"(table) {
    const [one] = await table.open(6);
    table.do(one, "unseat", 5);
    table.amounts(one, [3, -3, 0, 0, 0, 0], "Misdeal");
    await send(one);
    const [hand] = one.keeper.pad.hands;
    const facts = async () => ({ ...(await table.pad()), version: 0, hands: 0 });
    const before = await facts();
    const changes = [
      () => table.do(one, "seat", "Gus", 1),
      () => table.do(one, "seat", "Flo"),
      () => table.do(one, "unseat", 2),
      () => table.do(one, "configure", { cents: 10 }),
      () => table.amounts(one, [9, -9, 0, 0, 0, 0], "", 20),
      () => table.do(one, "remove", hand),
      () => {
        table.do(one, "beginCorrecting", hand);
        table.amounts(one, [-3, 3, 0, 0, 0, 0], "Misdeal");
      },
    ];
    for (const change of changes) {
      change();
      await sendAndLoseTheReply(one);
      assert.notDeepEqual(await facts(), before);
      one.run(() => one.outbox.takeBack(one.outbox.waiting[0].id));
      await send(one);
      assert.deepEqual(await facts(), before, String(change));
    }
  },

  async "a sheet's totals, or a forgotten hand, from both phones count once"(table) {
    const [one, other] = await table.open();
    for (const tab of [one, other]) table.amounts(tab, [7, -7, 0, 0, 0], "", 20);
    await send(one);
    await send(other, ["Is this a different hand?", "It is there already"]);
    for (const tab of [one, other]) {
      table.do(tab, "beginForgotten", tab.keeper.hands[0].id);
      table.leaster(tab, "Cy");
    }
    for (const tab of [one, other]) await send(tab);
    const stories = (await table.pad()).hands.map(({ story }) => story);
    assert.deepEqual(stories, ["Cy won the leaster", "Totals: 20 hands"]);
  },

  async "a hand that an earlier version left waiting keeps its table"(table) {
    const [one, other] = await table.open();
    table.leaster(other, "Ann");
    await send(other);
    await send(one);
    const facts = { picker: null, passed: false, leaster: 1, doubles: 0, dealer: 1 };
    const { rules, version } = one.keeper.pad;
    const edit = { kind: "add", hand: { id: "old", rules }, facts, saw: { version, waiting: [] } };
    one.run(() => one.outbox.post(edit, "Nobody picked, Bea won the leaster"));
    table.do(other, "seat", "Flo");
    await send(other);
    await send(one);
    assert.equal(await table.totals(), "Ann 3, Bea 3, Cy -2, Dot -2, Ed -2, Flo 0");
  },

  async "the page and the server agree on the deal at every size"(table) {
    const [one] = await table.open(12);
    assert.throws(() => table.do(one, "seat", "Max"), /twelve at once/);
    assert.throws(() => table.do(one, "seat", "ANN"), /at the table already/);
    assert.throws(() => table.do(one, "chooseSittingOut", [0]), /Tick 6 more/);
    for (let turn = 0; turn < 9; turn++) {
      table.amounts(one, Array(12).fill(0), "A note", turn % 4);
      const { seated } = one.keeper.outlook;
      table.do(one, "unseat", turn % 2 ? one.keeper.entry.deal.dealer : seated[1]);
      const { dealer } = one.keeper.entry.deal;
      await send(one);
      const { pad, outlook, hands } = one.keeper;
      assert.deepEqual(
        [dealer, dealerAfter(hands.at(-1).facts, outlook)],
        [pad.dealer, pad.dealer],
      );
      for (const each of pad.seated) {
        assert.deepEqual(sittingOutFor(each, pad.seated), pad.sitting_out_by_dealer[each]);
      }
    }
    assert.throws(() => table.do(one, "unseat", one.keeper.pad.dealer), /needs three/);
  },

  "amounts are read as they are typed"() {
    const typed = ["-4", "−4", "+3", " 12 ", "", "−", "1.5", "4-", "1 2"];
    assert.deepEqual(typed.map(amountOf), [-4, -4, 3, 12, 0, 0, NaN, NaN, NaN]);
    assert.deepEqual(["", "4", "+4", "−4"].map(withOtherSign), ["−", "−4", "−4", "4"]);
    assert.equal(balanceInWords([-4, 1]), "3 too low: they add up to −3.");
    assert.deepEqual([evenShare(["-4", "", ""]), evenShare(["-3", "", ""])], [2, undefined]);
  },
};

const failures = {};
for (const [name, scene] of Object.entries(scenes)) {
  try {
    await scene(new Table());
    failures[name] = null;
  } catch (error) {
    failures[name] = error.stack;
  }
}
process.stdout.write(JSON.stringify(failures), () => process.exit());
