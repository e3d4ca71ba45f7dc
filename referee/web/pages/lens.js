// The back camera, as timed JPEGs.

/** @import { Picture } from "./sender.js" */
/** @import { Quality } from "./quality.js" */
/** @import { Seen } from "./frames.js" */
import { phoneTime } from "./clock.js";
import { watch } from "./frames.js";

const LONGEST_PX = 1280;
const SLACK_MS = 200;
const STALLED_MS = 3000;
/** While the screen turns, a picture may be either way up. */
const TURNING_MS = 500;

export class Lens {
  /** @type {MediaStream | null} */
  #stream = null;
  #canvas = document.createElement("canvas");
  #video;
  #take;
  #quality;
  #unwatch = () => {};
  #seenMs = 0;
  #dueMs = -Infinity;
  #turnedMs = -Infinity;
  #angle = screenAngle();

  /**
   * @param {HTMLVideoElement} video
   * @param {() => Quality | null} quality null while no picture is wanted
   * @param {(picture: Picture) => void} take
   */
  constructor(video, quality, take) {
    this.#video = video;
    this.#quality = quality;
    this.#take = take;
  }

  /** False once a call or another app has taken the camera away. */
  get works() {
    const isLive = this.#stream?.getVideoTracks()[0]?.readyState === "live";
    return isLive && performance.now() - this.#seenMs < STALLED_MS;
  }

  async open() {
    this.close();
    const video = { facingMode: "environment", width: LONGEST_PX, height: 720, frameRate: 30 };
    this.#stream = await navigator.mediaDevices.getUserMedia({ video });
    this.#seenMs = performance.now();
    this.#video.srcObject = this.#stream;
    this.#unwatch = watch(this.#stream.getVideoTracks()[0], this.#video, (seen) => this.#see(seen));
    this.#video.play().catch(() => {});
  }

  close() {
    this.#unwatch();
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = this.#video.srcObject = null;
  }

  /** @param {Seen} seen */
  #see(seen) {
    const nowMs = performance.now();
    this.#seenMs = nowMs;
    if (screenAngle() !== this.#angle) [this.#angle, this.#turnedMs] = [screenAngle(), nowMs];
    const quality = this.#quality();
    if (!quality || seen.capturedMs < this.#dueMs) return;
    if (nowMs - this.#turnedMs < TURNING_MS || !seen.width) return;
    // Only the mean rate is held down, so frames that come unevenly are all kept.
    this.#dueMs = Math.max(this.#dueMs, seen.capturedMs - SLACK_MS) + quality.gapMs;
    const [time_s, size] = [phoneTime(seen.capturedMs), sizeOf(seen, 1)];
    this.#take({ time_s, size, angle: this.#angle, data: this.#jpeg(seen, quality) });
  }

  /**
   * `toBlob` would wait until the page is idle, which can take seconds.
   * @param {Seen} seen
   * @param {Quality} quality
   */
  #jpeg(seen, { share, detail }) {
    const canvas = this.#canvas;
    const [width, height] = sizeOf(seen, share);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    canvas.getContext("2d", { alpha: false })?.drawImage(seen.image, 0, 0, width, height);
    const address = canvas.toDataURL("image/jpeg", detail);
    const letters = atob(address.slice(address.indexOf(",") + 1));
    const data = new Uint8Array(letters.length);
    for (let index = 0; index < data.length; index++) data[index] = letters.charCodeAt(index);
    return data;
  }
}

/**
 * @param {Seen} seen
 * @param {number} share
 * @returns {[number, number]}
 */
function sizeOf({ width, height }, share) {
  const half = (share * Math.min(1, LONGEST_PX / Math.max(width, height))) / 2;
  return [2 * Math.round(width * half), 2 * Math.round(height * half)];
}

function screenAngle() {
  const degrees = screen.orientation?.angle ?? window.orientation ?? 0;
  return (((Math.round(degrees / 90) * 90) % 360) + 360) % 360;
}
