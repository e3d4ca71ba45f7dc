"""What observing a table yields. None of it depends on rounds or cards."""

from dataclasses import dataclass

from referee.game.lock import Point, Reading
from referee.game.pose import Pair, Side
from referee.game.shouts import Heard
from referee.observe.advice import Advice
from referee.observe.cards.sighting import CardSighting
from referee.observe.span import Span
from referee.observe.trace import Place


@dataclass(frozen=True, slots=True)
class Aim:
    """One hand held out like a gun, until it came down."""

    side: Side
    span: Span
    place: Place
    way: float
    """Where it pointed from there: radians clockwise from up, in table coordinates."""


@dataclass(frozen=True, slots=True)
class Flip:
    """Both hands came to rest turned over."""

    time_s: float
    """When the later hand stopped."""
    hands: Pair[Reading]
    counts: bool = True
    """Whether it is a lock: the hands turned over or came down, and did not only change pose."""
    from_s: float | None = None
    """Only if its moment was hidden: it came between this and `time_s`."""
    own: bool = True
    """False if a hand may have been another person's."""
    raised: bool = False
    """Whether the hands may still be in the air, so that they may yet come down."""
    guns: bool = False
    """Whether both look more like aimed guns than like hands on the table."""
    replaces: bool = False
    """Whether the hands came down from the last flip that counts, which was therefore no lock."""
    aloft_s: float | None = None
    """The flips since this time may have been in the air, and may have been the lock."""
    fleeting: bool = False
    """Whether no hold was seen. It is then forgotten if the hands come down later."""
    aims: tuple[Aim, ...] = ()
    """The hands that were aimed on the way to it."""
    unseen_aims: frozenset[Side] = frozenset()
    """Those that may have been."""
    frame_s: float = 1 / 30
    """The time between the frames round it."""
    lay_so: bool = False
    """Whether `from_s` only dates an earlier sight of the hands lying just so."""


@dataclass(frozen=True, slots=True)
class Hold:
    """Both hands kept one pose, whichever face they showed."""

    span: Span
    hands: Pair[Reading]


@dataclass(frozen=True, slots=True)
class Stay:
    """From this time, a player's hands belong at this place, or at none."""

    from_s: float
    place: Point | None
    is_told: bool = False
    """Whether people said so, and not the camera."""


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
    post: int | None = None
    """Once the seats are fixed, the key of the hands that are theirs now."""
    is_own: bool = True
    """False while the hands in view may be another person's."""
    away: tuple[Span, ...] = ()
    """When neither of their own hands was there."""
    opened: tuple[Span, ...] = ()
    """When both hands were flat and not turned over."""
    stays: tuple[Stay, ...] = ()
    """Only for a player who has changed places."""

    @property
    def place(self) -> Point:
        """Where they are, or were last."""
        return next((stay.place for stay in reversed(self.stays) if stay.place), (self.x, self.y))

    def place_at(self, time_s: float) -> Point | None:
        earlier = (stay.place for stay in reversed(self.stays) if stay.from_s <= time_s)
        return next(earlier, (self.x, self.y))


@dataclass(frozen=True, slots=True)
class Observations:
    size: tuple[int, int] = (0, 0)
    """The first frame's width and height."""
    until_s: float = 0.0
    """The time of the newest frame that has been looked at."""
    seats: tuple[Seat, ...] = ()
    """In seat order. Numbers can change as seats are found, until the seats are fixed."""
    advice: frozenset[Advice] = frozenset()
    finished: bool = False
    cards: tuple[CardSighting, ...] = ()
    """Only when cards are looked for."""
    guests: tuple[Seat, ...] = ()
    """Once the seats are fixed, the people who have none. Their numbers are 0."""
    heard: Heard | None = None
    """Only when there is sound."""
