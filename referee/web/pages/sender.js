// Sends pictures and sound in order, one upload at a time. web/uploads.py reads them.

import { phoneTime } from "./clock.js";
import { request } from "./link.js";
import { QualityChoice } from "./quality.js";

/** @typedef {{ time_s: number, data: Uint8Array<ArrayBuffer> }} Piece */
/** @typedef {Piece & { size: [number, number], angle: number }} Picture */
/** @typedef {Piece & { rate: number }} Sound */

const MOST_PIECES = 60;
const OLDEST_S = 2;
const UPLOAD_BYTES = 1_000_000;
const UPLOAD_MS = 5000;
const RETRY_MS = 300;

export class Sender {
  /** @type {Picture[]} */
  #pictures = [];
  /** @type {Sound[]} */
  #sounds = [];
  #isBusy = false;
  #replaced;
  choice = new QualityChoice();
  ticket = "";
  isBatteryLow = false;
  /** When the laptop last took an upload. */
  heardMs = 0;

  /** @param {() => void} replaced is called when another page has become the camera */
  constructor(replaced) {
    this.#replaced = replaced;
  }

  /** @param {Picture} picture */
  addPicture(picture) {
    this.#pictures = newest([...this.#pictures, picture]);
    this.send();
  }

  /** @param {Sound} sound */
  addSound(sound) {
    this.#sounds = newest([...this.#sounds, sound]);
  }

  /** With nothing waiting, it only says that the page is still there. */
  async send() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.ticket) {
      if (!(await this.#upload())) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      if (!this.#pictures.length) break;
    }
    this.#isBusy = false;
  }

  /** Returns whether the laptop took it. */
  async #upload() {
    const pictures = this.#batch();
    const sounds = this.#sounds.splice(0);
    const options = {
      method: "POST",
      headers: { "X-Ticket": this.ticket },
      body: this.#body(pictures, sounds),
    };
    let status = 0;
    try {
      status = (await request("upload", options, UPLOAD_MS)).status;
    } catch (error) {
      this.#pictures = newest([...pictures, ...this.#pictures]);
      if (!(error instanceof DOMException && error.name === "AbortError")) return false;
    }
    if (pictures.length) this.choice.note(phoneTime() - pictures[0].time_s, phoneTime());
    if (status === 409 && options.headers["X-Ticket"] === this.ticket) this.#replaced();
    if (status === 204) this.heardMs = performance.now();
    return status === 204;
  }

  #batch() {
    this.#pictures = newest(this.#pictures);
    let [count, bytes] = [0, 0];
    while (count < this.#pictures.length && bytes < UPLOAD_BYTES) {
      bytes += this.#pictures[count++].data.length;
    }
    return this.#pictures.splice(0, count);
  }

  /**
   * One array, as a browser keeps a Blob's memory until it next collects garbage.
   * @param {Picture[]} pictures
   * @param {Sound[]} sounds
   */
  #body(pictures, sounds) {
    /** @param {Piece[]} pieces */
    const listed = (pieces) =>
      pieces.map(({ data, ...rest }) => ({ ...rest, length: data.length }));
    const manifest = new TextEncoder().encode(
      JSON.stringify({
        sent_s: phoneTime(),
        pictures: listed(pictures),
        sounds: listed(sounds),
        is_battery_low: this.isBatteryLow,
      }),
    );
    const parts = [manifest, ...[...pictures, ...sounds].map(({ data }) => data)];
    const body = new Uint8Array(parts.reduce((bytes, part) => bytes + part.length, 4));
    new DataView(body.buffer).setUint32(0, manifest.length);
    let start = 4;
    for (const part of parts) {
      body.set(part, start);
      start += part.length;
    }
    return body;
  }
}

/**
 * The queues' bound. What is dropped leaves a gap, which the referee treats as hidden.
 * @template {Piece} T
 * @param {T[]} pieces
 */
function newest(pieces) {
  const sinceS = phoneTime() - OLDEST_S;
  return pieces.filter((piece) => piece.time_s > sinceS).slice(-MOST_PIECES);
}
