"""Rule on one simulated round, and compare the result with what was played."""

import random
from dataclasses import dataclass, replace

from referee.game.lock import Lock, Reading, Round
from referee.game.pose import Pair
from referee.game.rules import Player, Rules
from referee.game.verdict import Verdict, call_lock
from referee.ruling.rounds import play_round
from referee.ruling.table import Table
from tools.simulate.camera import Camera, Mishap
from tools.simulate.play import START_S, Habit, Play, invent

MISTIMED_S = 0.2
RATES_FPS = (15, 24, 30, 50)


@dataclass(frozen=True)
class Trial:
    play: Play
    mishap: Mishap
    lock: Lock | None

    @property
    def verdict(self) -> Verdict:
        return call_lock(self.lock, self.play.target).verdict

    @property
    def true_verdict(self) -> Verdict:
        locked = self.play.locked
        if locked is None or self.mishap is Mishap.STRANGER:
            return Verdict.NONE
        return call_lock(Lock(0, Pair(*map(Reading.of, locked))), self.play.target).verdict

    @property
    def time_error_s(self) -> float:
        lock, true_s = self.lock, self.play.lock_s
        return max(lock.earliest_s - true_s, true_s - lock.time_s, 0) if lock else 0.0

    @property
    def silent_error(self) -> str | None:
        """What is wrong and not asked about, if anything."""
        lock = self.lock
        if self.verdict is Verdict.UNSURE:
            return None
        if self.verdict is not self.true_verdict:
            return f"{self.verdict}, not {self.true_verdict}"
        if self.time_error_s > MISTIMED_S:
            return f"timed {self.time_error_s:.2f} s off"
        # A shot under such a head looks just like folding out of view, so it can't be asked about.
        knowable = self.mishap is not Mishap.UNNOTICED_HEAD
        if lock and knowable and self.verdict is Verdict.RIGHT and not lock.shot_in_doubt:
            shot = self.play.habit is Habit.SHOOTS
            return None if bool(lock.aimed) == shot else f"shot: {not shot}, not {shot}"
        return None


def try_round(seed: int, habit: Habit, mishap: Mishap, rate_fps: float) -> Trial:
    rng = random.Random(seed)
    play = invent(rng, habit)
    return try_play(play, mishap, Camera(rng, play, mishap, rate_fps))


def try_play(play: Play, mishap: Mishap, camera: Camera) -> Trial:
    table = Table()
    *_, observations = (table.add(traces, camera.answer) for traces in camera.traces())
    round_ = Round(1, START_S, entered=play.target)
    played = play_round(replace(observations, finished=True), round_, [Player(1, "")], Rules())
    return Trial(play, mishap, played.locks.get(1))
