"""Where the players sit.

Table frame, in centimetres: the origin is the middle of the table, +x is right, +y is away from
the camera and +z is up. Headings are degrees anticlockwise from +y.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tools.render.vectors import Array, heading_of, placement, rigid, turn, wrapped

TURN_TO_CENTRE = 0.25  # 0 would sit square to the table's edge, 1 would face its centre
WRIST_HEIGHT_CM = 2.5  # of a hand that lies on the table
UPRIGHT_HEIGHT_CM, UPRIGHT_LEAN = 21.0, 74.0  # of hands held up to a laptop
SIDE_BY_SIDE_CM = 46.0
AMPLE_MISS = 45.0  # degrees
SAME_DISTANCE = 0.05  # of the picture


@dataclass(frozen=True)
class Seat:
    x: float  # midway between the palms
    y: float
    heading: float
    upright: bool = False  # the hands are held up in the air, fingers to the ceiling

    @classmethod
    def at(cls, bearing: float, view_cm: Array, inset_cm: float) -> "Seat":
        """The seat `bearing` degrees clockwise from the bottom of the picture."""
        outward = -np.array([np.sin(np.radians(bearing)), np.cos(np.radians(bearing))])
        to_edges = np.abs(outward) / (view_cm / 2 - inset_cm)
        x, y = outward / to_edges.max()
        square = heading_of(-outward * (to_edges == to_edges.max()))
        return cls(x, y, square + TURN_TO_CENTRE * wrapped(heading_of(-outward) - square))

    @classmethod
    def at_laptop(cls, players: int) -> list["Seat"]:
        places = (np.arange(players) - (players - 1) / 2) * SIDE_BY_SIDE_CM
        return [cls(x, 0, 180, upright=True) for x in places.tolist()]

    @property
    def faces_camera(self) -> bool:
        return abs(wrapped(self.heading)) > 120

    @property
    def body_to_room(self) -> Array:
        """From the seat frame with +z up and its origin on the table."""
        return rigid(turn(2, self.heading), (self.x, self.y, 0))

    @property
    def hands_to_room(self) -> Array:
        """From the frame that the hands move in: +y along the fingers, +z off the table."""
        lean, height = (UPRIGHT_LEAN, UPRIGHT_HEIGHT_CM) if self.upright else (0, WRIST_HEIGHT_CM)
        return self.body_to_room @ rigid(turn(0, lean), (0, 0, height))

    @property
    def to_table(self) -> Array:
        """From the seat frame, in which +x is the player's right and +y is straight ahead."""
        return placement(self.x, self.y, self.heading)

    def sees(self, other: "Seat") -> Array:
        """Where another seat is, in this seat's frame."""
        return np.linalg.solve(self.to_table, np.array([other.x, other.y, 1]))[:2]


def numbering(places: Sequence[Sequence[float]]) -> list[int]:
    """Indices of seats at x, y (fractions of the picture), in the order of their numbers.

    The first is nearest the bottom centre, or the right one of two about as near, and the rest
    follow clockwise.
    """
    x, y = np.array(places).T
    distances = np.hypot(x - 0.5, y - 1)
    nearest = [
        i for i in distances.argsort()[:2] if distances[i] <= distances.min() + SAME_DISTANCE
    ]
    first = max(nearest, key=lambda i: x[i])
    bearings = np.arctan2(0.5 - x, y - 0.5)
    return [int(i) for i in ((bearings - bearings[first]) % (2 * np.pi)).argsort()]


def clearest_aim(seats: Sequence[Seat], seat: int) -> tuple[float, float]:
    """The heading from a seat that points furthest from everyone, and by how many degrees."""
    others = [heading_of(seats[seat].sees(s)) for number, s in enumerate(seats) if number != seat]
    misses = {
        float(heading): min([AMPLE_MISS, *(abs(wrapped(heading - other)) for other in others)])
        for heading in sorted(range(-70, 71, 5), key=abs)
    }
    return max(misses.items(), key=lambda miss: miss[1])


def empty_edge(seats: Sequence[Seat], view_cm: Array, inset_cm: float) -> Seat:
    """The place furthest from every player."""
    places = [Seat.at(bearing, view_cm, inset_cm) for bearing in range(0, 360, 90)]
    return max(places, key=lambda place: min(float(np.hypot(*place.sees(s))) for s in seats))
