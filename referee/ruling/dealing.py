"""From sightings of printed cards to rounds.

Cards that come face up soon after one another are one deal. A round card is optional; where
there is one, it says how many cards to wait for.
"""

import enum
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

from referee.game.cards import Card
from referee.game.deck import ROUNDS
from referee.game.lock import Round
from referee.observe.cards.sighting import CardSighting
from referee.ruling.observations import Observations
from referee.vision.printed import DECK

GLIMPSE_S = 0.7
"""A card that is seen at rest for less than this was only being shuffled or carried."""
PAUSE_S = 2.0
"""With no round card, a deal is taken as complete when no card has come for this long."""
SLOWEST_S = 5.0
"""With no round card, the longest that a dealer takes between two cards."""
_AWAY_S = 5.0  # a card that shows up elsewhere after this long may have been dealt again
_FORGOTTEN_S = 90.0  # and after this long, even in the same place
_SAME_PLACE_WIDTHS = 0.5
_COVERED_S = 15.0  # glimpses of one place this far apart still add up


class _Past(enum.IntEnum):
    """Where a card comes from, the likeliest to belong to a deal first."""

    NEW = enum.auto()
    BACK = enum.auto()
    """It has been on the table before, and away since."""
    LEFT_OVER = enum.auto()
    """It was only covered or pushed aside."""


@dataclass(frozen=True, slots=True)
class _Arrival:
    marker: int
    time_s: float
    past: _Past

    @property
    def face(self) -> int | Card:
        return DECK[self.marker]


@dataclass(frozen=True, slots=True)
class Deal:
    round: Round
    """It starts when its last card lay face up."""
    due: int | None
    """The number on its round card."""

    @property
    def missing(self) -> int:
        """How many of the cards that the round card calls for have not been seen."""
        return max((self.due or 0) - len(self.round.cards), 0)

    def complete(self, now_s: float) -> bool:
        """Whether a live round can begin. A card that was covered may still join it later."""
        waited_s = now_s - self.round.start_s
        if self.due is None:
            return waited_s >= PAUSE_S
        return not self.missing or waited_s >= SLOWEST_S


def dealt_rounds(observations: Observations) -> tuple[Round, ...]:
    return tuple(deal.round for deal in deals(observations))


def deals(observations: Observations) -> tuple[Deal, ...]:
    """Every deal so far, numbered by its round card. The newest can still grow."""
    table = _Table(observations)
    for burst in _bursts([a for a in table.hand_cards if a.past is not _Past.LEFT_OVER]):
        table.lay(burst)
    numbers = accumulate(table.piles, lambda last, pile: max(last + 1, pile.due or 0), initial=0)
    return tuple(map(table.deal, table.piles, islice(numbers, 1, None)))


@dataclass(slots=True)
class _Pile:
    """The cards of one deal, as they are gathered."""

    cards: list[_Arrival]
    round_card: _Arrival | None
    start_s: float

    @property
    def due(self) -> int | None:
        face = self.round_card and self.round_card.face
        return face if isinstance(face, int) else None


