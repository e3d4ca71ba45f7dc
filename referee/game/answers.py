"""What people say of a round's order and shots, as corrections."""

from collections.abc import Sequence

from referee.game.corrections import Correction
from referee.game.scoring import Outcome, RoundResult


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
