"""Taking a false seat out of what is known of a game. The seats after it move up."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from referee.game.corrections import Correction
from referee.game.lock import Lock, Played
from referee.game.rules import Player
from referee.game.shouts import SeatShout

T = TypeVar("T")


def players_without(players: Iterable[Player], seat: int) -> tuple[Player, ...]:
    return tuple(replace(p, seat=_moved_up(p.seat, seat)) for p in players if p.seat != seat)


def played_without(played: Played, seat: int) -> Played:
    """A shot at the false seat has no victim any more, so people are asked."""

    def reaimed(lock: Lock) -> Lock:
        if lock.aim == seat:
            return replace(lock, aim=None, shot_in_doubt=True)
        return replace(lock, aim=lock.aim and _moved_up(lock.aim, seat))

    locks = {_moved_up(s, seat): reaimed(lock) for s, lock in played.locks.items() if s != seat}
    sat_out = frozenset(_moved_up(s, seat) for s in played.sat_out if s != seat)
    shouts = tuple(
        SeatShout(s.time_s, None)
        if s.seat == seat
        else replace(s, seat=s.seat and _moved_up(s.seat, seat))
        for s in played.shouts
    )
    return replace(played, locks=locks, sat_out=sat_out, shouts=shouts)


def by_seat_without(values: Mapping[int, T], seat: int) -> dict[int, T]:
    return {_moved_up(s, seat): value for s, value in values.items() if s != seat}


def corrections_without(corrections: Iterable[Correction], seat: int) -> tuple[Correction, ...]:
    def reaimed(word: Correction) -> Correction:
        if word.aim == seat:
            return replace(word, shot=None, aim=None, bangs=None)
        return replace(word, aim=word.aim and _moved_up(word.aim, seat))

    kept = (word for word in corrections if word.seat != seat)
    return tuple(replace(reaimed(word), seat=_moved_up(word.seat, seat)) for word in kept)


def corrections_around(corrections: Iterable[Correction], seat: int) -> tuple[Correction, ...]:
    """The reverse: they make room for a seat that is brought back."""
    return tuple(
        replace(word, seat=word.seat + (word.seat >= seat), aim=aim and aim + (aim >= seat))
        for word in corrections
        for aim in [word.aim]
    )


def _moved_up(number: int, removed: int) -> int:
    return number - (number > removed)
