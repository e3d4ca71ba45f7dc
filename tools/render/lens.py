"""A pinhole camera: where a point of the room lands in the picture."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from tools.render.vectors import Array, moved, rigid, turn

LAPTOP_DISTANCE, LAPTOP_ELEVATION, LAPTOP_AIM_CM = 0.75, -8.0, 37.0


@dataclass(frozen=True, eq=False)
class Lens:
    size: tuple[int, int]
    focal_px: float
    from_room: Array  # to the camera's frame: +x right, +y up, +z towards the viewer

    @classmethod
    def over_table(
        cls, size: tuple[int, int], width_cm: float, elevation: float, distance: float
    ) -> "Lens":
        """Aimed at the table's middle from `elevation` degrees above it, `distance` widths away."""
        return cls._aimed(size, width_cm, elevation, distance, 0)

    @classmethod
    def in_laptop(cls, size: tuple[int, int], width_cm: float) -> "Lens":
        return cls._aimed(size, width_cm, LAPTOP_ELEVATION, LAPTOP_DISTANCE, LAPTOP_AIM_CM)

    @classmethod
    def _aimed(
        cls, size: tuple[int, int], width_cm: float, elevation: float, widths: float, aim_cm: float
    ) -> "Lens":
        attitude = turn(0, 90 - elevation)
        place = attitude[:, 2] * widths * width_cm + (0, 0, aim_cm)
        return cls(size, widths * size[0], np.linalg.inv(rigid(attitude, place)))

    def turned(self, x: float, y: float, degrees: float, zoom: float) -> "Lens":
        """Swivelled so that the picture shifts by shares of its size, then rolled and zoomed."""
        pan, tip = np.degrees(np.arctan(np.multiply((x, y), self.size) / self.focal_px))
        swivel = rigid(turn(2, degrees) @ turn(1, -pan) @ turn(0, -tip), (0, 0, 0))
        return Lens(self.size, zoom * self.focal_px, swivel @ self.from_room)

    @property
    def _to_pixels(self) -> Array:
        """From the camera's frame to homogeneous pixels, whose third value is the depth."""
        columns, rows = self.size
        return np.array(
            [[self.focal_px, 0, -columns / 2], [0, -self.focal_px, -rows / 2], [0, 0, -1]]
        )

    def project(self, points: ArrayLike) -> Array:
        """Column, row and depth in centimetres of points in the room."""
        seen = moved(self.from_room, points) @ self._to_pixels.T
        seen[..., :2] /= seen[..., 2:]
        return seen

    def homography(self, plane_to_room: Array) -> Array:
        """From x, y on a plane to pixels."""
        return np.asarray(self._to_pixels @ (self.from_room @ plane_to_room)[:3, [0, 1, 3]])
