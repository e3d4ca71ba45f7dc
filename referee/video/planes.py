"""Turning, shrinking and cutting single planes of pixels, with as little work as possible."""

import math
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

_ALIASING_STEP = 1.8
"""Source pixels per crop pixel from which interpolation alone would skip detail."""


@dataclass(frozen=True, slots=True)
class Orientation:
    """How stored pixels become the upright picture: first transposed, then flipped."""

    transposed: bool = False
    flip_x: bool = False
    flip_y: bool = False

    def mirror(self) -> "Orientation":
        return Orientation(self.transposed, not self.flip_x, self.flip_y)

    def turn_size(self, size: tuple[int, int]) -> tuple[int, int]:
        """The upright size of a stored size, or the reverse."""
        return (size[1], size[0]) if self.transposed else size

    def turn(self, plane: Pixels) -> Pixels:
        if self.transposed:
            plane = cast(Pixels, cv2.transpose(plane))
        if self.flip_x or self.flip_y:
            axes = -1 if self.flip_x and self.flip_y else int(self.flip_x)
            plane = cast(Pixels, cv2.flip(plane, axes))
        return plane

    def turn_back(self, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
        """Turn an affine map onto fractions of the upright picture into one onto the stored."""
        x, y = matrix
        whole = np.array([0, 0, 1])
        rows = [whole - x if self.flip_x else x, whole - y if self.flip_y else y]
        return np.array(rows[::-1] if self.transposed else rows)

    def top_left(self, plane: Pixels, size: tuple[int, int]) -> Pixels:
        """A view of the stored pixels that make the top left `size` of the upright picture."""
        width, height = size
        x = slice(-width, None) if self.flip_x else slice(width)
        y = slice(-height, None) if self.flip_y else slice(height)
        return plane[x, y] if self.transposed else plane[y, x]


UPRIGHT = Orientation()


def is_turned(size: tuple[int, int], before: tuple[int, int]) -> bool:
    """Whether a wide picture became a tall one, or the reverse."""
    return (size[0] > size[1]) != (before[0] > before[1])


def shrunk(plane: Pixels, factor: int) -> Pixels:
    """Average squares of `factor` pixels, which must divide both sides."""
    while factor > 1:
        # Halving is vectorised, and several times as fast as any other factor.
        step = factor if factor % 2 else 2
        size = plane.shape[1] // step, plane.shape[0] // step
        plane = cast(Pixels, cv2.resize(plane, size, interpolation=cv2.INTER_AREA))
        factor //= step
    return plane


def resized(plane: Pixels, size: tuple[int, int]) -> Pixels:
    """Scale to any size without aliasing: by halves while that fits, then by interpolation."""
    width, height = size
    while plane.shape[1] >= 2 * width and plane.shape[0] >= 2 * height:
        plane = cast(Pixels, cv2.resize(plane, (plane.shape[1] // 2, plane.shape[0] // 2)))
    if plane.shape[:2] == (height, width):
        return plane
    return cast(Pixels, cv2.resize(plane, size))


def sampled(plane: Pixels, size: tuple[int, int]) -> Pixels:
    """Shrink to a quarter or less from a quarter of the pixels, which is enough for a thumbnail."""
    rough = plane.shape[1] // 4, plane.shape[0] // 4
    return resized(cast(Pixels, cv2.resize(plane, rough)), size)


def warped(plane: Pixels, fractions: NDArray[np.float64], pixels: int) -> Pixels:
    """Cut a square of `pixels`, given the affine map from its fractions to the plane's."""
    height, width = plane.shape[:2]
    (xx, xy, x0), (yx, yy, y0) = (fractions * [[width], [height]]).tolist()
    step = math.hypot(xx, yx) / pixels
    factor = 1
    while step / factor >= _ALIASING_STEP and 2 * factor <= min(width, height):
        factor *= 2
    if factor > 1:
        left, right = _span(x0, xx, xy, width, factor)
        top, bottom = _span(y0, yx, yy, height, factor)
        plane = shrunk(plane[top:bottom, left:right], factor)
        x0, y0 = x0 - left, y0 - top
    matrix = np.array([[xx / pixels, xy / pixels, x0], [yx / pixels, yy / pixels, y0]]) / factor
    # OpenCV counts from the centres of pixels, on both sides of the map.
    matrix[:, 2] += (matrix[:, 0] + matrix[:, 1] - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(
        plane, matrix, (pixels, pixels), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cast(Pixels, square)


def _span(corner: float, across: float, down: float, length: int, block: int) -> tuple[int, int]:
    """The whole blocks that a turned square covers along one axis; at least one."""
    blocks = length // block
    first = math.floor((corner + min(across, 0) + min(down, 0)) / block) - 1
    last = math.ceil((corner + max(across, 0) + max(down, 0)) / block) + 1
    first = min(max(first, 0), blocks - 1)
    return first * block, min(max(last, first + 1), blocks) * block
