"""One seat through time: keeps hold of its hands, and notes what they do."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from referee.game.lock import Reading
from referee.game.pose import FLAT, Finger, Pair, Side
from referee.game.rules import LockMode
from referee.table.flips import FlipWatch
from referee.table.held import Glance
from referee.table.holds import HoldWatch
from referee.table.observations import Seat, Span
from referee.table.pairing import area_around
from referee.table.profile import OwnHands, Profile
from referee.table.reel import Reel
from referee.table.track import (
    FLIP_PACE,
    HOLD_PACE,
    SAME_PLACE,
    Stance,
    Track,
    angle_between,
    apart,
    is_free,
    is_side,
)
from referee.vision.hand import Hand, Points

_SEARCH_S = (0.15, 1.0)  # between searches for a lost hand: at first, and at most
_SEARCH_REACH = 3.8  # hand lengths
_GAP_S = 0.6  # between two steps: the camera was away
_OTHER_SIDE = 1.3
_TURNED_ROUND = math.radians(110)
_ASTRAY = 0.5
_STRAYED = 1.6  # hand lengths from its place, beyond which a hand is someone else's


class SeatWatch:
    def __init__(
        self,
        hands: Mapping[Side, Hand],
        reel: Reel,
        profile: Profile,
        mode: LockMode,
        solo: bool,
    ) -> None:
        self.tracks = [Track(side, hand, reel, profile.locked_face) for side, hand in hands.items()]
        self.found_s = reel.now_s
        self.found_at = self.place
        self.proven = False
        self.plays = False
        """Whether the hands have been held as a player holds them, and a bystander does not."""
        self._facing = profile.facing
        self._pace = FLIP_PACE if mode is LockMode.FLIP and not solo else HOLD_PACE
        self._flips = FlipWatch(self.tracks) if mode is LockMode.FLIP else None
        self._holds = None if self._flips else HoldWatch(self.tracks)
        self._searched_s, self._searches = -math.inf, 0
        self._stepped_s = reel.now_s
        self._open_since_s: float | None = None
        self._hidden: tuple[Span, ...] = ()
        self._unturned: tuple[Span, ...] = ()

    @property
    def place(self) -> Points:
        """Midway between where the hands wait."""
        return np.asarray(np.mean([track.home.centre for track in self.tracks], axis=0))

    @property
    def length_px(self) -> float:
        return max(track.length_px for track in self.tracks)

    @property
    def hands(self) -> list[Hand]:
        """The hands in view."""
        return [track.hand for track in self.tracks if track.lost_s is None]

    @property
    def is_whole(self) -> bool:
        return len(self.hands) == len(self.tracks)

    @property
    def followed_s(self) -> float:
        return min(track.latest.time_s for track in self.tracks) - self.found_s

    def take_over(self, found: "SeatWatch", reel: Reel) -> None:
        """The player's hands were found in a new place."""
        for track, new in zip(self.tracks, found.tracks, strict=True):
            track.move_home(new.hand, reel)

    def step(self, glance: Glance, others: Sequence[Hand]) -> None:
        """Catch up with the newest frame. `others` are the hands of the other seats."""
        reel = glance.reel
        for track in self.tracks:
            turned = {other for other in self.tracks if other.stance is Stance.TURNED}
            track.follow(reel, glance.reader, self._pace, bool(turned) and track not in turned)
        self._let_go_of_strangers(reel, others)
        self._search(glance, others)
        self._note_stances(reel.now_s)
        watch = self._flips or self._holds
        assert watch is not None
        watch.step(glance)
        self._stepped_s = reel.now_s

    def seat(self, number: int, size: tuple[int, int], own: OwnHands) -> Seat:
        readings: dict[Side, Reading] = {}
        for track in self.tracks:
            if track.lost_s is None:
                reading = track.hand.reading(size)
                chances = (own.corrected((track.side, f), reading.open[f]) for f in Finger)
                readings[track.side] = replace(reading, open=tuple(chances))
        x, y = (self.found_at.astype(float) / size).round(3).tolist()
        return Seat(
            number,
            x,
            y,
            hands=Pair(*map(readings.get, Side)),
            turned=all(track.stance is Stance.TURNED for track in self.tracks),
            open_since_s=self._open_since_s,
            flips=self._flips.flips if self._flips else (),
            holds=self._holds.holds if self._holds else (),
            hidden=self._hidden,
            unturned=self._unturned,
        )

    def _let_go_of_strangers(self, reel: Reel, others: Sequence[Hand]) -> None:
        """A track can slide onto the hand that crosses it."""
        seen = [track for track in self.tracks if track.lost_s is None]
        if len(seen) == 2:
            one, other = seen
            if apart(one.hand, other.hand) < SAME_PLACE:
                min(seen, key=lambda track: is_side(track.hand, track.side)).lose(reel.now_s)
            elif all(map(_holds_the_other_hand, seen)):
                first, second = one.hand, other.hand
                one.see(second, reel)
                other.see(first, reel)
        for track in seen:
            contrary = all(track.contradicts(s.hand) for s in list(track.sightings)[-2:])
            if track.strayed > _ASTRAY and (contrary or not is_free(track.hand, others)):
                track.lose(reel.now_s)

    def _search(self, glance: Glance, others: Sequence[Hand]) -> None:
        frame = glance.reel.newest
        lost_s = [track.lost_s for track in self.tracks if track.lost_s is not None]
        if not lost_s:
            return
        wait_s = float(np.clip((frame.time_s - max(lost_s)) / 8, *_SEARCH_S))
        if frame.time_s - self._searched_s < wait_s:
            return
        self._searched_s = frame.time_s
        for track in self._lost():
            track.recover(glance.reel, glance.reader, [*others, *self.hands])
        if not self._lost():
            return
        self._searches += 1
        places = [track.hand if self._searches % 2 else track.home for track in self.tracks]
        found = glance.reader.find(frame, area_around(places, _SEARCH_REACH))
        for track in self._lost():
            taken = [*others, *self.hands]
            free = [hand for hand in found if track.could_be(hand, frame) and is_free(hand, taken)]
            hand = min(free, key=partial(_unlikeness, track), default=None)
            if hand and _unlikeness(track, hand) < _STRAYED:
                track.see(hand, glance.reel)

    def _lost(self) -> list[Track]:
        return [track for track in self.tracks if track.lost_s is not None]

    def _note_stances(self, now_s: float) -> None:
        stances = {track.stance for track in self.tracks}
        whole = Stance.UNSEEN not in stances
        if stances == {Stance.READY}:
            self.plays = True
            for track in self.tracks:
                track.wait()
        shown = stances == {Stance.READY} or (whole and (self._facing or not self._flips))
        if not (shown and all(_is_open(track.hand) for track in self.tracks)):
            self._open_since_s = None
        elif self._open_since_s is None:
            self._open_since_s, self.plays = now_s, True
        step = Span(self._stepped_s, now_s)
        if Stance.READY in stances:
            self._unturned = _extended(self._unturned, step)
        if self._flips:
            hidden = Stance.READY not in stances and bool(stances & {Stance.UNSEEN, Stance.UNCLEAR})
        else:
            hidden = not whole
        if hidden or now_s - self._stepped_s > _GAP_S:
            self._hidden = _extended(self._hidden, step)


def _holds_the_other_hand(track: Track) -> bool:
    """A waiting hand that is taken for its partner seems turned over, and of the wrong side."""
    return track.stance is Stance.UNCLEAR and track.turned(track.hand) > 0 and _is_open(track.hand)


def _unlikeness(track: Track, hand: Hand) -> float:
    """How far a found hand is from being a lost one, in hand lengths."""
    distance = min(apart(hand, track.home), apart(hand, track.hand))
    turned_round = angle_between(hand.heading, track.home.heading) > _TURNED_ROUND
    return distance + _OTHER_SIDE * track.contradicts(hand) + _STRAYED * turned_round


def _is_open(hand: Hand) -> bool:
    """A relaxed thumb often reads as folded, and does not count."""
    return hand.pose.folded - {Finger.THUMB} == FLAT.folded


def _extended(spans: tuple[Span, ...], step: Span) -> tuple[Span, ...]:
    if spans and spans[-1].end_s == step.start_s:
        return (*spans[:-1], Span(spans[-1].start_s, step.end_s))
    return (*spans, step)
