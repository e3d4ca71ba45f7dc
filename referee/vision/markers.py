"""The printed deck's ArUco markers: which card bears which, and finding them in a picture."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.game.cards import CARDS, Card
from referee.game.deck import COPIES, ROUNDS
from referee.video.frame import Frame, Pixels

# Printed decks are about, so the dictionary and the order of the cards must never change.
_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_100)
_LIKE_A_MIRRORED_ONE = {31, 39, 49, 63, 66}
"""Without these, any marker is five cells from the mirror image of any other."""
_IDS = [marker for marker in range(100) if marker not in _LIKE_A_MIRRORED_ONE]
_FACES: list[int | Card] = [*range(1, ROUNDS + 1), *(c for c in CARDS for _ in range(COPIES))]

DECK: dict[int, int | Card] = dict(zip(_IDS, _FACES, strict=False))
"""By marker, a round card's number or a hand card. Each copy has a marker of its own."""
CELLS = 7
"""Across a marker, its black border included."""

_MENDED_CELLS = 1
_LONGEST_PX = 2600  # larger pictures are searched at half their size or less
_SMALLEST_SIDE_PX = 10
_SEARCH_WIDTHS = 2.5  # how far from its last place a marker is looked for, in its own widths


@dataclass(frozen=True, slots=True)
class Marker:
    """A marker in a picture, in pixels."""

    id: int
    x: float
    y: float
    width: float

    def apart(self, other: "Marker") -> float:
        """The distance between the two, in marker widths."""
        return math.hypot(self.x - other.x, self.y - other.y) / self.width


def marker_cells(marker_id: int) -> NDArray[np.bool_]:
    """Shape (CELLS, CELLS), from the top left: True where the marker is black."""
    return np.asarray(_DICTIONARY.generateImageMarker(marker_id, CELLS) == 0)


class MarkerFinder:
    """Finds the deck's markers, in a mirrored picture too. Use it from one thread."""

    def __init__(self) -> None:
        inner = [(~marker_cells(marker)[1:-1, 1:-1]).astype(np.uint8) for marker in DECK]
        patterns = [*inner, *(np.ascontiguousarray(cells[:, ::-1]) for cells in inner)]
        codes = np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(p) for p in patterns])
        self._ids = [*DECK, *DECK]
        self._settings = _settings()
        self._detector = cv2.aruco.ArucoDetector(
            cv2.aruco.Dictionary(codes, CELLS - 2, _MENDED_CELLS), self._settings
        )

    def find(self, frame: Frame, near: Marker | None = None) -> dict[int, Marker]:
        """The markers by id, in the whole picture or only round the place of one."""
        shrink = math.ceil(max(frame.size) / _LONGEST_PX)
        grey, left, top = frame.grey(shrink), 0, 0
        if near:
            reach = _SEARCH_WIDTHS * near.width
            left, top = (max(int((at - reach) / shrink), 0) for at in (near.x, near.y))
            grey = grey[top : int((near.y + reach) / shrink), left : int((near.x + reach) / shrink)]
        markers = {}
        for marker_id, corners in self._detect(grey):
            x, y = (np.add(corners.mean(axis=0), (left, top)) * shrink).tolist()
            width = shrink * cv2.arcLength(corners, closed=True) / len(corners)
            markers[marker_id] = Marker(marker_id, x, y, width)
        return markers

    def _detect(self, grey: Pixels) -> Iterator[tuple[int, NDArray[np.float32]]]:
        if min(grey.shape) < _SMALLEST_SIDE_PX:
            return
        self._settings.minMarkerPerimeterRate = 4 * _SMALLEST_SIDE_PX / max(grey.shape)
        self._detector.setDetectorParameters(self._settings)
        corners, indices, _rejected = self._detector.detectMarkers(grey)
        for quad, index in zip(corners, np.ravel(indices), strict=False):
            yield self._ids[int(index)], np.asarray(quad[0], np.float32)


def _settings() -> cv2.aruco.DetectorParameters:
    settings = cv2.aruco.DetectorParameters()
    # Two thresholds: one for small sharp markers, one for large blurred ones.
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 7, 23
    settings.adaptiveThreshWinSizeStep = 16
    settings.errorCorrectionRate = 1.0
    settings.perspectiveRemovePixelPerCell = 8
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.maxErroneousBitsInBorderRate = 0.1
    settings.polygonalApproxAccuracyRate = 0.05
    return settings
