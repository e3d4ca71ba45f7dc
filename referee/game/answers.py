"""What people say of a round's verdicts, order and shots, as corrections."""

import enum
from collections.abc import Iterable, Sequence

from referee.game.corrections import Correction, merged
from referee.game.scoring import Outcome, RoundResult
from referee.game.verdict import Verdict

TIED = 0
"""Among the places to choose from."""
CHANGES = (Verdict.RIGHT, Verdict.WRONG, Verdict.FLAT, Verdict.NONE)
"""The verdicts that people can give."""


class Reply(enum.StrEnum):
    """To "Did they get it right?"."""

    YES = enum.auto()
    FIRST = enum.auto()
    NO = enum.auto()
    NO_LOCK = enum.auto()


def replies(number: int, outcome: Outcome) -> dict[Reply, Correction]:
    """An unseen lock with no span has no time, so it is first only if people say so."""
    seat, lock = outcome.seat, outcome.lock
    unseen = not (lock and lock.seen)
    untimed = unseen and not (lock and lock.from_s is not None)
    found = {Reply.YES: Correction(number, seat, Verdict.RIGHT, first=False if untimed else None)}
    if untimed:
        found[Reply.FIRST] = Correction(number, seat, Verdict.RIGHT, first=True)
    found[Reply.NO] = Correction(number, seat, Verdict.WRONG)
    if unseen:
        found[Reply.NO_LOCK] = Correction(number, seat, Verdict.NONE)
    return found


def may_have_shot(played: RoundResult, corrections: Iterable[Correction]) -> list[Outcome]:
    """The right Bang locks with no shot, of which people have said nothing yet."""
    answered = {key for key, word in merged(corrections).items() if word.shot is not None}
    holders = (outcome for outcome in played.outcomes if outcome.bang_hands and not outcome.bangs)
    return [outcome for outcome in holders if (played.round.number, outcome.seat) not in answered]


def placed(played: RoundResult, seat: int, place: int) -> list[Correction]:
    return tied_for_first(played, seat) if place == TIED else moved_to(played, seat, place)


def put_in_order(played: RoundResult, seats: Sequence[int], tied: int = 1) -> list[Correction]:
    """These seats share out their places in this order, and the first `tied` of them tie."""
    places = _places(played)
    slots = [slot for slot, seat in enumerate(places, 1) if seat in seats]
    places |= dict(zip(seats, slots, strict=True)) | dict.fromkeys(seats[:tied], slots[0])
    return _corrections(played, places)


def moved_to(played: RoundResult, seat: int, place: int) -> list[Correction]:
    """One seat takes this place alone. A tie that stays ahead of it stands."""
    before = _places(played)
    order = [other for other in before if other != seat]
    ties = {other: 1 for other in order[: place - 1] if before[other] == 1}
    order.insert(place - 1, seat)
    return _corrections(played, {other: n for n, other in enumerate(order, 1)} | ties)


def tied_for_first(played: RoundResult, seat: int) -> list[Correction]:
    """One seat ties with the best of the others."""
    places = _places(played)
    best = min((place for other, place in places.items() if other != seat), default=1)
    first = [other for other in places if other == seat or places[other] == best]
    return _corrections(played, places | dict.fromkeys(first, 1))


def shot_at(number: int, outcome: Outcome, victim: int | None) -> Correction:
    """Another victim leaves a shot as it was. Else every hand that could has shot."""
    redirected = outcome.bangs and victim != outcome.aim
    return Correction(number, outcome.seat, shot=None if redirected else True, aim=victim)


def _places(played: RoundResult) -> dict[int, int]:
    """By seat, the first first."""
    return {seat: n for n, seat in sorted((o.place, o.seat) for o in played.outcomes if o.place)}


def _corrections(played: RoundResult, places: dict[int, int]) -> list[Correction]:
    return [Correction(played.round.number, seat, place=place) for seat, place in places.items()]
