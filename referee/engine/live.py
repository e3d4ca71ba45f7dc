"""A live game: its flow, fed by a session and kept in the log as it happens."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from referee.engine.flow.base import Flow, Phase
from referee.engine.flow.table import TableFlow
from referee.engine.learner import Learner
from referee.engine.recorder import Recorder
from referee.engine.session import Session, State
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.corrections import Correction
from referee.game.events import Began, Dealt, Event, Game, Locked, Plan
from referee.game.lock import Point
from referee.game.names import name_key, spelled_as
from referee.game.rules import Player
from referee.game.shouts import Heard
from referee.observe.profile import Profile
from referee.records.games import GameLog
from referee.records.profiles import profile_text
from referee.records.rounds import rounds_beside, write_rounds
from referee.records.sidecar import Sidecar, anchor, short_deals, write_sidecar
from referee.records.writer import finish_writing, later
from referee.ruling.observations import Observations, Seat
from referee.ruling.seating import changes_since
from referee.vision.cards.taught import TaughtDeck

if TYPE_CHECKING:
    from referee.engine.referee import Referee


def new_game(players: tuple[Player, ...], setup: Setup, plan: Plan, seed: int) -> Game:
    now = datetime.now().astimezone().replace(microsecond=0)
    return Game(Began(now, players, setup.rules, plan, seed, setup.profile.name))


class LiveGame:
    """No failure to store ends it: each goes into `troubles`, once."""

    def __init__(
        self,
        session: Session,
        flow: Flow,
        log: GameLog | None,
        profile: Profile | None = None,
        false_seats: Sequence[Point] = (),
    ) -> None:
        """A recording is stored with the `profile` in use, and the roll call's `false_seats`."""
        self.session, self.flow = session, flow
        self.learner: Learner | None = None
        """Only with the boxed game's cards."""
        self._deck: TaughtDeck | None = None
        self.troubles: list[str] = []
        self._log, self._profile = log, profile or Profile()
        self._false_seats = tuple(false_seats)
        self._dismissed = 0
        self._told = len(flow.game.events)
        self.first_round = flow.game.next_round
        """Earlier rounds were played in another run, on another clock."""

    def update(self, *, paused: bool = False) -> tuple[Event, ...]:
        """Catch up with the session, and return what has happened since the last call."""
        session, flow = self.session, self.flow
        status = session.status
        if status.state is State.ENDED and status.error:
            raise status.error
        lost = status.state is State.LOST
        session.paused = paused
        if isinstance(flow, TableFlow) and (paused or lost):
            flow.pause(blind=lost)
        elif session.frame:
            flow.update(max(session.now_s, flow.now_s), self._observations())
        return self.save()

    def save(self, *, wait: bool = False) -> tuple[Event, ...]:
        """Have the events that are new stored, and return them."""
        game, recorder = self.flow.game, self.session.recorder
        new, self._told = game.events[self._told :], len(game.events)
        if new and self._log:
            self._log.store(game)
        if any(isinstance(event, Dealt) for event in new):
            self._dismiss()
        if recorder:
            self.note(recorder.error)
            has_frames = recorder.start_s is not None and not recorder.is_discarded
            if has_frames and any(not isinstance(event, Locked) for event in new):
                self._describe(recorder)
        if wait:
            finish_writing()
        self.note(self._log.fault if self._log else None)
        return new

    def note(self, error: RefereeError | None) -> None:
        if error and str(error) not in self.troubles:
            self.troubles.append(str(error))

    def _observations(self) -> Observations:
        """What people have just taught counts for the cards that were seen, and those to come."""
        if self.learner is None:
            return self.session.observations
        if self._deck is not self.learner.deck:
            deck = self._deck = self.learner.deck
            self.session.ask(lambda referee: referee.use_deck(deck))
            if isinstance(self.flow, TableFlow):
                self.flow.knows_cards = deck.is_complete and not self._profile.facing
        return self.learner.named(self.session.observations)

    @property
    def _removed(self) -> Sequence[Seat]:
        return self.flow.removed if isinstance(self.flow, TableFlow) else ()

    def _dismiss(self) -> None:
        """A removal can be undone until the next deal. Only then does the referee let go."""
        keys = [seat.key for seat in self._removed[self._dismissed :]]
        self._dismissed += len(keys)

        def dismiss(referee: "Referee") -> None:
            for key in keys:
                referee.dismiss(key)

        if keys:
            self.session.ask(dismiss)

    def _heard(self, zero_s: float) -> Heard | None:
        """It names nobody but the players."""
        if (heard := self.flow.observations.heard) is None:
            return None
        names = {name_key(player.name): player.name for player in self.flow.game.players}
        shouts = (replace(s, player=names.get(name_key(s.player or ""))) for s in heard.shouts)
        taught = filter(None, (names.get(name_key(name)) for name in heard.taught))
        return Heard(tuple(shouts), heard.listened, tuple(taught)).between(zero_s, math.inf)

    def _describe(self, recorder: Recorder) -> None:
        """Write the rounds, names and corrections beside the recording, in its own time."""
        game, zero_s = self.flow.game, recorder.start_s or 0.0
        rounds = [played.round for played in game.played]
        if self.flow.phase is Phase.RACE:
            rounds.append(self.flow.round)
        rounds = [r.earlier(zero_s) for r in rounds if r.number >= self.first_round]
        is_hosted = isinstance(self.flow, TableFlow)
        absences = [
            Correction(played.round.number, seat, sat_out=True)
            for played in (game.played if is_hosted else ())
            for seat in played.sat_out
        ]
        names = tuple(player.name for player in game.players)
        known = self._profile.players
        present = {spelled_as(name, known) for name in names}
        profile = replace(self._profile, players={n: known[n] for n in known if n in present})
        sidecar = Sidecar(
            names,
            tuple(player.head_start_s for player in game.players),
            anchor([*absences, *game.corrections], rounds),
            rules=game.began.rules,
            profile=profile.name,
            profile_toml=profile_text(profile),
            false_seats=(*self._false_seats, *((seat.x, seat.y) for seat in self._removed)),
            short_deals=short_deals(rounds),
            pauses=tuple(pause for round_ in rounds for pause in round_.pauses),
            seat_changes=changes_since(self.flow.observations.seats, zero_s) if is_hosted else (),
            heard=self._heard(zero_s),
        )

        def write() -> None:
            try:
                write_rounds(rounds_beside(recorder.path), rounds)
                write_sidecar(recorder.path, sidecar)
            except RefereeError as error:
                self.note(error)

        later(write)
