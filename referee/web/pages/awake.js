// Keeps the screen on. A browser lets go whenever the page is hidden, so it is asked again.

/** @type {WakeLockSentinel | undefined} */
let lock;

/** Returns whether the screen will stay on. */
export async function stayAwake() {
  try {
    if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
    return true;
  } catch {
    return false;
  }
}

export function allowSleep() {
  lock?.release();
}
