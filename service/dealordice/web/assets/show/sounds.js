// @ts-check
// Every sound, made from tones and noise. Times are in seconds, and pitches are MIDI note numbers.

/**
 * @typedef {object} Note
 * @property {number} at
 * @property {number} length
 * @property {number} pitch For noise, the middle of its band.
 * @property {number} [slideTo]
 * @property {number} loudness Notes that overlap must add up to less than 1.
 * @property {OscillatorType | "noise"} wave
 */

const ATTACK = 0.008;
const SILENCE = 0.001;

/**
 * Notes one after another.
 * @param {number[]} pitches
 * @param {number} step
 * @param {Pick<Note, "length" | "loudness" | "wave"> & {at?: number}} voice
 * @returns {Note[]}
 */
const run = (pitches, step, voice) =>
  pitches.map((pitch, place) => ({ ...voice, pitch, at: (voice.at ?? 0) + place * step }));

/**
 * @param {number} count
 * @param {number[]} pitches
 */
const cycle = (count, ...pitches) =>
  Array.from({ length: count }, (_, place) => pitches[place % pitches.length]);

/** @type {Record<string, Note[]>} */
export const SOUNDS = {
  pick: run([67, 74], 0.09, { wave: "triangle", length: 0.4, loudness: 0.35 }),
  case: [
    { wave: "noise", at: 0, length: 0.5, pitch: 70, slideTo: 100, loudness: 0.5 },
    ...run([98, 103], 0.09, { wave: "noise", at: 0.45, length: 0.05, loudness: 0.8 }),
  ],
  good: run([72, 76, 81], 0.08, { wave: "triangle", length: 0.5, loudness: 0.3 }),
  great: [
    ...run([67, 72, 76, 79], 0.07, { wave: "triangle", length: 0.35, loudness: 0.25 }),
    ...run([72, 79, 84, 88], 0, { wave: "triangle", at: 0.3, length: 1.2, loudness: 0.17 }),
  ],
  bad: run([58, 53], 0.17, { wave: "triangle", length: 0.55, loudness: 0.42 }),
  awful: [
    ...run([55, 54], 0.2, { wave: "sawtooth", length: 0.3, loudness: 0.16 }),
    { wave: "sawtooth", at: 0.4, length: 1.1, pitch: 53, slideTo: 44, loudness: 0.2 },
    { wave: "sine", at: 0, length: 0.9, pitch: 45, slideTo: 28, loudness: 0.5 },
  ],
  ring: [0, 0.75].flatMap((at) =>
    run(cycle(12, 88, 85), 0.04, { wave: "triangle", at, length: 0.14, loudness: 0.28 }),
  ),
  offer: [
    { wave: "sine", at: 0, length: 0.7, pitch: 48, slideTo: 31, loudness: 0.45 },
    ...run([50, 57, 64, 69], 0.02, { wave: "triangle", length: 1.5, loudness: 0.12 }),
  ],
  answers: run([62, 69], 0.11, { wave: "square", length: 0.3, loudness: 0.12 }),
  tick: [{ wave: "sine", at: 0, length: 0.12, pitch: 86, loudness: 0.4 }],
  dice: run(cycle(17, 96, 90, 101, 93, 99), 0.07, { wave: "noise", length: 0.06, loudness: 0.9 }),
  drumRoll: run(cycle(30, 62, 66), 0.05, { wave: "noise", length: 0.12, loudness: 0.2 }).map((hit) => ({
    ...hit,
    loudness: 0.5 + hit.at,
  })),
  step: run([60, 67], 0.12, { wave: "triangle", length: 0.6, loudness: 0.35 }),
  podium: [
    ...run([65, 69, 72, 77, 72], 0.13, { wave: "sawtooth", length: 0.25, loudness: 0.14 }),
    ...run([53, 65, 72, 77, 81], 0, { wave: "triangle", at: 0.68, length: 1.8, loudness: 0.16 }),
  ],
};

/**
 * @param {BaseAudioContext} context
 * @param {string} name
 */
export function sound(context, name) {
  for (const { at, length, pitch, slideTo = pitch, loudness, wave } of SOUNDS[name]) {
    const start = context.currentTime + at;
    const { source, tuned } = wave === "noise" ? noise(context, length) : tone(context, wave);
    tuned.frequency
      .setValueAtTime(hertz(pitch), start)
      .exponentialRampToValueAtTime(hertz(slideTo), start + length);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(loudness, start + ATTACK)
      .exponentialRampToValueAtTime(SILENCE, start + length);
    tuned.connect(envelope).connect(context.destination);
    source.start(start);
    source.stop(start + length);
  }
}

/**
 * @param {BaseAudioContext} context
 * @param {OscillatorType} type
 */
function tone(context, type) {
  const source = new OscillatorNode(context, { type });
  return { source, tuned: source };
}

/**
 * @param {BaseAudioContext} context
 * @param {number} seconds
 */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let place = 0; place < samples.length; place++) samples[place] = Math.random() * 2 - 1;
  const source = new AudioBufferSourceNode(context, { buffer });
  const tuned = new BiquadFilterNode(context, { type: "bandpass", Q: 1.5 });
  source.connect(tuned);
  return { source, tuned };
}

/** @param {number} pitch */
function hertz(pitch) {
  return 440 * 2 ** ((pitch - 69) / 12);
}
