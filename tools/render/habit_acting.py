"""A player with habits: where the hands fold, how they come down and what they do afterwards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from tools.render.acting import AWAY_CM, DRAW_S, SIDES, Actor, Manner, hand_track
from tools.render.habits import FOLDS, Habit, Habits
from tools.render.motion import Track
from tools.render.pastimes import CHEER_S, DRINK_S, GESTURE_S, cheer, drink, gesture
from tools.render.rules import BANG_POSES, FINGERS, FIST, Hands
from tools.render.script import RESET_S, Act, Play, Round
from tools.render.seats import Seat
from tools.render.vectors import Array, unit

Span = tuple[float, float]

# The ranges of a hand's values while it folds in the air.
RAISED: dict[Habit, dict[str, Span]] = {
    Habit.AIR_FACE: {"lift": (17, 27), "y": (-9, -3), "tilt": (35, 50), "pitch": (12, 28)},
    Habit.AIR_PALMS: {"lift": (12, 22), "y": (-4, 1), "tilt": (8, 20), "pitch": (-10, 4)},
    Habit.BACKS_UP: {"lift": (10, 20), "y": (-5, 0), "tilt": (8, 22), "pitch": (-8, 8)},
}
LOOSE_CURLS = {"0": (0.7, 0.85), "1": (0.04, 0.18)}
# These acts say how the hands move all through their round.
OWN_MOVES = {
    Act.LEAVES,
    Act.RESETS_LATE,
    Act.DEALS,
    Act.CROSSES,
    Act.RETURNS_TURNED,
    Act.EARLY_HAND,
}
ALWAYS = frozenset({Habit.TOUCHING, Habit.APART, Habit.LOOSE})
HAND_RADIUS_CM, HAND_AHEAD_CM = 8.5, 4.0  # a disc that holds a hand, ahead of its palm
TRESPASS_CM = 3.0  # how far a slam may cross the line halfway to another seat
ON_TOP_CM = 1.5  # the lift of a hand that lies on its partner's thumb


@dataclass(frozen=True)
class Part:
    """What sets a player apart."""

    habits: Habits
    replaced: Collection[Round] = ()  # a stranger plays these rounds, in no special way


class HabitActor(Actor):
    def __init__(
        self,
        rng: np.random.Generator,
        seats: Sequence[Seat],
        seat: int,
        size: float,
        manner: Manner,
        part: Part,
    ) -> None:
        self.habits, self._replaced = part.habits, part.replaced
        super().__init__(rng, seats, seat, size, manner)
        if Habit.TOUCHING in self.habits:
            self.half_gap_cm, self.toe_in = size * rng.uniform(6, 7.5), rng.uniform(0, 6)
        elif Habit.APART in self.habits:
            step = np.array([rng.uniform(20, 26) - self.half_gap_cm, 0])
            room = min(self._room((side * self.half_gap_cm, 0), side * step) for side in SIDES)
            self.half_gap_cm, self.toe_in = self.half_gap_cm + room * step[0], rng.uniform(-10, 0)
        self.hands = [hand_track(**self._palm_up(side)) for side in SIDES]
        cup_x = 3 if Habit.APART in self.habits else self.half_gap_cm + 11
        self.cup = Track(x=cup_x, y=-11, lift=0) if Habit.DRINKS in self.habits else None
        self.shown: list[set[Habit]] = []  # by round
        self._resting = False  # with the backs up
        self._free_s: float | None = None  # when the hands are done with this round's lock

    def _room(self, palm: Span, step: Array, trespass_cm: float = 0) -> float:
        """The share of `step` that a hand can take and stay nearer its own seat than any other."""
        share = 1.0
        for other in (seat for number, seat in enumerate(self.seats) if number != self.seat):
            there = self.seats[self.seat].sees(other)
            towards = unit(there)
            free_cm = (there / 2 - palm - (0, HAND_AHEAD_CM)) @ towards - HAND_RADIUS_CM
            if (nearer_cm := float(step @ towards)) > 0:
                share = min(share, max(float(free_cm) + trespass_cm, 0) / nearer_cm)
        return share

    def _is_usual(self, round_: Round) -> bool:
        """Whether the player's habits decide how this round is played."""
        play = round_.plays[self.seat]
        return bool(play.locked) and play.act not in OWN_MOVES and round_ not in self._replaced

    def _place(self, side: int) -> dict[str, float]:
        place = super()._place(side) | {"tilt": 0.0}
        if Habit.LOOSE in self.habits:
            place["spread"] = self.uniform(0.25, 0.5)
        return place

    def _shape(self, at_s: float, hands: Hands, firm: bool = True) -> None:
        if Habit.LOOSE not in self.habits or not firm:
            super()._shape(at_s, hands, firm)
            return
        for hand, pose in zip(self.hands, hands, strict=True):
            ranges = {f: LOOSE_CURLS[digit] for f, digit in zip(FINGERS, pose, strict=True)}
            curls = {
                finger: self.uniform(low, high)
                for finger, (low, high) in ranges.items()
                if not low <= hand.latest(finger) <= high
            }
            # Along a folded index finger, a thumb would count as folded.
            hand.move(at_s, at_s + 0.22, thumb_in=0.4 * (pose[1] == "1"), **curls)

    def _feint(self, at_s: float) -> None:
        if self.hands[0].latest("roll") > 90 and self.hands[0].latest("y") > AWAY_CM:
            super()._feint(at_s)

    def _after_roll_call(self, at_s: float, first: Round) -> None:
        if Habit.RESTS_BACKS_UP in self.habits and self._is_usual(first):
            self._rest(at_s)
        else:
            super()._after_roll_call(at_s, first)

    def _rest(self, at_s: float) -> None:
        """Lay the hands down relaxed, backs up."""
        for side, hand in zip(SIDES, self.hands, strict=True):
            start_s, curl = at_s + self.uniform(0, 0.1), self.uniform(0.05, 0.3)
            relaxed = {finger: curl + self.uniform(0, 0.08) for finger in FINGERS}
            flat = self._place(side) | {"roll": self.uniform(2, 20), "pitch": 0, "lift": 0}
            hand.move(start_s, start_s + 0.5, **relaxed, **flat)
        self._resting = True

    def _between(self, reset_s: float, following: Round | None) -> None:
        # Without a lock, hands that turned over now would make one.
        if self._free_s is None:
            super()._between(reset_s, following)
            return
        reset_s = max(reset_s, self._free_s)
        if following and self._is_usual(following):
            if Habit.RESTS_BACKS_UP in self.habits:
                self._rest(reset_s)
                return
            reset_s = self._pass_time(self._free_s, reset_s, following.start_s)
        super()._between(reset_s, following)

    def _pass_time(self, free_s: float, reset_s: float, cards_s: float) -> float:
        """Drink or gesture if that fits before the next cards. Returns when the palms turn up."""
        end_s = cards_s - self.uniform(0.3, 0.5) - (self.manner.palms_s or 0)
        for habit, takes_s in (Habit.DRINKS, DRINK_S), (Habit.GESTURES, GESTURE_S):
            if habit in self.habits and (at_s := end_s - takes_s) >= free_s:
                if at_s > reset_s + RESET_S:
                    self._reset(reset_s)
                if self.cup:
                    drink(self.rng, self.hands[1], self.cup, at_s)
                else:
                    gesture(self.rng, self.hands, at_s)
                self.shown[-1].add(habit)
                return end_s
        return reset_s

    def _play(self, round_: Round, play: Play) -> None:
        self.shown.append(set() if round_ in self._replaced else set(self.habits & ALWAYS))
        self._free_s = None
        if not self._is_usual(round_):
            super()._play(round_, play)
            return
        assert play.locked and play.lock_s is not None
        used = self.habits & {*FOLDS, Habit.SLAMS, Habit.HOVERS}
        if play.shoots:
            used -= {Habit.HOVERS}
        self.shown[-1] |= used
        start_s = self._take_up(round_.start_s + self.uniform(0.1, 0.3), used)

        down_s = self._down_s(used, play.shoots)
        hover_s = self.uniform(0.3, 1.0) + self.flip_s if Habit.HOVERS in used else 0
        ready_s = play.lock_s - down_s - hover_s - 0.12
        if play.shoots:
            held_s = ready_s - self._aim_s(play)
            self._fold(start_s, held_s - DRAW_S, round_.target, used)
            self._draw(held_s, round_.target, play, used)
            self._shape(ready_s, play.locked)
        else:
            self._fold(start_s, ready_s - self.uniform(0, 0.2), play.locked, used)
        if hover_s:
            self._turn_in_the_air(ready_s)
        self._come_down(play, down_s, used)
        self._after_lock(round_, play)

    def _take_up(self, at_s: float, used: Habits) -> float:
        """Bring the hands to where they fold, and return when they are there."""
        end_s = at_s + self.uniform(0.4, 0.5)
        raised = next((ranges for habit, ranges in RAISED.items() if habit in used), None)
        if raised:
            both = {name: self.uniform(*span) for name, span in raised.items()}
            half_gap_cm = np.clip(self.half_gap_cm, 8, 16)
            for side, hand in zip(SIDES, self.hands, strict=True):
                own = {name: value + self.uniform(-1.5, 1.5) for name, value in both.items()}
                roll = self.uniform(0, 25) if Habit.BACKS_UP in used else self.uniform(155, 178)
                hand.move(at_s, end_s, x=self.shift_cm + side * half_gap_cm, roll=roll, **own)
        elif Habit.OUT_OF_PICTURE in used:
            for hand in self.hands:
                hand.move(at_s, end_s + 0.1, y=AWAY_CM, lift=self.uniform(7, 12))
                hand.move(end_s, end_s + 0.2, roll=self.uniform(140, 170))
        elif self._resting:
            self._reset(at_s)
        if self._resting:
            self.shown[-1].add(Habit.RESTS_BACKS_UP)
        self._resting = False
        return end_s

    def _fold(self, start_s: float, ready_s: float, answer: Hands, used: Habits) -> None:
        if Habit.HELPS not in used:
            self._think(start_s, ready_s, answer)
            return
        # A fist needs no help.
        helped = int(self.rng.integers(2)) if FIST not in answer else int(answer.left == FIST)
        side, hand, helper = -SIDES[helped], self.hands[helped], self.hands[1 - helped]
        leave_s = ready_s - 0.55
        reach_s = max(start_s, leave_s - self.uniform(0.9, 1.6))
        x = self.shift_cm - side * 4
        hand.move(reach_s, reach_s + 0.35, x=x, y=0, lift=4, heading=-side * 12)
        over = {"x": x + side * 8, "y": 3, "lift": 9, "heading": side * 32, "bend": 20}
        pinch = dict(zip(FINGERS, (0.35, 0.2, 0.3, 0.5, 0.6), strict=True))
        helper.move(reach_s, reach_s + 0.35, roll=self.uniform(25, 60), **over, **pinch)
        pressed = {f: 0.8 for f, d in zip(FINGERS, answer[helped], strict=True) if d == "0"}
        press_s = min(reach_s + 0.35, leave_s - 0.1)
        hand.move(press_s, leave_s, **pressed)
        helper.move(press_s, leave_s, x=x + side * 6, y=-1, lift=7.5)
        for each_side, each in zip(SIDES, self.hands, strict=True):
            each.move(leave_s, leave_s + 0.4, **self._palm_up(each_side))
        self._shape(ready_s - 0.25, answer)

    def _draw(self, held_s: float, target: Hands, play: Play, used: Habits) -> None:
        """Go from folding to aiming. A hand that is no gun waits palm up."""
        start_s = held_s - DRAW_S - 0.2 * (Habit.OUT_OF_PICTURE in used)
        for side, hand, pose in zip(SIDES, self.hands, target, strict=True):
            x = self.shift_cm + side * max(self.half_gap_cm, 10)
            hand.move(start_s, held_s, x=x, tilt=0, pitch=3, thumb_in=0)
            if pose not in BANG_POSES:
                hand.move(start_s, held_s, roll=self.uniform(150, 175))
        self._shoot(start_s, held_s, target, play)

    def _down_s(self, used: Habits, shoots: bool) -> float:
        """How long the last move to the table takes."""
        if Habit.OUT_OF_PICTURE in used and not shoots:
            return self.uniform(0.42, 0.5) if Habit.SLAMS in used else self.uniform(0.55, 0.7)
        if Habit.SLAMS in used:
            return self.uniform(0.17, 0.24)
        if used & {Habit.HOVERS, Habit.BACKS_UP}:
            return self.uniform(0.22, 0.35)
        return self.flip_s + 0.1 * bool(used & RAISED.keys())

    def _turn_in_the_air(self, at_s: float) -> None:
        lift = self.uniform(9, 17)
        for hand in self.hands:
            start_s = at_s + self.uniform(0, 0.1)
            level = {"roll": self.uniform(0, 15), "tilt": self.uniform(4, 12), "pitch": -3}
            y = self.uniform(-2, 1)
            hand.move(start_s, start_s + self.flip_s, y=y, lift=lift + self.uniform(-1, 1), **level)

    def _come_down(self, play: Play, down_s: float, used: Habits) -> None:
        assert play.locked and play.lock_s is not None
        slams = Habit.SLAMS in used
        step = self._slam_step() if slams else np.zeros(2)
        leads_s = self.rng.permutation([0, self.uniform(0, 0.05 if slams else 0.12)])
        for side, hand, pose, lead_s in zip(SIDES, self.hands, play.locked, leads_s, strict=True):
            down = self._landing(side, pose, play.act)
            down["x"] += step[0]
            down["y"] += step[1]
            if Habit.TOUCHING in self.habits and not lead_s:
                down["x"] -= side * self.uniform(0, 2.5)
                down["lift"] = ON_TOP_CM
            end_s = play.lock_s - lead_s
            hand.move(end_s - min(down_s, self.flip_s), end_s, roll=down.pop("roll"))
            (hand.strike if slams else hand.move)(end_s - down_s, end_s, **down)
            if slams:
                hand.nudge(end_s - down_s, end_s, lift=self.uniform(3, 6))
                hand.nudge(end_s, end_s + 0.16, lift=self.uniform(1, 2.5), pitch=6, y=0.8)

    def _slam_step(self) -> Array:
        middle = self.seats[self.seat].sees(Seat(0, 0, 0))
        step = self.uniform(14, 24) * unit(unit(middle) + np.array([0, 1]))
        palms = [(self.shift_cm + side * self.half_gap_cm, 0) for side in SIDES]
        return step * min(self._room(palm, step, TRESPASS_CM) for palm in palms)

    def _after_lock(self, round_: Round, play: Play) -> None:
        assert play.lock_s is not None
        self._free_s = play.lock_s + (1.6 if play.afterwards else 0.9)
        if Habit.CHEERS in self.habits and not play.afterwards:
            at_s = play.lock_s + self.uniform(0.45, 0.6)
            cheer(self.rng, self.hands, at_s)
            self.shown[-1].add(Habit.CHEERS)
            self._free_s = at_s + CHEER_S
            if round_.reset_s > self._free_s + 0.5:  # the others are still playing
                (self._rest if self.uniform() < 0.5 else self._reset)(self._free_s)
                self._free_s, self._resting = self._free_s + 0.5, False
        elif play.afterwards or not self.habits & {Habit.DRINKS, Habit.GESTURES}:
            super()._after_lock(round_, play)
