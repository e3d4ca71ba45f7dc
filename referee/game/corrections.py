"""People have the last word."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from referee.game.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Correction:
    """What people decided about one seat in one round. None leaves a matter as it was."""

    round: int
    seat: int
    verdict: Verdict | None = None
    lock_s: float | None = None
    first: bool | None = None
    """Whether this right lock was first. Several seats that are first tie."""
    shot: bool | None = None
    """Whether the seat shot, with every hand that could."""
    aim: int | None = None
    """The victim of the shot."""


def merged(corrections: Iterable[Correction]) -> dict[tuple[int, int], Correction]:
    """One correction for each round and seat, in which later words override earlier ones."""
    result: dict[tuple[int, int], Correction] = {}
    for correction in corrections:
        key = correction.round, correction.seat
        values = {field.name: getattr(correction, field.name) for field in fields(correction)}
        decided = {name: value for name, value in values.items() if value is not None}
        result[key] = replace(result.get(key, correction), **decided)
    return result
