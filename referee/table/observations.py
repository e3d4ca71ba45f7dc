"""What observing a table yields. None of it depends on rounds or cards."""

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING

from referee.game.lock import Point, Reading
from referee.game.pose import Pair, Side

if TYPE_CHECKING:
    from referee.vision.markers import Marker


class Advice(enum.StrEnum):
    """Something about the picture that people can mend."""

    DARK = "dark"
    SMALL_HANDS = "small_hands"
    LOW_ANGLE = "low_angle"
    HAND_OUT_OF_VIEW = "hand_out_of_view"
    LOW_FRAME_RATE = "low_frame_rate"


@dataclass(frozen=True, slots=True)
class Span:
    start_s: float
    end_s: float


@dataclass(frozen=True, slots=True)
class Aim:
    """One hand held out like a gun, until it came down."""

    side: Side
    span: Span
    wrist: Point
    tip: Point


@dataclass(frozen=True, slots=True)
class Flip:
    """Both hands came to rest turned over."""

    time_s: float
    """When the later hand finished turning."""
    hands: Pair[Reading]
    armed: bool = True
    """Whether it was seen to be a lock: the hands were ready, and turned over in their place."""
    raised: bool = False
    """Whether both look more like aimed guns than like hands on the table."""
    aims: tuple[Aim, ...] = ()
    """The hands that were aimed on the way to it."""


@dataclass(frozen=True, slots=True)
class Hold:
    """Both hands kept one pose, whichever face they showed."""

    span: Span
    hands: Pair[Reading]


@dataclass(frozen=True, slots=True)
class Seat:
    number: int
    x: float
    """Midway between the hands when the seat was found, as fractions of the picture."""
    y: float
    hands: Pair[Reading | None] = Pair(None, None)
    """The newest reading of each hand; None while it is out of view."""
    turned: bool = False
    """Whether both hands show the locked face now."""
    open_since_s: float | None = None
    """Since when both hands have been flat and not turned over, if they are now."""
    flips: tuple[Flip, ...] = ()
    holds: tuple[Hold, ...] = ()
    """Only under the lock modes `match` and `last`. The last one may still be growing."""
    hidden: tuple[Span, ...] = ()
    """When a hand could not be seen."""
    unturned: tuple[Span, ...] = ()
    """When the hands were in view and not both turned over."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """A printed card lay face up in one place."""

    marker: "Marker"
    span: Span


@dataclass(frozen=True, slots=True)
class Observations:
    size: tuple[int, int] = (0, 0)
    """The picture's width and height."""
    until_s: float = 0.0
    """The time of the newest frame that has been looked at."""
    frame_s: float = 1 / 30
    """The usual time between frames."""
    seats: tuple[Seat, ...] = ()
    """In seat order. Numbers can change as seats are found, until the seats are fixed."""
    advice: frozenset[Advice] = frozenset()
    finished: bool = False
    cards: tuple[Sighting, ...] = ()
    """Only when printed cards are looked for."""
