/** SHA-256, as FIPS 180-4 defines it. A page on plain HTTP has no `crypto.subtle`. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const fractionOf = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const ROUNDS = PRIMES.map((prime) => fractionOf(Math.cbrt(prime)));
const START = PRIMES.slice(0, 8).map((prime) => fractionOf(Math.sqrt(prime)));

/** @type {(word: number, by: number) => number} */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const message = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, at) => message.getInt32(block + 4 * at));
    const back = (/** @type {number} */ steps) => words.at(-steps) ?? 0;
    while (words.length < 64) {
      const early = turn(back(15), 7) ^ turn(back(15), 18) ^ (back(15) >>> 3);
      const late = turn(back(2), 17) ^ turn(back(2), 19) ^ (back(2) >>> 10);
      words.push((back(16) + early + back(7) + late) | 0);
    }
    const mixed = words.reduce(mix, state);
    state = state.map((word, at) => (word + (mixed[at] ?? 0)) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** @type {(state: number[], word: number, round: number) => number[]} */
function mix([a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0], word, round) {
  const choice = (e & f) ^ (~e & g);
  const majority = (a & b) ^ (a & c) ^ (b & c);
  const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + (ROUNDS[round] ?? 0) + word;
  const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + majority;
  return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
}
