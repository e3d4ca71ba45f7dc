"""What the games of one run share: the choices, the camera, and where things are stored."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import platformdirs

from referee.club.tournament import Match
from referee.engine.learner import Learner
from referee.engine.live import LiveGame
from referee.engine.night.evidence import Evidence, FrameAt
from referee.engine.recorder import Recorder
from referee.engine.referee import Referee
from referee.engine.session import MakeReferee, Session
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.events import Deck, Game, Plan
from referee.game.scoring import GameResult
from referee.records.log import Log
from referee.records.paths import dated_in, free_name
from referee.records.profiles import load_profile
from referee.records.storage import cannot_write
from referee.video.sources.choice import Opener, open_source

WriteReport = Callable[[GameResult, Path, str, FrameAt], object]
"""Takes the title after the path."""

_SEEDS = 1_000_000


@dataclass
class Night:
    setup: Setup
    plan: Plan = field(default_factory=Plan)
    camera: str | None = field(default=None, repr=False)
    """As for `--camera`. It may hold a password."""
    seed: int | None = None
    """For the first game. Rematches count on from it."""
    record: Path | None = None
    report: Path | None = None
    log: Log = field(default_factory=Log)
    live: LiveGame | None = None
    """The game that is played, or was played last."""
    match: Match | None = None
    """The tournament's game that is to be played."""
    open_camera: Opener = open_source
    evidence: Evidence = field(default_factory=Evidence)
    recorders: list[Recorder] = field(default_factory=list)
    reports: list[Path] = field(default_factory=list)
    _latest: Recorder | None = None
    _moved_reports: dict[Path, Path] = field(default_factory=dict)

    @cached_property
    def learner(self) -> Learner:
        return Learner()

    @property
    def saved(self) -> list[Path]:
        """The recordings and reports. Each game after the first gets names of its own."""
        whole = [r.path for r in self.recorders if r.start_s is not None and not r.error]
        return list(dict.fromkeys(whole + self.reports))

    @property
    def moved(self) -> dict[Path, Path]:
        """Where the files of an earlier run went, which had the names that were asked for."""
        moves = [recorder.name.moved for recorder in self.recorders] + [self._moved_reports]
        return {old: new for move in moves for old, new in move.items()}

    def use_camera(self, camera: str, *, mirrored: bool) -> None:
        self.camera, self.setup = camera, replace(self.setup, mirrored=mirrored)

    def open_session(self) -> Session:
        """A session that has not started."""
        source = self.open_camera(self.camera or "0", mirrored=self.setup.mirrored)
        return Session(source, self.make_referee())

    def make_referee(self) -> MakeReferee:
        boxed = self.learner.deck if self.plan.deck is Deck.BOXED else None
        setup = replace(self.setup, printed_cards=self.plan.deck is Deck.PRINTED, boxed_cards=boxed)
        return lambda: Referee(setup)

    def take_up(self, game: Game) -> None:
        """Make the choices those of a game that is to be resumed."""
        began = game.began
        self.plan = replace(self.plan, deck=began.plan.deck) if began.is_play_off else began.plan
        self.setup = replace(
            self.setup, rules=began.rules, names=tuple(p.name for p in game.players)
        )
        if began.profile != self.setup.profile.name:
            with suppress(RefereeError):
                self.setup = replace(self.setup, profile=load_profile(began.profile))

    @contextmanager
    def playing(self, match: Match) -> Iterator[None]:
        """Meanwhile, the choices are the tournament's."""
        plan, setup = self.plan, self.setup
        self.match, self.plan = match, match.plan
        self.setup = replace(setup, rules=match.rules, names=match.names)
        try:
            yield
        finally:
            self.match, self.plan = None, plan
            self.setup = replace(self.setup, rules=setup.rules, names=setup.names)

    def choose_recording(self, session: Session, *, wanted: bool) -> None:
        """With no name given, it goes among the user's videos."""
        if wanted and not self.record:
            self.record = dated_in(platformdirs.user_videos_path(), ".mp4")
        elif not wanted:
            self.record, session.recorder = None, None

    def start_recording(self, session: Session) -> None:
        """It takes the place of a recording of this run in which no game began."""
        if self._latest and self._latest not in self.recorders:
            self._latest.discard()
        if self.record:
            self._latest = session.record(self.record, displace=not self.recorders)
            self._latest.has_game = False

    def next_seed(self) -> int:
        seed = random.randrange(_SEEDS) if self.seed is None else self.seed
        self.seed = seed + 1
        return seed

    def begin(self, live: LiveGame, *, with_film: bool = True) -> None:
        recorder = live.session.recorder
        if self.report and (self.live or (recorder and recorder.path != self.record)):
            self.report = free_name(self.report)
        self.live, self.evidence = live, Evidence()
        if with_film:
            self.evidence.watch(live)
        if live.flow.game.began.plan.deck is Deck.BOXED:
            live.learner = self.learner
        if recorder:
            recorder.has_game = True
            self.recorders.append(recorder)

    def write_report(self, path: Path | None, write: WriteReport) -> RefereeError | None:
        """Of the rounds so far, if there is a path. A failure is returned."""
        if path and self.live and (game := self.live.flow.game).result.rounds:
            try:
                self._keep_earlier_report(path)
                write(game.result, path, f"{game.began.at:%Y-%m-%d %H:%M}", self.evidence.at)
            except RefereeError as error:
                self.live.note(error)
                return error
            self.reports.append(path)
        return None

    def _keep_earlier_report(self, path: Path) -> None:
        """The report of a recording that was moved aside follows it."""
        if self.record in self.moved and path not in self.reports and path.is_file():
            try:
                self._moved_reports[path] = path.replace(free_name(path))
            except OSError as error:
                raise cannot_write(path, error) from error
