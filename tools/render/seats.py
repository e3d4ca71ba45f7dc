"""Where the players sit.

Table frame, in centimetres: the origin is under the camera, +x is right and +y is up in the
picture. Headings are degrees anticlockwise from +y.
"""

from dataclasses import dataclass

import numpy as np

from tools.render.vectors import Array, heading_of, placement, wrapped

TURN_TO_CENTRE = 0.25  # 0 would sit square to the table's edge, 1 would face its centre


@dataclass(frozen=True)
class Seat:
    x: float  # midway between the palms
    y: float
    heading: float

    @classmethod
    def at(cls, bearing: float, view_cm: Array, inset_cm: float) -> "Seat":
        """The seat `bearing` degrees clockwise from the bottom of the picture."""
        outward = -np.array([np.sin(np.radians(bearing)), np.cos(np.radians(bearing))])
        to_edges = np.abs(outward) / (view_cm / 2 - inset_cm)
        x, y = outward / to_edges.max()
        square = heading_of(-outward * (to_edges == to_edges.max()))
        return cls(x, y, square + TURN_TO_CENTRE * wrapped(heading_of(-outward) - square))

    @property
    def to_table(self) -> Array:
        """From the seat frame, in which +x is the player's right and +y is straight ahead."""
        return placement(self.x, self.y, self.heading)

    def sees(self, other: "Seat") -> Array:
        """Where another seat is, in this seat's frame."""
        return np.linalg.solve(self.to_table, np.array([other.x, other.y, 1]))[:2]
