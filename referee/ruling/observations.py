"""What observing a table yields. None of it depends on rounds or cards."""

from dataclasses import dataclass

from referee.game.lock import Point, Reading
from referee.game.pose import Pair, Side
from referee.observe.advice import Advice
from referee.observe.cards.sighting import CardSighting
from referee.observe.span import Span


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
    key: int = 0
    """Which player this is. It stays the same when the seats are numbered anew."""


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
    cards: tuple[CardSighting, ...] = ()
    """Only when printed cards are looked for."""
