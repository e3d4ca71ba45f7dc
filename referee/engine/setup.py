"""Everything that is chosen before the referee sees a frame."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.game.names import spelled_as
from referee.game.pose import Finger, Side
from referee.game.rules import Player, Rules
from referee.game.shouts import Heard
from referee.observe.profile import OwnHands, Profile
from referee.records.sidecar import Sidecar
from referee.ruling.observations import Observations
from referee.ruling.seating import SeatChange
from referee.vision.cards.taught import TaughtDeck


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules = field(default_factory=Rules)
    profile: Profile = field(default_factory=Profile)
    names: tuple[str, ...] = ()
    """In seat order."""
    mirrored: bool = False
    """Whether the source arrives mirrored. Frames are unmirrored as they are opened."""
    model: Path | None = None
    solo: bool = False
    """One player, whose hands are read often enough for live hints."""
    sides: tuple[Side, ...] = tuple(Side)
    """The hands that play."""
    printed_cards: bool = False
    """Whether to look for the cards of the printed deck."""
    boxed_cards: TaughtDeck | None = None
    """The faces that are known, if boxed cards are to be looked for instead."""
    seat_changes: tuple[SeatChange, ...] = ()
    """Who sat where in a recording, if people said so while it was made."""
    latecomers_last: bool = True
    heard: Heard | None = None
    """What was heard while a recording was made. Its sound track is then left alone."""

    def as_recorded(self, sidecar: Sidecar) -> "Setup":
        """So that the seats get the numbers by which the sidecar knows them."""
        changes, last = sidecar.seat_changes, sidecar.latecomers_last
        return replace(self, seat_changes=changes, latecomers_last=last, heard=sidecar.heard)

    def watching_cards(self, *, wanted: bool) -> "Setup":
        """The cards are the printed ones, unless boxed ones were chosen."""
        return replace(self, printed_cards=wanted, boxed_cards=self.boxed_cards if wanted else None)

    def name(self, seat: int) -> str:
        return self.names[seat - 1] if seat <= len(self.names) else f"Player {seat}"

    def own_hands(self, name: str) -> OwnHands:
        return self.profile.players.get(spelled_as(name, self.profile.players), OwnHands())

    def outdated(self, players: Iterable[Player]) -> list[str]:
        """The names of those who taught an earlier finger model."""
        return [player.name for player in players if self.own_hands(player.name).is_outdated]

    def players(self, observations: Observations) -> tuple[Player, ...]:
        idle = {(side, finger) for side in Side if side not in self.sides for finger in Finger}
        return tuple(
            Player(
                seat.number,
                name := self.name(seat.number),
                seat.x,
                seat.y,
                left_out=self.own_hands(name).left_out | idle,
            )
            for seat in observations.seats
        )
