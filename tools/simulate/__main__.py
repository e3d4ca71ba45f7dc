"""Rule on many simulated rounds, and count the errors that nothing asks about."""

import argparse
import random
from collections import Counter

from referee.game.verdict import Verdict
from tools.simulate.camera import Mishap
from tools.simulate.play import Habit
from tools.simulate.trial import RATES_FPS, try_round


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--locks", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, locks = random.Random(options.seed), 0
    tallies = {mishap: Counter[str]() for mishap in Mishap}
    while locks < options.locks:
        seed, habit, mishap = rng.getrandbits(32), rng.choice(list(Habit)), rng.choice(list(Mishap))
        trial = try_round(seed, habit, mishap, rate_fps := rng.choice(RATES_FPS))
        locks += trial.play.locked is not None
        if error := trial.silent_error:
            print(f"try_round({seed}, {habit}, {mishap}, {rate_fps}): {error}")
        unsure = trial.verdict is Verdict.UNSURE
        tallies[mishap].update(rounds=1, unsure=int(unsure), silent=int(bool(error)))
    for mishap, tally in tallies.items():
        print(f"{mishap.name.lower()}: {dict(tally)}")
    return int(any(tally["silent"] for tally in tallies.values()))


if __name__ == "__main__":
    raise SystemExit(main())
