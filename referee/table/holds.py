"""A seat's holds: poses that both hands keep, whichever face they show."""

from collections.abc import Sequence
from dataclasses import replace

from referee.game.lock import SURE
from referee.game.pose import Digit, Finger
from referee.game.rules import HOLD_S
from referee.observe.span import Span
from referee.ruling.observations import Hold
from referee.table.held import Glance, as_readings
from referee.table.track import Track

_BLINK_S = 0.25  # a hand may go unseen for this long in a hold


class HoldWatch:
    def __init__(self, tracks: Sequence[Track]) -> None:
        self.holds: tuple[Hold, ...] = ()
        self._tracks = tracks
        self._seen_s: float | None = None
        self._start_s = 0.0
        self._fingers: dict[Digit, bool] = {}  # those that were surely open or folded in this run
        self._reported = False

    def step(self, glance: Glance) -> None:
        if any(track.lost_s is not None for track in self._tracks):
            return
        now_s, fingers = glance.reel.now_s, self._sure_fingers(glance)
        if self._seen_s is None or now_s - self._seen_s > _BLINK_S + glance.reel.frame_s:
            self._begin(now_s)
        elif self._breaks_run(fingers):
            self._begin((self._seen_s + now_s) / 2)
        self._seen_s = now_s
        self._fingers |= fingers
        span = Span(round(self._start_s, 3), now_s)
        if self._reported:
            self.holds = (*self.holds[:-1], replace(self.holds[-1], span=span))
        elif now_s - self._start_s >= HOLD_S:
            late = Span(self._start_s + HOLD_S / 4, now_s)
            hands = [(track, glance.read_held(track, late)) for track in self._tracks]
            self.holds += (Hold(span, as_readings(hands, glance.reel.newest.size)),)
            self._reported = True

    def _begin(self, start_s: float) -> None:
        self._start_s, self._fingers, self._reported = start_s, {}, False

    def _breaks_run(self, fingers: dict[Digit, bool]) -> bool:
        """Whether a finger has moved, or has come out of the doubt in which it was reported."""
        if any(self._fingers.get(digit, state) != state for digit, state in fingers.items()):
            return True
        return self._reported and not fingers.keys() <= self._fingers.keys()

    def _sure_fingers(self, glance: Glance) -> dict[Digit, bool]:
        chances = {
            (track.side, finger): glance.own.corrected((track.side, finger), chance)
            for track in self._tracks
            for finger, chance in zip(Finger, track.hand.open, strict=True)
        }
        return {
            digit: chance > 0.5
            for digit, chance in chances.items()
            if max(chance, 1 - chance) >= SURE and digit not in glance.own.left_out
        }
