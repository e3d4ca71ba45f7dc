// The microphone, as timed pieces. It is opened only while the laptop listens.

/** @import { Sound } from "./sender.js" */
import { phoneTime } from "./clock.js";

/** The sound's clock is set by the piece that came soonest, of the last few seconds. */
const TIMED_PIECES = 50;

export class Microphone {
  /** @type {MediaStream | null} */
  #stream = null;
  /** @type {AudioContext | null} */
  #context = null;
  #take;

  /** @param {(sound: Sound) => void} take */
  constructor(take) {
    this.#take = take;
    // After a reload, some browsers start sound only at a touch.
    addEventListener("click", () => this.resume());
  }

  get isOpen() {
    return this.#stream?.getAudioTracks()[0]?.readyState === "live";
  }

  get isListening() {
    return this.isOpen && this.#context?.state === "running";
  }

  async open() {
    this.close();
    // These are made for calls, and would take the edge off a shout.
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    this.#stream = await navigator.mediaDevices.getUserMedia({ audio });
    const context = new AudioContext();
    this.#context = context;
    await context.audioWorklet.addModule("samples.js");
    const mono = /** @type {const} */ ({ channelCount: 1, channelCountMode: "explicit" });
    const cutter = new AudioWorkletNode(context, "samples", mono);
    /** @type {number[]} */
    let offsetsS = [];
    cutter.port.onmessage = ({ data: { samples, endS } }) => {
      const offsetS = phoneTime() - endS;
      const hasStood = offsetS - Math.min(...offsetsS) > 0.5;
      offsetsS = [...(hasStood ? [] : offsetsS.slice(-TIMED_PIECES)), offsetS];
      const rate = context.sampleRate;
      const time_s = Math.min(...offsetsS) + endS - samples.length / rate;
      this.#take({ time_s, rate, data: new Uint8Array(samples.buffer) });
    };
    context.createMediaStreamSource(this.#stream).connect(cutter).connect(context.destination);
    this.resume();
  }

  resume() {
    if (this.#context?.state !== "running") this.#context?.resume().catch(() => {});
  }

  close() {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#context?.close();
    this.#stream = this.#context = null;
  }
}
