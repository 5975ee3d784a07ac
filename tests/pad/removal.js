/**
 * `node removal.js URL TERMS PAD NUMBER WINNER`: with no signal, a phone removes that hand and enters
 * a leaster. Another corrects that hand. It prints each question, all of which are answered "no".
 */
import { setImmediate as settle } from "node:timers/promises";
import { Phone } from "./phone.js";

const [url, terms, padId, number, winner] = process.argv.slice(2);
const open = () => new Phone({ url, padId, terms: JSON.parse(terms), clock: Date.now }).open(true);

function enterLeaster({ keeper, run }, chair) {
  run(() => keeper.answer(keeper.question.answers.at(-1)));
  run(() => keeper.answer(keeper.question.answers[chair]));
}

async function catchUp({ phone }) {
  await settle();
  while (phone.inFlight.length) await phone.carry(phone.inFlight[0], false);
}

const [away, other] = [await open(), await open()];
const hand = away.keeper.pad.hands[number - 1];
away.run(() => away.keeper.remove(hand));
enterLeaster(away, Number(winner));
other.keeper.beginCorrecting(hand);
enterLeaster(other, 3);
await catchUp(other);

const questions = [];
for (await catchUp(away); away.outbox.holdUp; await catchUp(away)) {
  questions.push(away.outbox.holdUp.doubt.question);
  away.run(() => away.outbox.answer(away.outbox.holdUp, false));
}
process.stdout.write(JSON.stringify(questions), () => process.exit());
