"""Turn one player's part in the script into movements of two hands.

Each hand's track holds the five curls and the rest of a `Posture`, and in the seat frame the
palm's `x`, `y`, its `lift` above the table and the forearm's `heading`.
"""

from collections.abc import Sequence

import numpy as np

from tools.render.motion import Track
from tools.render.rules import BANG_POSES, FINGERS, FLAT, Hands
from tools.render.script import ROLL_CALL_S, Act, Play, Round, toggled
from tools.render.seats import Seat
from tools.render.vectors import heading_of

SIDES = (-1, 1)  # left, right
GUN_ROLL = (45.0, 54.0)  # degrees from back up; a gun at 90 would hide its fingers from above
WIDEST_BEND = 24.0
INDEX_OFFSET = 7.0  # degrees by which a gun's barrel points inside the line of the palm
DRAW_S = 0.3


class Actor:
    def __init__(self, rng: np.random.Generator, seats: Sequence[Seat], seat: int) -> None:
        self.uniform, self.rng = rng.uniform, rng
        self.seats, self.seat = seats, seat
        self.half_gap_cm = rng.uniform(11.5, 13.0)
        self.toe_in = rng.uniform(2, 13)
        self.flip_s = rng.uniform(0.28, 0.4)
        flat = dict.fromkeys(FINGERS, 0.02)
        self.hands = [Track(**flat, **self._palm_up(side)) for side in SIDES]

    def perform(self, rounds: Sequence[Round]) -> list[Track]:
        """The tracks of the left and the right hand for the whole game."""
        self._reset(ROLL_CALL_S + self.uniform(0, 0.3))
        for round_, following in zip(rounds, [*rounds[1:], None], strict=True):
            self._play(round_, round_.plays[self.seat])
            if following and following.plays[self.seat].act is Act.RESETS_LATE:
                self._reset(following.start_s + self.uniform(0.4, 0.6))
            else:
                self._reset(round_.reset_s + self.uniform(0, 0.3))
        return self.hands

    def _place(self, side: int) -> dict[str, float]:
        return {
            "x": side * self.half_gap_cm + self.uniform(-1, 1),
            "y": self.uniform(-1.5, 1.5),
            "heading": side * self.toe_in + self.uniform(-5, 5),
            "bend": self.uniform(-9, 4),
            "spread": self.uniform(0.7, 1.1),
        }

    def _palm_up(self, side: int) -> dict[str, float]:
        attitude = {"roll": self.uniform(158, 178), "pitch": self.uniform(-4, 12)}
        return self._place(side) | attitude | {"lift": self.uniform(2, 8)}

    def _reset(self, at_s: float) -> None:
        for side, hand in zip(SIDES, self.hands, strict=True):
            start_s = at_s + self.uniform(0, 0.08)
            relaxed = {finger: self.uniform(0.03, 0.17) for finger in FINGERS}
            hand.move(start_s, start_s + self.uniform(0.35, 0.45), **relaxed, **self._palm_up(side))

    def _shape(self, at_s: float, hands: Hands, firm: bool = True) -> None:
        """Move the fingers to a pose within 0.25 s; only part of the way unless `firm`."""
        for hand, pose in zip(self.hands, hands, strict=True):
            curls = {}
            for finger, digit in zip(FINGERS, pose, strict=True):
                curl = self.uniform(0.92, 1.02) if digit == "0" else self.uniform(0, 0.07)
                if abs(curl - hand.latest(finger)) > 0.2:
                    curls[finger] = curl if firm else self.uniform(0.35, 0.65)
            start_s = at_s + self.uniform(0, 0.05)
            hand.move(start_s, start_s + self.uniform(0.14, 0.2), **curls)

    def _think(self, start_s: float, ready_s: float, answer: Hands) -> None:
        """Feel the way to `answer` through part-made and mistaken poses."""
        steps = max(int((ready_s - start_s) / self.uniform(0.55, 0.8)), 1)
        times = np.linspace(start_s, ready_s - 0.25, steps + 1)
        for step, at_s in enumerate(times[:-1]):
            guess = answer
            for side, finger in np.ndindex(2, 5):
                forgotten = answer[side][finger] == "0" and self.uniform() > (step + 1) / (
                    steps + 1
                )
                if forgotten or self.uniform() < 0.08:
                    guess = toggled(guess, side, finger)
            self._shape(at_s, guess, firm=self.uniform() < 0.75)
        if ready_s - start_s > 1.6 and self.uniform() < 0.3:
            self._feint(self.uniform(start_s + 0.3, ready_s - 0.8))
        self._shape(times[-1], answer)

    def _feint(self, at_s: float) -> None:
        """Begin to flip, and think better of it."""
        for hand in self.hands:
            roll = hand.latest("roll")
            hand.move(at_s, at_s + 0.2, roll=self.uniform(110, 130))
            hand.move(at_s + 0.25, at_s + 0.5, roll=roll)

    def _leave(self, at_s: float) -> float:
        back_s = at_s + self.uniform(0.8, 1.0)
        for hand in self.hands:
            hand.move(at_s, at_s + 0.4, y=-48)
            hand.move(back_s, back_s + 0.45, y=self.uniform(-1.5, 1.5))
        return back_s + 0.45

    def _shoot(self, start_s: float, held_s: float, target: Hands, aim: int | None) -> None:
        """Point the Bang hands at a seat, or straight ahead when there is none."""
        mark = np.array([0, 200]) if aim is None else self.seats[self.seat].sees(self.seats[aim])
        for side, hand, pose in zip(SIDES, self.hands, target, strict=True):
            if pose not in BANG_POSES:
                hand.move(start_s, held_s, y=-3, lift=1)
                continue
            # The hand that would cross its partner reaches further, to pass in front of it.
            crossing = max(-side * mark[0] / np.linalg.norm(mark), 0)
            x, y = hand.latest("x") * 0.85, self.uniform(2, 4) + 7 * crossing
            direction = heading_of(mark - (x, y)) - side * INDEX_OFFSET + self.uniform(-3, 3)
            bend = float(np.clip(0.4 * direction, -WIDEST_BEND, WIDEST_BEND))
            hand.move(start_s, held_s, x=x, y=y, heading=direction - bend, bend=side * bend)
            hand.move(start_s, held_s, roll=self.uniform(*GUN_ROLL), pitch=3, spread=0.9, lift=11)
            stretched = [name for name, digit in zip(FINGERS, pose, strict=True) if digit == "1"]
            hand.move(start_s, held_s, **dict.fromkeys(stretched, -0.03))

    def _lock(self, lock_s: float) -> None:
        early_s = self.rng.permutation([0, self.uniform(0, 0.12)])
        for side, hand, lead_s in zip(SIDES, self.hands, early_s, strict=True):
            down = {"roll": self.uniform(-3, 12), "pitch": self.uniform(-7, 4), "lift": 0}
            hand.move(lock_s - lead_s - self.flip_s, lock_s - lead_s, **self._place(side), **down)

    def _play(self, round_: Round, play: Play) -> None:
        start_s = round_.start_s + self.uniform(0.35, 0.7)
        if play.locked is None or play.lock_s is None:
            self._think(start_s, round_.reset_s - 0.5, Hands(round_.target.left, FLAT))
            return
        if play.act is Act.LEAVES:
            start_s = self._leave(round_.start_s + 0.2)
        elif play.act is Act.RESETS_LATE:
            start_s = round_.start_s + 1.3
        ready_s = play.lock_s - self.flip_s - 0.12
        if play.shoots:
            held_s = ready_s - self.uniform(0.5, 0.9)
            self._think(start_s, held_s - DRAW_S, round_.target)
            self._shoot(held_s - DRAW_S, held_s, round_.target, play.aim)
            self._shape(ready_s, play.locked)
        else:
            self._think(start_s, ready_s - self.uniform(0, 0.3), play.locked)
        self._lock(play.lock_s)
        if play.afterwards:
            self._shape(play.lock_s + self.uniform(0.9, 1.2), play.afterwards)
