// Runs on the browser's sound thread, and cuts the microphone's samples into pieces of 16 bits.

const PIECE = 4096;

class Cutter extends AudioWorkletProcessor {
  #samples = new Int16Array(PIECE);
  #count = 0;

  /** @param {Float32Array[][]} inputs */
  process([[block = new Float32Array(0)] = []]) {
    for (let index = 0; index < block.length; index++) {
      this.#samples[this.#count++] = 32767 * Math.max(-1, Math.min(1, block[index]));
      if (this.#count === PIECE) {
        const endS = currentTime + (index + 1) / sampleRate;
        this.port.postMessage({ samples: this.#samples, endS });
        this.#count = 0;
      }
    }
    return true;
  }
}

registerProcessor("samples", Cutter);
