// The phone's own time, which goes on through a reload.

const SLEPT_MS = 250;

let zeroMs = Date.now() - performance.now();

/**
 * Seconds since 1970. It never goes back, and it counts the time that the phone slept.
 * @param {number} pageMs as from `performance.now()`
 */
export function phoneTime(pageMs = performance.now()) {
  const missedMs = Date.now() - performance.now() - zeroMs;
  if (missedMs > SLEPT_MS) zeroMs += missedMs;
  return (zeroMs + pageMs) / 1000;
}
