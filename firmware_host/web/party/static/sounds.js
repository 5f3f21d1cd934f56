// Synthesised audio for the pages: a tune for each of the board's cues, and a few for the games.

/** @typedef {[frequency: number, offsetSeconds: number, durationSeconds: number, endFrequency?: number]} Note */

const [C, E, G, HIGH_C] = [523, 659, 784, 1047];
/** @type {(pitches: number[], intervalSeconds: number, durationSeconds: number) => Note[]} */
const buildNotes = (pitches, intervalSeconds, durationSeconds) =>
  pitches.map((frequency, index) => [frequency, index * intervalSeconds, durationSeconds]);
/** @type {(count: number, getPitch: (index: number) => number) => number[]} */
const generatePitches = (count, getPitch) => Array.from({ length: count }, (_, index) => getPitch(index));

const BELL_PITCHES = generatePitches(14, (index) => (index % 2 ? 1320 : 1100));
const DRUM_PITCHES = generatePitches(14, (index) => 150 + 6 * index);
/** @type {Record<string, Note[]>} */
const TUNES = {
  peek: buildNotes([880, 880], 0.12, 0.08),
  start: [...buildNotes([C], 0, 0.12), [G, 0.12, 0.25]],
  tick: [[1200, 0, 0.06]],
  mark: buildNotes([G, G], 0.2, 0.15),
  ring: buildNotes(BELL_PITCHES, 0.075, 0.12),
  score: [...buildNotes([C, E, G], 0.11, 0.15), [HIGH_C, 0.33, 0.4]],
  miss: [...buildNotes([330], 0, 0.25), [247, 0.25, 0.5]],
  hit: [...buildNotes([C, E, G], 0.11, 0.15), [196, 0.7, 0.12], [131, 0.8, 0.35]],
  win: [...buildNotes([C, C, C], 0.16, 0.15), [G, 0.48, 0.4], [E, 0.9, 0.15], [HIGH_C, 1.06, 0.9]],
  roll: buildNotes(DRUM_PITCHES, 0.05, 0.02),
  step: [[392, 0, 0.05, 587]],
  knock: [...buildNotes([98, 147], 0, 0.15), [G, 0.05, 0.45, 131]],
  foul: buildNotes([2100, 2250, 2100, 2250, 2100, 2250, 2100], 0.05, 0.04),
  yourTurn: buildNotes([G, HIGH_C, 2 * E], 0.13, 0.25),
};
const DEFAULT_GAIN = 0.3;
const ROLL_SECONDS = 0.75;
const PULSE_RAMP_SECONDS = 20;

const audioContext = new AudioContext();
let isMuted = false;
let rollEndTime = 0;
/** @type {GainNode | null} Output node for the current second's beats. */
let pulseGain = null;
/** @type {number | null} */
let pulseSecondsLeft = null;

/** Browsers block audio until the page has received a user gesture. */
export const sound = {
  get on() {
    return !isMuted && audioContext.state === "running";
  },
  resume: () => audioContext.resume(),
  async toggle() {
    isMuted = this.on;
    await audioContext.resume();
  },
  /** @param {() => void} listener */
  onChange(listener) {
    audioContext.addEventListener("statechange", listener);
  },
};

/**
 * @param {string} tuneName
 * @param {number} semitones Upward transposition.
 */
export function play(tuneName, semitones = 0) {
  if (!sound.on || audioContext.currentTime < rollEndTime) return;
  for (const note of TUNES[tuneName] || [])
    scheduleNote(note, audioContext.currentTime, DEFAULT_GAIN, audioContext.destination, semitones);
}

/**
 * Play a drum roll. It suppresses the board's cue, which would reveal the result early.
 * @param {string} finalTuneName The tune to play after the roll.
 */
export function playDrumRoll(finalTuneName) {
  if (!sound.on) return;
  play("roll");
  rollEndTime = audioContext.currentTime + ROLL_SECONDS;
  for (const note of TUNES[finalTuneName]) scheduleNote(note, rollEndTime, DEFAULT_GAIN, audioContext.destination, 0);
}

/**
 * Play a pulse whose rate, pitch and volume rise as `clock` runs down. Call this with every page, and with
 * null when no timer is running. It schedules one second at a time, so it stops if the connection is lost.
 * @param {{left: number, of: number} | null} clock
 */
export function updateCountdownPulse(clock) {
  const secondsLeft = clock && clock.left;
  if (secondsLeft === pulseSecondsLeft) return;
  pulseSecondsLeft = secondsLeft;
  if (pulseGain) pulseGain.gain.setTargetAtTime(0, audioContext.currentTime, 0.02);
  pulseGain = null;
  if (!clock || !sound.on) return;
  const intensity = Math.max(1 - clock.left / Math.min(PULSE_RAMP_SECONDS, clock.of), 0);
  const beatCount = intensity >= 0.75 ? 4 : intensity >= 0.5 ? 3 : intensity > 0 ? 2 : 1;
  pulseGain = new GainNode(audioContext);
  pulseGain.connect(audioContext.destination);
  for (let beat = 0; beat < beatCount; beat++) {
    const [peakGain, semitones] = [DEFAULT_GAIN * (0.2 + 0.6 * intensity), 12 * intensity + (beat % 2)];
    scheduleNote([147, beat / beatCount, 0.08], audioContext.currentTime, peakGain, pulseGain, semitones);
  }
}

/** @type {(note: Note, baseTime: number, peakGain: number, destination: AudioNode, semitones: number) => void} */
function scheduleNote(
  [frequency, offsetSeconds, durationSeconds, endFrequency],
  baseTime,
  peakGain,
  destination,
  semitones,
) {
  const [startTime, endTime] = [baseTime + offsetSeconds, baseTime + offsetSeconds + durationSeconds + 0.1];
  const oscillator = new OscillatorNode(audioContext, { type: "triangle", frequency, detune: 100 * semitones });
  if (endFrequency)
    oscillator.frequency
      .setValueAtTime(frequency, startTime)
      .exponentialRampToValueAtTime(endFrequency, startTime + durationSeconds);
  const envelope = new GainNode(audioContext, { gain: 0 });
  envelope.gain.setValueAtTime(0, startTime).linearRampToValueAtTime(peakGain, startTime + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.001, endTime);
  oscillator.connect(envelope).connect(destination);
  oscillator.start(startTime);
  oscillator.stop(endTime);
}
