// The back camera, as timed JPEGs.

/** @import { Picture } from "./sender.js" */
/** @import { Quality } from "./quality.js" */
import { phoneTime } from "./clock.js";

const LONGEST_PX = 1280;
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
  #callback = 0;
  #seenMs = 0;
  #takenMs = -Infinity;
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

  static get isPossible() {
    return (
      Boolean(navigator.mediaDevices) && "requestVideoFrameCallback" in HTMLVideoElement.prototype
    );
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
    this.#callback = this.#video.requestVideoFrameCallback(this.#see);
    this.#video.play().catch(() => {}); // then no frame comes, and it is opened again
  }

  close() {
    this.#video.cancelVideoFrameCallback(this.#callback);
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = this.#video.srcObject = null;
  }

  /** @type {VideoFrameRequestCallback} */
  #see = (nowMs, { captureTime, presentationTime }) => {
    this.#callback = this.#video.requestVideoFrameCallback(this.#see);
    this.#seenMs = nowMs;
    const isTold = captureTime !== undefined && Math.abs(nowMs - captureTime) < STALLED_MS;
    const capturedMs = isTold ? captureTime : presentationTime;
    if (screenAngle() !== this.#angle) [this.#angle, this.#turnedMs] = [screenAngle(), nowMs];
    const quality = this.#quality();
    if (!quality || capturedMs - this.#takenMs < quality.gapMs) return;
    if (nowMs - this.#turnedMs < TURNING_MS || !this.#video.videoWidth) return;
    this.#takenMs = capturedMs;
    const size = this.#size(1);
    this.#take({
      time_s: phoneTime(capturedMs),
      size,
      angle: this.#angle,
      data: this.#jpeg(quality),
    });
  };

  /**
   * @param {number} share
   * @returns {[number, number]}
   */
  #size(share) {
    const { videoWidth, videoHeight } = this.#video;
    const half = (share * Math.min(1, LONGEST_PX / Math.max(videoWidth, videoHeight))) / 2;
    return [2 * Math.round(videoWidth * half), 2 * Math.round(videoHeight * half)];
  }

  /**
   * `toBlob` would wait until the page is idle, which can take seconds.
   * @param {Quality} quality
   */
  #jpeg({ share, detail }) {
    const canvas = this.#canvas;
    const [width, height] = this.#size(share);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    canvas.getContext("2d", { alpha: false })?.drawImage(this.#video, 0, 0, width, height);
    const address = canvas.toDataURL("image/jpeg", detail);
    const letters = atob(address.slice(address.indexOf(",") + 1));
    const data = new Uint8Array(letters.length);
    for (let index = 0; index < data.length; index++) data[index] = letters.charCodeAt(index);
    return data;
  }
}

function screenAngle() {
  const degrees = screen.orientation?.angle ?? window.orientation ?? 0;
  return (((Math.round(degrees / 90) * 90) % 360) + 360) % 360;
}