class _Table:
    def __init__(self, observations: Observations) -> None:
        self.piles: list[_Pile] = []
        self._sightings = observations.cards
        self._flips_s = [f.time_s for seat in observations.seats for f in seat.flips if f.counts]
        arrivals = sorted(_arrivals(observations.cards), key=lambda a: (a.time_s, a.marker))
        self.hand_cards = [a for a in arrivals if isinstance(a.face, Card)]
        self._round_cards = [
            a for a in arrivals if isinstance(a.face, int) and a.past is not _Past.LEFT_OVER
        ]

    def lay(self, burst: list[_Arrival]) -> None:
        """Add cards that came together to the last deal, or begin a new one with them."""
        last = self.piles[-1] if self.piles else None
        if last and self._lies(last, burst[0].time_s):
            known = {card.marker for card in last.cards}
            unknown = [card for card in burst if card.marker not in known]
            if not unknown:
                return
            if self._continues(last, unknown):
                last.cards += unknown
                if not self._played(last.start_s, unknown[-1].time_s):
                    last.start_s = unknown[-1].time_s
                return
            if all(card.past is _Past.BACK for card in burst) and not self._round_card(burst):
                return  # someone stirred the discards
        if len(burst) <= ROUNDS or self._round_card(burst):
            self.piles.append(_Pile(burst, self._round_card(burst), burst[-1].time_s))

    def deal(self, pile: _Pile, number: int) -> Deal:
        cards = pile.cards
        if pile.due:
            # The round card tells whether cards that were seen before are part of this deal.
            span = cards[0].time_s - PAUSE_S, pile.start_s + PAUSE_S
            others = [a for a in self.hand_cards if span[0] <= a.time_s <= span[1]]
            likeliest: dict[int, _Arrival] = {}
            for card in sorted([*cards, *others], key=lambda a: (a not in pile.cards, a.past)):
                if card.past is _Past.NEW or len(likeliest) < pile.due:
                    likeliest.setdefault(card.marker, card)
            cards = sorted(likeliest.values(), key=lambda card: card.time_s)
        faces = tuple(card.face for card in cards if isinstance(card.face, Card))
        missing = max((pile.due or 0) - len(faces), 0)
        return Deal(Round(number, round(pile.start_s, 3), faces, missing=missing), pile.due)

    def _continues(self, pile: _Pile, burst: list[_Arrival]) -> bool:
        count = len(pile.cards) + len(burst)
        if pile.due:
            return count <= pile.due
        return (
            count <= ROUNDS
            and burst[0].time_s - pile.start_s <= SLOWEST_S
            and not self._played(pile.start_s, burst[0].time_s)
            and any(card.past is _Past.NEW for card in burst)
        )

    def _round_card(self, burst: list[_Arrival]) -> _Arrival | None:
        """The round card that lies beside these cards and has not served yet."""
        served = [pile.round_card for pile in self.piles]
        by_s = burst[-1].time_s + PAUSE_S
        since_s = self.piles[-1].start_s if self.piles else 0.0
        numbers_served = {card.marker for card in served if card}
        lying = [
            card
            for card in self._round_cards
            if card.time_s <= by_s and card not in served
            if card.marker not in numbers_served or card.time_s > since_s
            if self._seen_between(card.marker, burst[0].time_s - PAUSE_S, by_s)
        ]
        # Won round cards stay in view, and so may those to come.
        return min(lying, key=lambda card: (card.past, card.marker), default=None)

    def _lies(self, pile: _Pile, time_s: float) -> bool:
        """Whether any of these cards is still on the table at that time."""
        after = time_s + GLIMPSE_S / 2, time_s + PAUSE_S
        return any(self._seen_between(card.marker, *after) for card in pile.cards)

    def _seen_between(self, marker: int, start_s: float, end_s: float) -> bool:
        spans = (s.span for s in self._sightings if s.marker.id == marker)
        return any(span.start_s <= end_s and span.end_s >= start_s for span in spans)

    def _played(self, start_s: float, end_s: float) -> bool:
        return any(start_s < flip_s < end_s for flip_s in self._flips_s)


def _bursts(arrivals: Sequence[_Arrival]) -> Iterator[list[_Arrival]]:
    burst: list[_Arrival] = []
    for arrival in arrivals:
        if burst and arrival.time_s - burst[-1].time_s > PAUSE_S:
            yield burst
            burst = []
        burst.append(arrival)
    if burst:
        yield burst


def _arrivals(sightings: Sequence[CardSighting]) -> Iterator[_Arrival]:
    """Each time that a card came into view and stayed."""
    settled: dict[int, CardSighting] = {}
    glimpsed: dict[int, CardSighting] = {}
    for sighting in sightings:
        marker = sighting.marker.id
        glimpse = glimpsed.pop(marker, None)
        if glimpse and _same_place(glimpse, sighting, _COVERED_S):
            sighting = replace(sighting, span=replace(sighting.span, start_s=glimpse.span.start_s))
        if sighting.span.end_s - sighting.span.start_s < GLIMPSE_S:
            glimpsed[marker] = sighting
            continue
        yield _Arrival(marker, sighting.span.start_s, _past(settled.get(marker), sighting))
        settled[marker] = sighting


def _past(before: CardSighting | None, now: CardSighting) -> _Past:
    if before is None:
        return _Past.NEW
    away = now.span.start_s - before.span.end_s >= _AWAY_S
    return _Past.BACK if away and not _same_place(before, now, _FORGOTTEN_S) else _Past.LEFT_OVER


def _same_place(before: CardSighting, now: CardSighting, within_s: float) -> bool:
    in_time = now.span.start_s - before.span.end_s <= within_s
    return in_time and now.marker.apart(before.marker) < _SAME_PLACE_WIDTHS
