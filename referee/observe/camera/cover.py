"""Things as large as a head that come between the camera and the table."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.observe.camera.steadier import Matrix
from referee.observe.thresholds import COVER
from referee.video.frame import Pixels

Floats = NDArray[np.float32]

_MEAN = np.full((1, 3), 1 / 3, np.float32)


class Covers:
    """Compares each coarse picture with the usual one. An arm is thin; a cover holds a disc."""

    def __init__(self) -> None:
        self._usual: Floats | None = None
        self._ages_s: Floats = np.zeros((1, 1), np.float32)

    def step(self, picture: Floats, step_s: float, hand_px: float) -> Pixels | None:
        """The mask of what is covered, if anything. `hand_px` is a hand's length in `picture`."""
        if self._usual is None or self._usual.shape != picture.shape:
            self._usual, self._ages_s = picture.copy(), np.zeros(picture.shape[:2], np.float32)
        usual = self._usual
        cover = None
        if hand_px and _is_large(changed := _changed(usual, picture), hand_px):
            # Where an arm has left, the table shows: that has changed too, but covers nothing.
            cover = _thick(changed & _changed(_typical(picture), picture), hand_px)
        rate = min(step_s / COVER.memory_s, 1)
        if cover is None:
            self._ages_s[:] = 0
            cv2.accumulateWeighted(picture, usual, rate)
            return None
        self._ages_s = (self._ages_s + np.float32(step_s)) * cover
        cv2.accumulateWeighted(picture, usual, rate, mask=1 - cover)
        self.accept(picture, (self._ages_s > COVER.longest_s).view(np.uint8))
        return cover

    def accept(self, picture: Floats, mask: Pixels) -> None:
        """What lies there belongs on the table."""
        if self._usual is not None:
            self._usual[mask > 0] = picture[mask > 0]

    def follow(self, matrix: Matrix, picture: Floats) -> None:
        """The camera moved. What has come into view is taken from `picture`."""
        if self._usual is not None and self._usual.shape == picture.shape:
            self._usual = cast(
                Floats,
                cv2.warpAffine(
                    self._usual,
                    matrix[:2],
                    picture.shape[1::-1],
                    dst=picture.copy(),
                    borderMode=cv2.BORDER_TRANSPARENT,
                ),
            )


def _changed(usual: Floats, picture: Floats) -> Pixels:
    """Where the picture differs by more than a shadow, or than the light as a whole."""
    ratio = (picture + COVER.black) / (usual + COVER.black)
    ratio /= _typical(ratio)
    gain = cv2.transform(ratio, _MEAN)
    tint = cv2.transform(np.abs(ratio / gain[..., None] - 1), _MEAN)
    changed = (gain < COVER.shadow) | (gain > COVER.brighter) | (tint > COVER.tint)
    return cast(Pixels, changed.view(np.uint8))


def _typical(picture: Floats) -> Floats:
    some = np.sort(picture[::4, ::4].reshape(-1, 3), axis=0)
    return cast(Floats, some[len(some) // 2])


def _is_large(changed: Pixels, hand_px: float) -> bool:
    return cv2.countNonZero(changed) > (COVER.width * hand_px) ** 2 / 2


def _thick(changed: Pixels, hand_px: float) -> Pixels | None:
    width = COVER.width * hand_px
    changed = cast(Pixels, cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8)))
    # Beyond the picture counts as unchanged, or an arm in a corner would be a cover.
    edged = cv2.copyMakeBorder(changed, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=[0])
    cores = (cv2.distanceTransform(edged, cv2.DIST_L2, 3)[1:-1, 1:-1] > width / 2).view(np.uint8)
    if not cores.any():
        return None
    near = cv2.distanceTransform(1 - cores, cv2.DIST_L2, 3) <= width * COVER.reach
    return cast(Pixels, near.view(np.uint8) & changed)
