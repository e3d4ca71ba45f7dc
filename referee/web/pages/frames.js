// A camera's frames, each with the time of its capture on the page's clock.

/** @typedef {{ image: CanvasImageSource, width: number, height: number, capturedMs: number }} Seen */

/** A page that is busy for a moment loses none. More would starve the camera of its buffers. */
const WAITING_FRAMES = 6;
const IMPOSSIBLE_MS = 3000;

export const canWatch =
  Boolean(navigator.mediaDevices) && "requestVideoFrameCallback" in HTMLVideoElement.prototype;

/**
 * Calls `see` until the track is stopped, or the function that it returns is called.
 * @param {MediaStreamTrack} track
 * @param {HTMLVideoElement} video which shows the track
 * @param {(seen: Seen) => void} see
 */
export function watch(track, video, see) {
  const Processor = window.MediaStreamTrackProcessor;
  if (!Processor) return watchShown(video, see);
  const reader = new Processor({ track, maxBufferSize: WAITING_FRAMES }).readable.getReader();
  readAll(reader, see).catch(() => {}); // then no frame comes, and the camera is opened again
  return () => void reader.cancel().catch(() => {});
}

/**
 * Their stamps have a zero of their own, which is set by the frame that came soonest.
 * @param {ReadableStreamDefaultReader<VideoFrame>} reader
 * @param {(seen: Seen) => void} see
 */
async function readAll(reader, see) {
  let zeroMs = Infinity;
  for (let { value: image } = await reader.read(); image; image = (await reader.read()).value) {
    const stampMs = image.timestamp / 1000;
    const latestMs = performance.now() - stampMs;
    if (latestMs < zeroMs || latestMs > zeroMs + IMPOSSIBLE_MS) zeroMs = latestMs;
    const { displayWidth: width, displayHeight: height } = image;
    try {
      see({ image, width, height, capturedMs: zeroMs + stampMs });
    } finally {
      image.close();
    }
  }
}

/**
 * Safari and Firefox give only the frames that reach the screen.
 * @param {HTMLVideoElement} video
 * @param {(seen: Seen) => void} see
 */
function watchShown(video, see) {
  /** @type {VideoFrameRequestCallback} */
  function shown(nowMs, { captureTime, presentationTime }) {
    callback = video.requestVideoFrameCallback(shown);
    const isTold = captureTime !== undefined && Math.abs(nowMs - captureTime) < IMPOSSIBLE_MS;
    const capturedMs = isTold ? captureTime : presentationTime;
    see({ image: video, width: video.videoWidth, height: video.videoHeight, capturedMs });
  }

  let callback = video.requestVideoFrameCallback(shown);
  return () => video.cancelVideoFrameCallback(callback);
}
