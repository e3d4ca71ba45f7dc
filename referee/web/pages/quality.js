// How good a picture the network can carry. Detail goes first, and frames last, as they time a race.

/** @typedef {{ detail: number, share: number, gapMs: number }} Quality */

/** @type {Quality[]} */
const STEPS = [
  { detail: 0.8, share: 1, gapMs: 30 },
  { detail: 0.6, share: 1, gapMs: 30 },
  { detail: 0.55, share: 0.75, gapMs: 30 },
  { detail: 0.5, share: 0.5, gapMs: 30 },
  { detail: 0.4, share: 0.5, gapMs: 66 },
];
const ROUGH_STEP = 2;
/** From a picture's capture until the laptop has it. A lag that stays below this is only delay. */
const SLOW_S = 1;
const SETTLING_S = 1.5;
const PATIENCE_S = 8;
const MOST_PATIENCE_S = 120;

export class QualityChoice {
  #step = 0;
  #loweredS = -Infinity;
  #raisedS = -Infinity;
  #patienceS = PATIENCE_S;

  get quality() {
    return STEPS[this.#step];
  }

  get isRough() {
    return this.#step >= ROUGH_STEP;
  }

  /**
   * Call it after each upload.
   * @param {number} lagS how old its oldest picture was by then
   * @param {number} nowS
   */
  note(lagS, nowS) {
    if (lagS > SLOW_S && nowS - this.#loweredS > SETTLING_S) {
      const wasTooSoon = this.#raisedS > this.#loweredS && nowS - this.#raisedS < PATIENCE_S;
      if (wasTooSoon) this.#patienceS = Math.min(2 * this.#patienceS, MOST_PATIENCE_S);
      this.#step = Math.min(this.#step + 1, STEPS.length - 1);
      this.#loweredS = nowS;
    } else if (this.#step && nowS - Math.max(this.#loweredS, this.#raisedS) > this.#patienceS) {
      this.#step -= 1;
      this.#raisedS = nowS;
    }
  }
}
