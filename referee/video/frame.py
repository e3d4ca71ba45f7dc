"""One timed picture, and the cheap ways of looking at it.

Picture coordinates are continuous: the top left pixel covers (0, 0) to (1, 1).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol, Self, cast

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.video.colour import Colours
from referee.video.planes import UPRIGHT, Orientation, resized, sampled, shrunk, warped
from referee.video.planes import Pixels as Pixels


@dataclass(frozen=True, slots=True)
class Box:
    """A square in picture pixels, with its centre at `x`, `y` and sides of `size`."""

    x: float
    y: float
    size: float
    angle: float = 0.0
    """The direction that is up in the crop: radians, clockwise from up in the picture."""
    mirrored: bool = False
    """Whether the crop is flipped left to right."""

    @property
    def matrix(self) -> NDArray[np.float64]:
        """Shape (2, 3): the affine map from fractions of the crop to picture pixels."""
        cos, sin = self.size * math.cos(self.angle), self.size * math.sin(self.angle)
        flip = -1 if self.mirrored else 1
        return np.array(
            [
                [flip * cos, -sin, self.x - (flip * cos - sin) / 2],
                [flip * sin, cos, self.y - (flip * sin + cos) / 2],
            ]
        )

    def to_picture(self, points: ArrayLike) -> NDArray[np.float64]:
        """Map points of shape (n, 2) from fractions of the crop to picture pixels."""
        matrix = self.matrix
        return np.asarray(points, np.float64) @ matrix[:, :2].T + matrix[:, 2]


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False, repr=False)
class Frame:
    """A picture, seen upright, unmirrored and with square pixels. Threads may share it.

    Video stays as the decoder left it; only what is asked for is turned and converted.
    """

    time_s: float
    """Seconds since the source's first frame. It never decreases, but it can repeat."""
    planes: tuple[Pixels, ...]
    """Y, U and V, or a single RGB array."""
    colours: Colours | None = None
    """How YUV planes become RGB; None for an RGB array."""
    orientation: Orientation = UPRIGHT

    @classmethod
    def from_rgb(cls, pixels: Pixels, time_s: float = 0.0) -> Self:
        """Wrap an array of shape (height, width, 3), which must not change afterwards."""
        if pixels.ndim != 3 or pixels.shape[2] != 3 or pixels.dtype != np.uint8:
            raise ValueError(
                f"expected uint8 of shape (height, width, 3); got {pixels.dtype} {pixels.shape}"
            )
        return cls(time_s, (np.ascontiguousarray(pixels),))

    def at(self, time_s: float) -> Self:
        """The same picture at another time."""
        return replace(self, time_s=time_s)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        height, width = self.planes[0].shape[:2]
        return self.orientation.turn_size((width, height))

    @property
    def nbytes(self) -> int:
        return sum(plane.nbytes for plane in self.planes)

    def grey(self, shrink: int = 1) -> Pixels:
        """Luma from 0 to 255, averaged over squares of `shrink` pixels: `size // shrink`."""
        width, height = self.size
        luma = self.orientation.top_left(
            self.planes[0], (width - width % shrink, height - height % shrink)
        )
        if self.colours is None:
            return shrunk(cast(Pixels, cv2.cvtColor(luma, cv2.COLOR_RGB2GRAY)), shrink)
        return self.orientation.turn(self.colours.grey(shrunk(luma, shrink)))

    def rgb(self, longest: int | None = None) -> Pixels:
        """A new contiguous array of the whole picture, shrunk to at most `longest` pixels."""
        width, height = self.size
        scale = min(1.0, longest / max(width, height)) if longest else 1.0
        size = max(1, round(width * scale)), max(1, round(height * scale))
        planes = [self.upright_plane(index, size) for index in range(len(self.planes))]
        return self.colours.rgb(planes) if self.colours else planes[0].copy()

    def thumbnail(self, longest: int) -> Pixels:
        """As `rgb`, but of a far larger picture it averages only some pixels, twice as fast."""
        if max(self.size) < 8 * longest:
            return self.rgb(longest)
        width, height = self.orientation.turn_size(self.size)
        scale = longest / max(width, height)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        planes = [self.orientation.turn(sampled(plane, size)) for plane in self.planes]
        return self.colours.rgb(planes) if self.colours else planes[0]

    def crop(self, box: Box, pixels: int) -> Pixels:
        """Contiguous RGB of shape (pixels, pixels, 3). Beyond the picture, its border repeats."""
        fractions = self.orientation.turn_back(box.matrix / np.reshape(self.size, (2, 1)))
        planes = [warped(plane, fractions, pixels) for plane in self.planes]
        return self.colours.rgb(planes) if self.colours else planes[0]

    def fitted(self, size: tuple[int, int]) -> "Frame":
        """The picture as large as fits in `size`, in its own shape, between black bars."""
        scale = min(room / side for room, side in zip(size, self.size, strict=True))
        width, height = (max(1, round(side * scale)) for side in self.size)
        left, top = (size[0] - width) // 2, (size[1] - height) // 2
        planes = [self.upright_plane(index, (width, height)) for index in range(len(self.planes))]
        pixels = np.zeros((size[1], size[0], 3), np.uint8)
        pixels[top : top + height, left : left + width] = (
            self.colours.rgb(planes) if self.colours else planes[0]
        )
        return Frame.from_rgb(pixels, self.time_s)

    def upright_plane(self, index: int, size: tuple[int, int]) -> Pixels:
        """One plane, turned upright and scaled to `size`. It may share the frame's memory."""
        return self.orientation.turn(resized(self.planes[index], self.orientation.turn_size(size)))

    def __repr__(self) -> str:
        return f"<Frame {self.size[0]}x{self.size[1]} at {self.time_s:.3f} s>"


class FrameSource(Protocol):
    """A file, camera or stream. A `with` block closes it."""

    def __iter__(self) -> Iterator[Frame]:
        """Yield frames until the source ends; raise RefereeError if it breaks."""

    def close(self) -> None:
        """Release the device or file. A second call does nothing."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
