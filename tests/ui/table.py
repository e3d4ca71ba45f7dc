"""A table without a camera: observations made by hand."""

from dataclasses import replace

from referee.engine.flow.base import Phase
from referee.engine.flow.table import TableFlow
from referee.engine.live import new_game
from referee.engine.setup import Setup
from referee.game.events import Plan
from referee.game.lock import Reading
from referee.game.pose import Pair
from referee.game.rules import Rules
from referee.ruling.observations import Flip, Observations, Seat

STEP_S = 0.1
NAMES = ("Ana", "Bo", "Cy")


class Table:
    def __init__(self, seats=2, rules=None, seed=23, **plan):
        self.now_s = 0.0
        self.seats = {n: Seat(n, n / 4, 0.5, key=10 + n) for n in range(1, seats + 1)}
        self.setup = Setup(rules or Rules(), names=NAMES)
        game = new_game(self.setup.players(self.observations), self.setup, Plan(**plan), seed)
        self.flow = TableFlow(game, 0.0)
        self.tick = lambda: self.flow.update(self.now_s, self.observations)

    @property
    def observations(self):
        return Observations((640, 360), self.now_s, seats=tuple(self.seats.values()))

    @property
    def verdicts(self):
        return [outcome.verdict for outcome in self.flow.game.result.rounds[-1].outcomes]

    def wait(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self.now_s = round(self.now_s + STEP_S, 3)
            self.tick()

    def wait_for(self, phase):
        """Returns how long that took."""
        began_s = self.now_s
        while self.flow.phase is not phase:
            assert self.now_s < began_s + 60, f"still {self.flow.phase}"
            self.wait(STEP_S)
        return self.now_s - began_s

    def show_palms(self, *seats):
        for seat in seats or self.seats:
            self.change(seat, open_since_s=self.now_s, turned=False)

    def change(self, seat, **values):
        self.seats[seat] = replace(self.seats[seat], **values)

    def deal(self):
        self.flow.go_on()
        self.wait_for(Phase.RACE)
        for seat in self.seats:
            self.change(seat, open_since_s=None)
        self.wait(1)

    def lock(self, seat, hands=None, **details):
        """By default the lock is right. It is noticed half a second later."""
        hands = hands or Pair(*map(Reading.of, self.flow.round.target))
        flip = Flip(self.now_s, hands, **details)
        self.wait(0.5)
        self.change(seat, flips=(*self.seats[seat].flips, flip), turned=True)
        self.wait(STEP_S)

    def play(self, *order):
        self.deal()
        for seat in order or self.seats:
            self.lock(seat)

    def wrong(self):
        left, right = self.flow.round.target
        return Pair(Reading.of(left.toggled([0])), Reading.of(right))

    def doubtful(self):
        left, right = map(Reading.of, self.flow.round.target)
        return Pair(Reading((0.5, *left.open[1:])), right)
