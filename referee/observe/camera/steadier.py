"""Where the camera points: the map from each frame to the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.observe.thresholds import CAMERA
from referee.video.frame import Frame, Pixels

Matrix = NDArray[np.float64]
"""Shape (3, 3): a shift, turn and zoom of picture pixels."""
Corners = NDArray[np.float32]

IDENTITY: Matrix = np.eye(3)
_MOST_CORNERS = 48
_WINDOW_PX = (11, 11)
_FLOW_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
_MATCH_SIDE_PX, _MATCH_FEATURES = 640, 700


def mapped(matrix: Matrix, points: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(points @ matrix[:2, :2].T + matrix[:2, 2], np.float64)


def travel(matrix: Matrix, size: tuple[int, int]) -> float:
    """The farthest that it moves a corner of a picture of this size."""
    corners = np.array([(0, 0), (size[0], 0), (0, size[1]), size], np.float64)
    return float(np.linalg.norm(mapped(matrix, corners) - corners, axis=1).max())


def inverse(matrix: Matrix) -> Matrix:
    return np.asarray(np.linalg.inv(matrix), np.float64)


def scaled(matrix: Matrix, scale: float) -> Matrix:
    """The same map, between pictures that are `scale` times as large."""
    return matrix * [[1, 1, scale], [1, 1, scale], [1, 1, 1]]


@dataclass(frozen=True, slots=True)
class _KeyFrame:
    frame: Frame
    detail: Pixels
    free: Pixels
    corners: Corners
    to_table: Matrix


class Steadier:
    """Follows corners of the table from a key frame. After a knock it matches whole pictures.

    A table with too little to hold on to is taken to stand still, unless all on it moves as one.
    """

    def __init__(self) -> None:
        self.to_table = IDENTITY
        self.adrift = False
        """Whether the table is lost just now, as in the middle of a knock."""
        self.unmatched_s: float | None = None
        """When the camera last came to rest on a view that matched no earlier one."""
        self._key: _KeyFrame | None = None
        self._last_detail: Callable[[], Pixels] | None = None
        self._from_key = IDENTITY  # in pixels of the small picture
        self._held_s = self._matched_s = self._followed_s = self._moved_s = -np.inf

    def forget(self) -> None:
        """Choose the corners anew, as some have turned out to be on hands."""
        self._key = self._key if self.adrift else None

    def step(
        self,
        frame: Frame,
        detail: Callable[[], Pixels],
        free: Callable[[], Pixels],
        *,
        stirred: bool,
        wide: bool,
    ) -> None:
        """`detail` makes a small grey picture without its shading, and `free` a mask without arms.

        A camera that stood still is checked only now and then, unless the table has `stirred`.
        In a `wide` view, one person's arms can't fill the picture.
        """
        now_s, key, detail = frame.time_s, self._key, cache(detail)
        before, self._last_detail = self._last_detail, detail
        bare = key is not None and not len(key.corners)
        if bare and stirred and wide and before and (jolt := _jolt(before(), detail())) is not None:
            back = scaled(inverse(jolt), frame.size[0] / before().shape[1])
            self.to_table, self._moved_s = self.to_table @ back, now_s
        shaky = now_s - self._moved_s < CAMERA.calm_s
        if not (stirred or shaky or self.adrift) and now_s - self._followed_s < CAMERA.check_s:
            return
        self._followed_s, picture = now_s, detail()
        if key and key.frame.size == frame.size and self._follow(key, picture, shaky):
            self._held_s, self.adrift = now_s, False
            if now_s - key.frame.time_s < CAMERA.key_s:
                return
        elif key and (stirred or self.adrift) and not self._regain(key, frame, picture):
            return
        self._held_s, self.adrift = now_s, False
        mask = free()
        corners = _corners(picture, mask)
        self._key, self._from_key = (
            _KeyFrame(frame, picture, mask, corners, self.to_table),
            IDENTITY,
        )

    def _follow(self, key: _KeyFrame, detail: Pixels, shaky: bool) -> bool:
        if not len(key.corners):
            return True
        expected = mapped(self._from_key, key.corners).astype(np.float32)
        found, kept = _flow(key.detail, detail, key.corners, expected)
        still = kept & (np.abs(found - expected).max(axis=1) < CAMERA.still_px)
        if still.mean() >= (CAMERA.still_if_shaky if shaky else CAMERA.still):
            return True
        size = detail.shape[1], detail.shape[0]
        fewest = max(CAMERA.fewest_corners, CAMERA.agreeing * len(key.corners))
        from_key = _fit(key.corners[kept], found[kept], CAMERA.agree_px, fewest, size)
        if from_key is None:
            return False
        if travel(from_key @ np.linalg.inv(self._from_key), size) > CAMERA.still_px:
            self._from_key, self._moved_s = from_key, self._followed_s
            to_key = scaled(inverse(from_key), key.frame.size[0] / size[0])
            self.to_table = key.to_table @ to_key
        return True

    def _regain(self, key: _KeyFrame, frame: Frame, detail: Pixels) -> bool:
        """Try to find the table again. True once that has worked, or is given up."""
        now_s, self.adrift = frame.time_s, True
        if now_s - self._matched_s < CAMERA.match_every_s:
            return False
        self._matched_s = now_s
        if (to_key := _match(frame, key.frame)) is None:
            if now_s - self._held_s < CAMERA.give_up_s and frame.size == key.frame.size:
                return False
            self.unmatched_s = now_s
            return True
        as_was = np.linalg.inv(key.to_table) @ self.to_table
        if _misfit(key, detail, to_key) < CAMERA.better * _misfit(key, detail, as_was):
            self.to_table, self._moved_s = key.to_table @ to_key, now_s
        return True


def _flow(
    before: Pixels, after: Pixels, corners: Corners, expected: Corners
) -> tuple[Corners, NDArray[np.bool_]]:
    """Where the corners went, and which of them could be followed."""
    flowed, status, _ = cv2.calcOpticalFlowPyrLK(
        before,
        after,
        corners,
        expected.copy(),
        winSize=_WINDOW_PX,
        maxLevel=2,
        criteria=_FLOW_STOP,
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )
    return np.asarray(flowed, np.float32), status.ravel() > 0


def _jolt(before: Pixels, after: Pixels) -> Matrix | None:
    """The one movement that most things in the picture made, arms too. Players never do that."""
    corners, size = _corners(before, np.ones_like(before)), (before.shape[1], before.shape[0])
    if before.shape != after.shape or not len(corners):
        return None
    found, kept = _flow(before, after, corners, corners)
    fewest = max(CAMERA.fewest_matches, CAMERA.agreeing * len(corners))
    fit = _fit(corners[kept], found[kept], CAMERA.jolt_px, fewest, size)
    middle = np.divide([size], 2)
    # Players who all slam toward the middle look like a zoom, so the middle itself must move.
    if fit is None or np.linalg.norm(mapped(fit, middle) - middle) < CAMERA.jolt_px:
        return None
    agreed = corners[np.linalg.norm(mapped(fit, corners) - found, axis=1) < CAMERA.jolt_px]
    return fit if len(agreed) and (2 * np.ptp(agreed, axis=0) > size).all() else None


def _corners(detail: Pixels, free: Pixels) -> Corners:
    """Points that can be followed; none unless there are enough, all over the picture."""
    best = max(float(cv2.cornerMinEigenVal(detail, 5)[free > 0].max(initial=0)), 1e-9)
    quality = float(np.clip(CAMERA.faintest_corner / best, 0.01, 1))
    gap = max(detail.shape) / 30
    found = cv2.goodFeaturesToTrack(detail, _MOST_CORNERS, quality, gap, mask=free, blockSize=5)
    corners = np.reshape([] if found is None else found, (-1, 2)).astype(np.float32)
    enough = len(corners) > CAMERA.fewest_corners and _is_spread(corners, detail.shape)
    return corners if enough else corners[:0]


def _misfit(key: _KeyFrame, detail: Pixels, to_key: Matrix) -> float:
    """How far the table differs from the key frame's, if this is how the camera moved."""
    matrix = scaled(to_key, key.detail.shape[1] / key.frame.size[0])[:2]
    laid = cv2.warpAffine(detail, matrix, key.detail.shape[::-1], borderMode=cv2.BORDER_REFLECT)
    seen = cv2.warpAffine(np.ones_like(detail), matrix, key.detail.shape[::-1]) * key.free
    if not seen.any():
        return np.inf
    one, other = (picture[seen > 0] - picture[seen > 0].mean() for picture in (laid, key.detail))
    return float(1 - (one * other).sum() / (np.sqrt((one**2).sum() * (other**2).sum()) + 1e-9))


