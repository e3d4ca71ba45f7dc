"""Each player's practice, as it is kept in the log."""

import enum
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from operator import itemgetter
from types import NoneType
from typing import NamedTuple

from referee.game.pose import Side
from referee.game.verdict import Verdict
from referee.records.log import Entry, Log
from referee.records.storage import StorageError
from referee.records.values import DamagedError, from_json, to_json

_ATTEMPT, _RUN = "practice.attempt", "practice.run"
_LONGEST_S = 100_000
_VERDICTS = frozenset(Verdict)


class Mode(enum.StrEnum):
    LEARN = "learn"
    CLASSIC = "classic"
    SPRINT = "sprint"
    WEAK_SPOTS = "weak-spots"


class Opponent(enum.StrEnum):
    CLOCK = "clock"
    SLOW = "slow"
    STEADY = "steady"
    FAST = "fast"


@dataclass(frozen=True, slots=True)
class Plan:
    """Who practises what."""

    player: str = "Player 1"
    mode: Mode = Mode.LEARN
    opponent: Opponent = Opponent.CLOCK
    hand: Side | None = None
    """The one hand that plays, if not both do."""

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.hand,) if self.hand else tuple(Side)


class Attempt(NamedTuple):
    """One deal. Its fields are plain text, so that 100,000 of them load in a moment."""

    player: str
    mode: str
    cards: str
    verdict: str
    time_s: float | None
    """From the reveal to the lock."""
    shown: str = ""
    """The left and the right pose of the lock."""
    skills: str = ""
    """The fingers and rules that the deal put to the test, such as "L-ring twice"."""
    missed: str = ""
    """Those of them that went wrong."""
    at: str = ""
    """The local date and time, in ISO form."""

    @property
    def card_count(self) -> int:
        return self.cards.count("-")


@dataclass(frozen=True, slots=True)
class Run:
    """A drill that was played to its end."""

    plan: Plan
    score: float
    """Points against the computer, seconds against the clock, and otherwise right locks."""
    lesson: str | None = None
    at: str = ""


@dataclass(slots=True)
class Record:
    """All that one player did, oldest first."""

    name: str
    attempts: list[Attempt] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)


class History:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._records: dict[str, Record] = {}

    def __iter__(self) -> Iterator[Record]:
        return (record for record in self._records.values() if record.attempts)

    def of(self, player: str) -> Record:
        """A name is the same in any letter case."""
        key = player.casefold()
        if key not in self._records:
            self._records[key] = Record(player)
        return self._records[key]

    def load(self) -> "History":
        """Take in what the log holds. Raises StorageError if it is unreadable or newer."""
        for entry in self._log.read("practice."):
            if entry["kind"] == _ATTEMPT and (attempt := _attempt(entry)):
                self.of(attempt.player).attempts.append(attempt)
            elif entry["kind"] == _RUN:
                with suppress(DamagedError):
                    run = from_json(Run, entry)
                    self.of(run.plan.player).runs.append(run)
        return self

    def add_attempt(self, attempt: Attempt) -> StorageError | None:
        attempt = attempt._replace(at=_now())
        self.of(attempt.player).attempts.append(attempt)
        return self._log.append({"kind": _ATTEMPT, **attempt._asdict()})

    def add_run(self, run: Run) -> StorageError | None:
        self.of(run.plan.player).runs.append(run)
        return self._log.append({"kind": _RUN, **to_json(run), "at": _now()})


_fields = itemgetter(*Attempt._fields)
_SHAPES = {(str, str, str, str, time, str, str, str, str) for time in (float, int, NoneType)}


def _attempt(entry: Entry) -> Attempt | None:
    try:
        attempt = Attempt._make(_fields(entry))
    except KeyError:
        return None
    whole = tuple(map(type, attempt)) in _SHAPES and attempt.verdict in _VERDICTS
    return attempt if whole and 0 <= (attempt.time_s or 0) < _LONGEST_S else None


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
