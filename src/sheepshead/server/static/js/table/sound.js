/** Quiet table sounds, made on the spot. */

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a tap or a key.
for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, ({ isTrusted }) => {
    if (!sound.on || !isTrusted) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

/**
 * @param {(audio: AudioContext) => [AudioScheduledSourceNode, AudioNode]} build source and output
 * @param {number} delay
 * @param {number} seconds
 * @param {number} loudness
 */
function play(build, delay, seconds, loudness) {
  if (!sound.on || audio?.state !== "running") return;
  const [source, output] = build(audio);
  const start = audio.currentTime + delay;
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(loudness, start + 0.006);
  fade.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @type {(frequency: number, delay: number, seconds: number, loudness: number) => void} */
function rustle(frequency, delay, seconds, loudness) {
  /** @type {Parameters<typeof play>[0]} */
  const build = (context) => {
    const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer });
    return [source, source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency }))];
  };
  play(build, delay, seconds, loudness);
}

/** @param {number[]} frequencies */
function chime(frequencies) {
  frequencies.forEach((frequency, index) => {
    /** @type {Parameters<typeof play>[0]} */
    const build = (context) => {
      const tone = new OscillatorNode(context, { frequency });
      return [tone, tone];
    };
    play(build, index * 0.13, 0.5, 0.07);
  });
}

export const sound = {
  on: true,
  card: () => rustle(1500, 0.15, 0.08, 0.5),
  sweep: () => rustle(800, 0, 0.35, 0.2),
  shuffle() {
    for (let card = 0; card < 6; card++) rustle(2200, card * 0.07, 0.06, 0.25);
  },
  yourTurn: () => chime([587, 784]),
  win: () => chime([523, 659, 784]),
  winTheGame: () => chime([392, 523, 659, 784, 659, 784, 1047]),
};
