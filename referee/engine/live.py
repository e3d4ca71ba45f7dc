"""A live game: its flow, fed by a session and kept in the log as it happens."""

from dataclasses import replace
from datetime import datetime

from referee.engine.flow.base import Flow, Phase
from referee.engine.flow.table import TableFlow
from referee.engine.recorder import Recorder
from referee.engine.session import Session, State
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.events import Began, Event, Game, Locked, Plan
from referee.game.lock import Round
from referee.game.names import spelled_as
from referee.game.rules import Player
from referee.observe.profile import Profile
from referee.records.games import GameLog
from referee.records.profiles import profile_text
from referee.records.rounds import rounds_beside, write_rounds
from referee.records.sidecar import Sidecar, anchor, write_sidecar


def new_game(players: tuple[Player, ...], setup: Setup, plan: Plan, seed: int) -> Game:
    now = datetime.now().astimezone().replace(microsecond=0)
    return Game(Began(now, players, setup.rules, plan, seed, setup.profile.name))


class LiveGame:
    """No failure to store ends it: each goes into `troubles`, once."""

    def __init__(
        self, session: Session, flow: Flow, log: GameLog | None, profile: Profile | None = None
    ) -> None:
        """`profile` is the one in use, which goes with a recording."""
        self.session, self.flow = session, flow
        self.troubles: list[str] = []
        self._log, self._profile = log, profile or Profile()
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
            flow.update(session.frame.time_s, session.observations)
        return self.save()

    def save(self) -> tuple[Event, ...]:
        """Store the events that are new, and return them."""
        game, recorder = self.flow.game, self.session.recorder
        new, self._told = game.events[self._told :], len(game.events)
        if new and self._log:
            self.note(self._log.store(game))
        if recorder:
            self.note(recorder.error)
            if any(not isinstance(event, Locked) for event in new):
                self._describe(recorder)
        return new

    def note(self, error: RefereeError | None) -> None:
        if error and str(error) not in self.troubles:
            self.troubles.append(str(error))

    def _describe(self, recorder: Recorder) -> None:
        """Write the rounds, names and corrections beside the recording, in its own time."""
        game, zero_s = self.flow.game, recorder.start_s or 0.0
        rounds = [played.round for played in game.played]
        if self.flow.phase is Phase.RACE:
            rounds.append(self.flow.round)
        rounds = [_earlier(r, zero_s) for r in rounds if r.number >= self.first_round]
        names = tuple(player.name for player in game.players)
        known = self._profile.players
        present = {spelled_as(name, known) for name in names}
        profile = replace(self._profile, players={n: known[n] for n in known if n in present})
        sidecar = Sidecar(
            names,
            tuple(player.head_start_s for player in game.players),
            anchor(game.corrections, rounds),
            rules=game.began.rules,
            profile=profile.name,
            profile_toml=profile_text(profile),
        )
        try:
            write_rounds(rounds_beside(recorder.path), rounds)
            write_sidecar(recorder.path, sidecar)
        except RefereeError as error:
            self.note(error)


def _earlier(round_: Round, by_s: float) -> Round:
    end_s = None if round_.end_s is None else round_.end_s - by_s
    return replace(round_, start_s=max(0.0, round_.start_s - by_s), end_s=end_s)
