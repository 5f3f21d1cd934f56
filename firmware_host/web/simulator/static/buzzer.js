// An active buzzer has one note. The board only switches it on and off.

const PITCH = 2048;
const VOLUME = 0.06;
const LEAD = 0.03; // seconds that sound runs behind, so that edges which arrive late keep their spacing
const FADE = 0.0007; // against the crackle of a hard edge

export class Buzzer {
  #audio;
  #gate;
  #offset = -Infinity; // from the board's clock to the audio's
  #muted = false;

  /** Browsers let a page make sound only once somebody has touched it. */
  wake() {
    if (!this.#audio) {
      this.#audio = new AudioContext({ latencyHint: "interactive" });
      this.#gate = new GainNode(this.#audio, { gain: 0 });
      const note = new OscillatorNode(this.#audio, { type: "triangle", frequency: PITCH });
      note.connect(this.#gate).connect(this.#audio.destination);
      note.start();
    }
    this.#audio.resume();
  }

  mute(muted) {
    this.#muted = muted;
    this.hush();
  }

  hush() {
    this.#gate?.gain.cancelScheduledValues(0).setValueAtTime(0, 0);
  }

  /** Each edge is a time on the board's clock, and whether the buzzer went on. */
  play(edges) {
    if (this.#muted || this.#audio?.state !== "running") return;
    const now = this.#audio.currentTime;
    for (const [at, on] of edges) {
      const wait = at + this.#offset - now;
      if (on && (wait < 0 || wait > 10 * LEAD)) this.#offset = now + LEAD - at;
      this.#gate.gain.setTargetAtTime(on ? VOLUME : 0, Math.max(at + this.#offset, now), FADE);
    }
  }
}
