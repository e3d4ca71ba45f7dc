"""One seat through time: keeps hold of its hands, and notes what they do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from referee.game.lock import Reading
from referee.game.pose import FLAT, Finger, Pair, Side
from referee.game.rules import LockMode
from referee.observe.profile import OwnHands, Profile
from referee.observe.span import Span
from referee.ruling.observations import Seat
from referee.table.flips import FlipWatch
from referee.table.grip import Grip
from referee.table.held import Glance
from referee.table.holds import HoldWatch
from referee.table.reel import Reel
from referee.table.track import (
    FLIP_PACE,
    HOLD_PACE,
    Stance,
    Track,
    is_fist,
)
from referee.vision.hand import Hand, Points

_GAP_S = 0.6  # between two steps: the camera was away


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
        self._grip = Grip(self.tracks)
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
        self._grip.step(glance, others)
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
        hidden = self._may_be_locked() if self._flips else not whole
        if hidden or now_s - self._stepped_s > _GAP_S:
            self._hidden = _extended(self._hidden, step)

    def _may_be_locked(self) -> bool:
        """Whether the hands may be turned over, though they can't both be seen to be."""
        unturned = [track for track in self.tracks if track.stance is not Stance.TURNED]
        ready = [track for track in unturned if track.stance is Stance.READY]
        if ready:  # a fist's two faces are easily confused
            return len(unturned) < len(self.tracks) and all(is_fist(track.hand) for track in ready)
        return bool(unturned)


def _is_open(hand: Hand) -> bool:
    """A relaxed thumb often reads as folded, and does not count."""
    return hand.pose.folded - {Finger.THUMB} == FLAT.folded


def _extended(spans: tuple[Span, ...], step: Span) -> tuple[Span, ...]:
    if spans and spans[-1].end_s == step.start_s:
        return (*spans[:-1], Span(spans[-1].start_s, step.end_s))
    return (*spans, step)
