"""Reading a seat's hands with care while they are held."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.game.lock import UNREAD, Reading
from referee.game.pose import Finger, Pair, Side
from referee.observe.profile import OwnHands
from referee.observe.span import Span
from referee.table.reel import Reel
from referee.table.track import Track
from referee.vision.hand import Hand
from referee.vision.pooling import read_held
from referee.vision.reader import HandReader

_POINTING_AWAY = math.radians(45)
_HIDDEN = 0.25  # the least probability that a finger out of sight is open


@dataclass(frozen=True, slots=True)
class Glance:
    """What a seat has to work with during one step."""

    reel: Reel
    reader: HandReader
    own: OwnHands
    low_camera: bool

    def read_held(self, track: Track, hold: Span) -> Hand:
        frames = self.reel.between(hold.start_s, hold.end_s)
        since = [s for s in track.sightings if s.time_s >= hold.start_s] or [track.latest]
        shifts = tuple(self.own.shifts.get((track.side, finger), 0.0) for finger in Finger)
        hand = read_held(self.reader, frames, since[0].hand, track.side, shifts=shifts)
        if self.low_camera and abs(hand.heading) < _POINTING_AWAY:
            # From behind and low down, the knuckles hide a finger that merely droops.
            thumb, *fingers = hand.open
            return replace(hand, open=(thumb, *(max(chance, _HIDDEN) for chance in fingers)))
        return hand


def as_readings(hands: Iterable[tuple[Track, Hand]], size: tuple[int, int]) -> Pair[Reading]:
    readings = {track.side: hand.reading(size) for track, hand in hands}
    return Pair(*(readings.get(side, UNREAD) for side in Side))
