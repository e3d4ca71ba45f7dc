"""Measuring, with no network, how fast things move where a hand lies, and whether it is covered."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.observe.camera.moments import Moment
from referee.observe.thresholds import FOLLOWING, MOTION
from referee.video.frame import Pixels
from referee.vision.hand import WRIST, Hand

_PALM = [0, 1, 5, 17]
_REMEMBERED = 80
_MARGIN = 0.1  # hand lengths round the landmarks
_FOREARM = 0.3  # hand lengths of it that count with the wrist
_UNMOVED_PX, _SAME_COLOUR = 0.2, 0.1
_ARM_WIDTH, _ARM_LENGTH = 1.3, 4.0  # hand lengths, with room to move


def forward(hand: Hand) -> NDArray[np.float64]:
    return np.array([math.sin(hand.heading), -math.cos(hand.heading)])


class Gauge:
    """The change in a hand's outline, over its contrast, is about how far it moved."""

    def __init__(self, hand: Hand, moment: Moment) -> None:
        self._size = moment.size
        self._speeds: dict[float, float] = {}  # by time
        length = hand.length_px * moment.scale
        self._level = max(int(math.log2(length / MOTION.shortest_px)), 0)
        scale = moment.scale / 2**self._level
        picture = moment.picture(self._level)
        margin = _MARGIN * hand.length_px * scale
        wrist = hand.points[WRIST]
        forearm = wrist - _FOREARM * hand.length_px * forward(hand)
        across = (hand.points[17] - hand.points[5]) / 2
        heel = [wrist + 0.35 * (hand.points[knuckle] - wrist) for knuckle in (5, 17)]
        arm = np.array([*heel, forearm + across, forearm - across, wrist + across, wrist - across])
        self._zones = [
            _Zone(points * scale, margin, picture, hand.length_px * scale)
            for points in (hand.points, arm)
        ]
        tips = hand.points[[5, 9, 13, 17]] + 0.42 * hand.length_px * forward(hand)
        self._reach = np.vstack([hand.points, tips]) / moment.size

    def speed(self, moment: Moment) -> float:
        """Of the whole hand, in about hand lengths a second."""
        if moment.time_s not in self._speeds:
            if len(self._speeds) > _REMEMBERED:
                del self._speeds[next(iter(self._speeds))]
            self._speeds[moment.time_s] = self._speed(moment, self._zones[0])
        return self._speeds[moment.time_s]

    def wrist_speed(self, moment: Moment) -> float:
        """Folding fingers hardly move it."""
        return self._speed(moment, self._zones[1])

    def covered(self, moment: Moment) -> float:
        """The share of the hand, and of where its open fingers would be, that is under a cover."""
        if moment.cover is None or moment.size != self._size:
            return 0.0
        rows, columns = moment.cover.shape
        x, y = (self._reach * (columns, rows)).astype(int).T
        return float(moment.cover[y.clip(0, rows - 1), x.clip(0, columns - 1)].mean())

    def is_covered(self, moment: Moment) -> bool:
        return moment.cover is not None and self.covered(moment) > FOLLOWING.covered

    def _speed(self, moment: Moment, zone: "_Zone") -> float:
        if moment.size != self._size or not zone.mask.size:
            return 0.0
        change = moment.change(self._level)[zone.window]
        return cv2.mean(change, zone.mask)[0] / zone.contrast / moment.step_s


