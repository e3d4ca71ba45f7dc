"""All that a front shows of a game night, but for pictures. `records.values.to_json` takes it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.club.regulars import Regular
from referee.engine.flow.base import Phase
from referee.game.asks import About
from referee.game.corrections import Correction
from referee.game.events import Absence, Plan
from referee.game.lock import Played, Point, Round
from referee.game.rules import Player, Rules
from referee.game.scoring import GameResult
from referee.observe.advice import Advice


@dataclass(frozen=True, slots=True)
class SeatView:
    player: Player
    """With the place at which they sit now."""
    key: int = 0
    """It stays the same when the seats are numbered anew."""
    typed: str = ""
    """The name as it was typed."""
    in_view: bool = True
    is_ready: bool = False
    """Whether they show open palms."""
    stays_turned: bool = False
    """Whether their hands lie locked from before this round."""
    absence: Absence | None = None
    """As people said, or `SITS_OUT` for someone who is not waited for."""
    is_new: bool = False
    """Whether they joined since the last round."""
    has_voice: bool = False
    """At the roll call, whether their shout is known."""
    takes: int | None = None
    """While they teach it, how many times it has been heard."""


@dataclass(frozen=True, slots=True)
class Offer:
    """Someone without a seat shows open palms."""

    place: Point
    may_be: tuple[int, ...]
    """The seats of the missing players."""
    has_room: bool
    share: float = 0.0
    """If nobody is missing, they join when this reaches 1."""
    is_swap: bool = False
    """Whether those two seem to have changed places. `Swap` or `Decline` answers that."""


@dataclass(frozen=True, slots=True)
class NightView:
    phase: Phase
    rules: Rules
    plan: Plan
    seats: tuple[SeatView, ...]
    now_s: float = 0.0
    advice: tuple[Advice, ...] = ()
    has_ended: bool = False
    """Whether the source is a file that has run out."""
    is_recorded: bool = False
    can_start: bool = False
    fists: float = 0.0
    """At the roll call and the podium, a game starts when this reaches 1."""
    awaited: tuple[str, ...] = ()
    """At the roll call, the players of the game that is resumed, or of a tournament's match."""
    is_match: bool = False
    regulars: tuple[Regular, ...] = ()
    fair_starts_s: Mapping[int, float] = field(default_factory=dict)
    """At the roll call, by seat: head starts that would even out the table, if it has others."""
    wins_tonight: Mapping[int, int] = field(default_factory=dict)
    """At the podium, by seat, if any of them played earlier tonight."""
    seed: int = 0
    round: Round = field(default_factory=lambda: Round(1, 0.0))
    """The one that runs, or else the next. Boxed cards are left out: some may be unknown."""
    lock_times: Mapping[int, float] = field(default_factory=dict)
    result: GameResult = field(default_factory=lambda: GameResult((), ()))
    played: tuple[Played, ...] = ()
    """The rounds that have ended, of which the last may still lack its cards."""
    corrections: tuple[Correction, ...] = ()
    offer: Offer | None = None
    wait_s: float = 0.0
    time_left_s: float | None = None
    wants_palms: bool = False
    wants_cards: bool = False
    asked_to_go_on: bool = False
    is_paused: bool = False
    is_last: bool = False
    """Whether no round follows."""
    can_undo: bool = False
    can_remove: bool = False
    can_move: bool = False
    """Whether players can come, go and change places now."""

    @property
    def count(self) -> int:
        """The number that a countdown shows and says. It never reaches 0."""
        return max(1, math.ceil(self.wait_s))

    @property
    def at_table(self) -> list[SeatView]:
        return [seat for seat in self.seats if seat.absence is not Absence.LEFT]

    @property
    def has_news(self) -> bool:
        """Whether someone is offered a seat, or has just been given one."""
        return self.offer is not None or any(seat.is_new for seat in self.seats)

    @property
    def wanting_cards(self) -> Played | None:
        """The round whose cards people must give or check, before all else."""
        if self.phase is Phase.ENTRY:
            return self.played[-1]
        for shown, ask in self.result.questions[:1]:
            if self.phase is Phase.VERDICT and ask.about is About.CARDS:
                return self.played_as(shown.round.number)
        return None

    def played_as(self, number: int) -> Played:
        return next(played for played in self.played if played.round.number == number)
