"""All that people can tell the host. One that does not fit the moment is passed over."""

from dataclasses import dataclass

from referee.game.events import Absence, Decision, Undone
from referee.game.kinds import Kind


@dataclass(frozen=True, slots=True)
class Name:
    """A seat's name as typed. Its head start can change until it has played."""

    seat: int
    name: str
    head_start_s: float | None = None


@dataclass(frozen=True, slots=True)
class Dress:
    """At the roll call, a seat takes the next character that is free."""

    seat: int


@dataclass(frozen=True, slots=True)
class TeachShout:
    """At the roll call, this seat's player is about to shout three times. None calls it off."""

    seat: int | None


@dataclass(frozen=True, slots=True)
class ForgetShout:
    seat: int


@dataclass(frozen=True, slots=True)
class EvenOut:
    """At the roll call, take the head starts that are offered."""


@dataclass(frozen=True, slots=True)
class Dismiss:
    """This seat is no player's."""

    seat: int


@dataclass(frozen=True, slots=True)
class CountAgain:
    """Forget the seats, and hold a new roll call."""


@dataclass(frozen=True, slots=True)
class CloseRollCall:
    """Keep the seats as they are, as for a trial before the game."""


@dataclass(frozen=True, slots=True)
class Start:
    """Begin a game with the seats of the roll call or, after a game, with its players."""


@dataclass(frozen=True, slots=True)
class Record:
    """Whether to record, from now on. Only at the roll call."""

    wanted: bool


@dataclass(frozen=True, slots=True)
class GoOn:
    """End the round that runs, or ask for the next."""


@dataclass(frozen=True, slots=True)
class Pause:
    paused: bool = True


@dataclass(frozen=True, slots=True)
class Hold:
    """People are watching something, so the palms that they have shown until now don't count."""


@dataclass(frozen=True, slots=True)
class LookBack:
    """People are busy with the verdicts: stay on them, or go back to them from the podium."""


@dataclass(frozen=True, slots=True)
class DealAgain:
    """The round that runs, or ended last, is void."""


@dataclass(frozen=True, slots=True)
class NameCard:
    """The unknown boxed card with this key, of the round that ended last, is of this kind."""

    key: int
    kind: Kind


@dataclass(frozen=True, slots=True)
class FinishNow:
    pass


@dataclass(frozen=True, slots=True)
class Excuse:
    """A player sits out or has left or, with None, plays again."""

    seat: int
    absence: Absence | None


@dataclass(frozen=True, slots=True)
class Swap:
    """Two players have changed places."""

    seat: int
    other: int


@dataclass(frozen=True, slots=True)
class Admit:
    """The hands that are offered a seat are a newcomer's or, with a seat, that player's."""

    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Decline:
    """The hands that are offered a seat are not to play."""


SeatCommand = Name | Excuse | Swap | Admit | Decline
Command = (
    SeatCommand
    | Dress
    | TeachShout
    | ForgetShout
    | EvenOut
    | Dismiss
    | CountAgain
    | CloseRollCall
    | Start
    | Record
    | GoOn
    | Pause
    | Hold
    | LookBack
    | DealAgain
    | NameCard
    | FinishNow
    | Decision
    | Undone
)
