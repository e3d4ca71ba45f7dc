"""Looking for hands in a part of the picture, and whether that is worth it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from referee.observe.camera.moments import Moment
from referee.observe.hands.fit import is_same
from referee.observe.thresholds import FOLLOWING, MOTION
from referee.video.frame import Box, Frame
from referee.vision.hand import Hand
from referee.vision.reader import HandReader

_LEVEL = 1
_PALM_BACK = 0.19  # of a detected palm's box: from its middle to the palm's
_KNOWN = 0.3  # hand lengths from a known palm
_MOST_PALMS = 4


def hands_in(reader: HandReader, frame: Frame, area: Box, taken: Sequence[Hand]) -> list[Hand]:
    """The hands that the detector finds in `area`. Those already `taken` cost no reading."""
    found: list[Hand] = []
    for box, _score in reader.palms(frame, area)[: _MOST_PALMS + len(taken)]:
        palm = box.to_picture([(0.5, 0.5 + _PALM_BACK)])[0]
        known = [*taken, *found]
        if any(np.linalg.norm(hand.centre - palm) < _KNOWN * hand.length_px for hand in known):
            continue
        first = reader.read([frame], box)
        if first.presence < FOLLOWING.present or any(is_same(first, hand) for hand in known):
            continue
        # A true hand is still there, mirrored, in the box that its own landmarks give.
        again = reader.read([frame], replace(first.box, mirrored=True))
        if again.presence >= FOLLOWING.present and not any(is_same(again, hand) for hand in known):
            agree = (first.rightness > 0.5) == (again.rightness > 0.5)
            rightness = (first.rightness + again.rightness) / 2 if agree else again.rightness
            found.append(replace(again, rightness=rightness))
    return found


def stirring(moments: Iterable[Moment], area: Box, taken: Sequence[Hand]) -> float:
    """The largest share of `area` that moved in one of these moments, but for known hands."""
    most, mask = 0.0, None
    for moment in moments:
        change = moment.change(_LEVEL)
        scale = moment.scale / 2**_LEVEL
        if mask is None or mask.shape != change.shape:
            mask = np.zeros(change.shape, np.uint8)
            corners = area.to_picture([(0, 0), (1, 0), (1, 1), (0, 1)]) * scale
            cv2.fillConvexPoly(mask, corners.round().astype(np.int32), [1])
            for hand in taken:
                middle = (hand.points.mean(axis=0) * scale).round().astype(int).tolist()
                cv2.circle(mask, middle, round(0.55 * hand.length_px * scale), [0], -1)
        moving = np.count_nonzero((change > MOTION.plain_change) & (mask > 0))
        most = max(most, moving / (area.size * scale) ** 2)
    return most
