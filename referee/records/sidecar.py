"""What people said about a recording, kept beside it as NAME.referee.json.

A round's number changes when rounds are added or removed, so a correction is stored with its
round's start and target instead. It lapses when no round like that is left.
"""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.game.corrections import Correction, merged
from referee.game.lock import Point, Round
from referee.game.pose import Target
from referee.game.rules import Player, Rules
from referee.game.shouts import Heard
from referee.records.storage import StorageError, check_format, read_text, write_text
from referee.records.values import DamagedError, from_json, to_json
from referee.ruling.seating import SeatChange

FORMAT = 1
SAME_ROUND_S = 4.0
"""A round whose start was moved this far in the rounds file keeps its corrections."""
_SAME_DEAL_S = 0.25
_ROUNDED_S = 0.002
_MOST_MB = 4


@dataclass(frozen=True, slots=True)
class Anchored:
    """A correction, with what tells its round from the others."""

    start_s: float
    target: Target
    correction: Correction
    """Its round number is the one that it had when it was made."""

    def round_among(self, rounds: Iterable[Round]) -> Round | None:
        near = (r for r in rounds if abs(r.start_s - self.start_s) <= SAME_ROUND_S)
        alike = [r for r in near if r.target == self.target]
        return min(alike, key=lambda r: abs(r.start_s - self.start_s), default=None)


@dataclass(frozen=True, slots=True)
class ShortDeal:
    """A deal whose cards were not all seen, or not checked. A rounds file can't say that."""

    start_s: float
    seen: int
    due: int
    unchecked: bool = False


@dataclass(frozen=True, slots=True)
class Sidecar:
    names: tuple[str, ...] = ()
    """In seat order, as are the head starts."""
    head_starts_s: tuple[float, ...] = ()
    anchored: tuple[Anchored, ...] = ()
    blank_starts_s: tuple[float, ...] = ()
    """Rounds that are marked but have no cards yet."""
    proposed_s: float | None = None
    """How far into the video rounds have been proposed, if they ever were."""
    mirrored: bool = False
    rules: Rules = field(default_factory=Rules)
    """Those of the live game that was recorded, as is the profile."""
    profile: str = "overhead"
    profile_toml: str = ""
    """The profile itself, which another computer lacks and this one may since have changed."""
    false_seats: tuple[Point, ...] = ()
    """Where hands were found that are no player's. The seats are numbered without them."""
    short_deals: tuple[ShortDeal, ...] = ()
    guessed_starts_s: tuple[float, ...] = ()
    """Those that replay proposed, and nobody has moved."""
    pauses: tuple[tuple[float, float], ...] = ()
    """From when until when a round's clock stood still."""
    seat_changes: tuple[SeatChange, ...] = ()
    latecomers_last: bool = True
    """A file without this field numbers all its seats clockwise, however late they came."""
    heard: Heard | None = None
    """What was heard live, by voices that may be gone and without the referee's own."""

    def corrections(self, rounds: Sequence[Round]) -> tuple[Correction, ...]:
        """The corrections that belong to one of these rounds, under that round's number."""
        return tuple(
            replace(anchored.correction, round=round_.number)
            for anchored in self.anchored
            if (round_ := anchored.round_among(rounds))
        )

    def lapsed(self, rounds: Sequence[Round]) -> tuple[Anchored, ...]:
        """The corrections whose round is gone, or has another target now."""
        return tuple(anchored for anchored in self.anchored if not anchored.round_among(rounds))

    def with_missing(self, rounds: Iterable[Round]) -> tuple[Round, ...]:
        """The rounds, with what each lacks, unless its cards were changed in the rounds file."""

        def as_dealt(round_: Round) -> Round:
            for deal in self.short_deals:
                near = abs(deal.start_s - round_.start_s) <= _SAME_DEAL_S
                if near and deal.seen == len(round_.cards):
                    missing = round_.missing or max(deal.due - deal.seen, 0)
                    surplus = max(deal.seen - deal.due, 0)
                    return replace(
                        round_, missing=missing, surplus=surplus, unchecked=deal.unchecked
                    )
            return round_

        return tuple(self.with_clock(as_dealt(round_)) for round_ in rounds)

    def with_clock(self, round_: Round) -> Round:
        """With its pauses, and whether its start is a guess."""
        guessed = any(
            abs(start_s - round_.start_s) < _ROUNDED_S for start_s in self.guessed_starts_s
        )
        end_s = math.inf if round_.end_s is None else round_.end_s
        pauses = tuple(pause for pause in self.pauses if round_.start_s <= pause[0] < end_s)
        return replace(round_, pauses=pauses, is_guessed=round_.is_guessed or guessed)

    def with_head_starts(self, players: Iterable[Player]) -> tuple[Player, ...]:
        by_seat = dict(enumerate(self.head_starts_s, 1))
        return tuple(replace(p, head_start_s=by_seat.get(p.seat, 0.0)) for p in players)


def anchor(corrections: Iterable[Correction], rounds: Iterable[Round]) -> tuple[Anchored, ...]:
    by_number = {round_.number: round_ for round_ in rounds}
    return tuple(
        Anchored(round_.start_s, round_.target, correction)
        for (number, _seat), correction in sorted(merged(corrections).items())
        if (round_ := by_number.get(number))
    )


def short_deals(rounds: Iterable[Round]) -> tuple[ShortDeal, ...]:
    return tuple(
        ShortDeal(r.start_s, len(r.cards), len(r.cards) + r.missing - r.surplus, r.unchecked)
        for r in rounds
        if r.missing or r.unchecked
    )


def sidecar_path(video: Path) -> Path:
    return video.with_name(f"{video.stem}.referee.json")


def read_sidecar(video: Path) -> Sidecar:
    """What is stored beside the video; an empty Sidecar if there is nothing."""
    path = sidecar_path(video)
    if not path.is_file():
        return Sidecar()
    try:
        stored = json.loads(read_text(path, _MOST_MB))
        check_format(path, stored.get("format") if isinstance(stored, dict) else None, FORMAT)
        return from_json(Sidecar, {"latecomers_last": False} | stored)
    except (ValueError, RecursionError, DamagedError) as error:
        raise StorageError(
            f"{path} is damaged. Mend it, or remove it to do without its names and "
            f"corrections. ({error})"
        ) from None


def write_sidecar(video: Path, sidecar: Sidecar) -> None:
    stored = {"format": FORMAT, **to_json(sidecar)}
    write_text(sidecar_path(video), json.dumps(stored, indent=1, ensure_ascii=False) + "\n")