def _match(frame: Frame, other: Frame) -> Matrix | None:
    """The map from one frame's pixels to the other's, by features that survive any turn."""
    finder = cv2.ORB.create(_MATCH_FEATURES, nlevels=4, edgeThreshold=16, fastThreshold=8)
    features = []
    for one in (frame, other):
        shrink = -(-max(one.size) // _MATCH_SIDE_PX)
        points, codes = finder.detectAndCompute(one.grey(shrink), None)
        if codes is None:
            return None
        features.append((np.array([point.pt for point in points], np.float32) * shrink, codes))
    (here, codes), (there, other_codes) = features
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(codes, other_codes)
    here, there = here[[p.queryIdx for p in pairs]], there[[p.trainIdx for p in pairs]]
    return _fit(here, there, CAMERA.knock * max(frame.size), CAMERA.fewest_matches, frame.size)


def _fit(
    start: Corners, end: Corners, within_px: float, fewest: float, size: tuple[int, int]
) -> Matrix | None:
    """The movement that enough points, from all over the picture, agree on."""
    if len(start) < fewest:
        return None
    fit, agreed = cv2.estimateAffinePartial2D(
        start, end, ransacReprojThreshold=within_px, maxIters=1000
    )
    if fit is None or agreed.sum() < fewest or not _is_spread(start[agreed.ravel() > 0], size):
        return None
    return np.vstack([fit, (0, 0, 1)]) if 0.4 < np.hypot(*fit[0, :2]) < 2.5 else None


def _is_spread(points: Corners, size: tuple[int, ...]) -> bool:
    return bool(np.linalg.norm(points.std(axis=0)) > CAMERA.spread * max(size))
