"""Keeping each of a seat's tracks on its own hand, and finding the hands that were lost."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from referee.table.held import Glance
from referee.table.pairing import area_around
from referee.table.reel import Reel
from referee.table.track import SAME_PLACE, Track, angle_between, apart, is_free, is_side
from referee.vision.hand import Hand

_SEARCH_S = (0.15, 1.0)  # between searches for a lost hand: at first, and at most
_TURNED_ROUND = math.radians(110)
_UNCROSSED = 3.5  # the log-odds that arms are not crossed, before the network has a say
# In hand lengths:
_SEARCH_REACH = 3.8
_ASTRAY = 0.5
_OTHER_SIDE = 1.3  # added for a hand that the network takes for the other one
_STRANGER = 1.6


class Grip:
    def __init__(self, tracks: Sequence[Track]) -> None:
        self._tracks = tracks
        self._searched_s, self._searches = -math.inf, 0

    def step(self, glance: Glance, others: Sequence[Hand]) -> None:
        """`others` are the hands of the other seats."""
        self._untangle(glance.reel)
        self._let_go_of_strangers(glance.reel.now_s, others)
        if self._search_is_due(glance.reel.now_s):
            self._search(glance, others)
            self._untangle(glance.reel)

    def _untangle(self, reel: Reel) -> None:
        """A track can slide onto its partner's hand."""
        if len(self._tracks) < 2:
            return
        if len(self._seen()) == 1:
            (seen,), (lost,) = self._seen(), self._lost()
            at_partners = apart(seen.hand, lost.home) < _ASTRAY < apart(seen.hand, seen.home)
            if at_partners and not lost.contradicts(seen.hand):
                lost.see(seen.give_up(), reel)
                seen.lose(reel.now_s)
        elif not self._lost():
            one, other = self._tracks
            if apart(one.hand, other.hand) < SAME_PLACE:
                min(one, other, key=lambda track: is_side(track.hand, track.side)).lose(reel.now_s)
            elif _fit(one, other) < 0:
                first, second = one.give_up(), other.give_up()
                one.see(second, reel)
                other.see(first, reel)

    def _let_go_of_strangers(self, now_s: float, others: Sequence[Hand]) -> None:
        for track in self._seen():
            if track.strayed > _ASTRAY:
                contrary = all(track.contradicts(s.hand) for s in list(track.sightings)[-2:])
                if contrary or not is_free(track.hand, others):
                    track.lose(now_s)

    def _search_is_due(self, now_s: float) -> bool:
        lost_s = [track.lost_s for track in self._tracks if track.lost_s is not None]
        if not lost_s:
            return False
        return now_s - self._searched_s >= float(np.clip((now_s - max(lost_s)) / 8, *_SEARCH_S))

    def _search(self, glance: Glance, others: Sequence[Hand]) -> None:
        reel = glance.reel
        self._searched_s = reel.now_s

        def taken() -> list[Hand]:
            return [*others, *(track.hand for track in self._seen())]

        for track in self._lost():
            track.recover(reel, glance.reader, taken())
        if not self._lost():
            return
        self._searches += 1
        places = [track.hand if self._searches % 2 else track.home for track in self._tracks]
        found = glance.reader.find(reel.newest, area_around(places, _SEARCH_REACH))
        for track, hand in sorted(product(self._lost(), found), key=lambda p: _unlikeness(*p)):
            likely = _unlikeness(track, hand) < _STRANGER and track.could_be(hand, reel.newest)
            if track.lost_s is not None and likely and is_free(hand, taken()):
                track.see(hand, reel)

    def _seen(self) -> list[Track]:
        return [track for track in self._tracks if track.lost_s is None]

    def _lost(self) -> list[Track]:
        return [track for track in self._tracks if track.lost_s is not None]


def _fit(one: Track, other: Track) -> float:
    """The log-odds that each track has its own hand, and not the other's."""
    now, usually = other.hand.centre - one.hand.centre, other.home.centre - one.home.centre
    order = float(now @ usually / (np.linalg.norm(now) * np.linalg.norm(usually) + 1e-9))
    sides = np.clip([is_side(track.hand, track.side) for track in (one, other)], 0.02, 0.98)
    return _UNCROSSED * order + float(np.log(sides / (1 - sides)).sum())


def _unlikeness(track: Track, hand: Hand) -> float:
    """How far a found hand is from being a lost one, in hand lengths."""
    distance = min(apart(hand, track.home), apart(hand, track.hand))
    turned_round = angle_between(hand.heading, track.home.heading) > _TURNED_ROUND
    return distance + _OTHER_SIDE * track.contradicts(hand) + _STRANGER * turned_round
