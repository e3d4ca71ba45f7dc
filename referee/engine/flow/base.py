"""What a game at the table and one that follows a rounds file have in common."""

import enum
import math
from abc import ABC, abstractmethod

from referee.game.events import Dealt, Ended, Event, Game, Locked
from referee.game.lock import Lock, Played, Round
from referee.game.scoring import locks_needed
from referee.game.verdict import call_lock
from referee.ruling.absence import still_out
from referee.ruling.observations import Observations
from referee.ruling.rounds import play_round


class Phase(enum.StrEnum):
    ROLL_CALL = enum.auto()
    """Before there is a game."""
    WAITING = enum.auto()
    COUNTDOWN = enum.auto()
    RACE = enum.auto()
    ENTRY = enum.auto()
    """The round has ended, and people must give its cards."""
    VERDICT = enum.auto()
    OVER = enum.auto()


class Flow(ABC):
    """All that lasts is added to `game` as events."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.phase = Phase.WAITING
        self.now_s = 0.0
        self.observations = Observations()
        self.round = Round(game.next_round, 0.0)
        """The round that runs, or ran last."""
        self.locks: dict[int, Lock] = {}
        """Its locks so far, by seat."""
        self._earlier = len(game.played)  # rounds of another run, on another clock

    @abstractmethod
    def update(self, now_s: float, observations: Observations) -> None:
        """`now_s` is the present on the frames' clock, which the observations may lag behind."""

    @property
    def all_locked(self) -> bool:
        return bool(self.locks) and len(self.locks) >= self._racers

    @property
    def enough_locked(self) -> bool:
        needed = locks_needed(self.game.began.rules, self._racers)
        return bool(self.locks) and len(self.locks) >= needed

    @property
    def _racers(self) -> int:
        """How many players the round waits for."""
        return len(self.game.players)

    @property
    def _excused(self) -> frozenset[int]:
        """Those whom people excused, and those who have not come back since they sat out."""
        earlier = self.game.played[self._earlier :]
        gone = still_out(self.observations, earlier[-1], math.inf) if earlier else frozenset()
        return gone | frozenset(self.game.excused)

    def _emit(self, event: Event) -> None:
        self.game = self.game.after(event)

    def _deal(self, round_: Round) -> None:
        self.round, self.locks, self.phase = round_, {}, Phase.RACE
        self._emit(Dealt(round_))

    def _play(self, round_: Round) -> Played:
        game = self.game
        return play_round(self.observations, round_, game.players, game.began.rules, self._excused)

    def _note_locks(self) -> None:
        locks = self._play(self.round).locks
        for seat in sorted(locks, key=lambda seat: locks[seat].time_s):
            if locks[seat].seen and seat not in self.locks:
                self.locks[seat] = locks[seat]
                self._emit(Locked(seat, locks[seat].time_s))

    def _end(self, played: Played) -> None:
        calls = {
            p.seat: call_lock(played.locks.get(p.seat), played.round.target, p.left_out).verdict
            for p in self.game.players
        }
        self._emit(Ended(played, calls if played.round.has_target else {}))