class _Zone:
    def __init__(
        self, points: NDArray[np.floating], margin: float, picture: Pixels, length: float
    ) -> None:
        rows, columns = picture.shape[:2]
        left, top = (points.min(axis=0) - margin - 1).clip(0).astype(int).tolist()
        right, bottom = (points.max(axis=0) + margin + 2).clip(0).astype(int).tolist()
        self.window = np.s_[top : min(bottom, rows), left : min(right, columns)]
        part = picture[self.window]
        self.mask = np.zeros(part.shape[:2], np.uint8)
        self.contrast = 1.0
        if part.size:
            outline = cv2.convexHull((points - (left, top)).round().astype(np.int32))
            cv2.fillConvexPoly(self.mask, outline, [1])
            cv2.polylines(self.mask, [outline], True, [1], max(round(2 * margin), 1))
            slopes = (cv2.Sobel(part, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (0, 1))
            steepness = sum(sum(cv2.mean(np.abs(slope), self.mask)[:3]) for slope in slopes) / 6
            self.contrast = max(steepness, MOTION.faintest_outline) * length


def sway(hand: Hand, moments: Sequence[Moment]) -> float:
    """How far the palm and wrist strayed in these moments, in hand lengths.

    Differences add up to a shift that is far below a pixel in each frame, while noise cancels.
    """
    last = moments[-1]
    length = hand.length_px * last.scale
    forearm = hand.points[WRIST] - _FOREARM * hand.length_px * forward(hand)
    points = np.vstack([hand.points[_PALM], forearm]) * last.scale
    zone = _Zone(points, 2 * _MARGIN * length, last.small, length)
    if not zone.mask.any():
        return 0.0
    inside = zone.mask > 0
    part = cv2.GaussianBlur(last.small[zone.window].astype(np.float32), (3, 3), 0)
    if last.is_grey:
        part = cv2.merge([cv2.cvtColor(part, cv2.COLOR_RGB2GRAY)] * 3)
    slopes = [cv2.Sobel(part, cv2.CV_32F, dx, 1 - dx, scale=1 / 8)[inside].ravel() for dx in (0, 1)]
    causes = np.array([*slopes, part[inside].ravel() / 100], np.float64)  # the last is the light
    steps = [m.difference(zone.window)[inside].ravel() for m in moments if m.size == last.size]
    products = np.einsum("ai,bi->ab", causes, causes) + np.eye(3)
    shifts = np.linalg.solve(products, np.einsum("ai,ti->at", causes, np.array(steps)))[:2]
    path = np.cumsum(np.column_stack([(0, 0), shifts]), axis=1)
    return float(np.linalg.norm(np.ptp(path, axis=1)) / length)


def share_in_place(hand: Hand, earlier: Moment, later: Moment) -> float:
    """The share of the hand's edges, as they lie in `later`, that were there in `earlier`."""
    if earlier.small.shape != later.small.shape:
        return 0.0
    length = hand.length_px * later.scale
    window = _Zone(hand.points * later.scale, _MARGIN * length, later.small, length).window
    before, after = (moment.small[window].astype(np.float32) for moment in (earlier, later))
    if not after.size:
        return 0.0
    mask = np.zeros(after.shape[:2], np.uint8)
    points = (
        (hand.points * later.scale - (window[1].start, window[0].start)).round().astype(np.int32)
    )
    bones = [points[[WRIST, *range(base, base + 4)]] for base in range(1, 21, 4)]
    cv2.polylines(mask, bones, False, [1], max(round(_MARGIN * length), 1))
    slopes = (cv2.Sobel(after, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (0, 1))
    steepness = sum(np.abs(slope).mean(axis=2)[mask > 0] for slope in slopes)
    change = np.abs(after - before).mean(axis=2)[mask > 0]
    edges = steepness >= np.median(steepness) if change.size else np.zeros(0, bool)
    return float(np.mean((change < _UNMOVED_PX * steepness)[edges])) if edges.any() else 0.0


def share_bare(hand: Hand, earlier: Moment, later: Moment) -> float:
    """The share of the table ahead of and beside the hand that `earlier` shows as `later` does."""
    if earlier.small.shape != later.small.shape:
        return 0.0
    angles = hand.heading + np.radians(np.linspace(-100, 100, 21))
    ring = np.stack([np.sin(angles), -np.cos(angles)], axis=-1) * np.reshape((0.6, 0.75), (2, 1, 1))
    x, y = ((hand.centre + ring * hand.length_px) * later.scale).astype(int).reshape(-1, 2).T
    inside = (x >= 0) & (y >= 0) & (x < later.small.shape[1]) & (y < later.small.shape[0])
    before, after = (m.small[y[inside], x[inside]] + 10.0 for m in (earlier, later))
    return float((np.abs(before / after - 1).max(axis=1) < _SAME_COLOUR).sum() / len(x))


def without_arms(
    hands: Iterable[Hand], shape: tuple[int, ...], scale: float, width: float = _ARM_WIDTH
) -> Pixels:
    """A mask of the table that is clear of these hands and their arms."""
    free = np.ones(shape[:2], np.uint8)
    for hand in hands:
        ahead = forward(hand) * hand.length_px
        tip, elbow = (
            ((hand.centre + lengths * ahead) * scale).round().astype(int).tolist()
            for lengths in (0.3, -_ARM_LENGTH)
        )
        cv2.line(free, tip, elbow, [0], max(round(width * hand.length_px * scale), 1))
    return free
