"""The practice screen: it joins the camera, the coach and the board."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import pygame

from referee.club.club import Club
from referee.engine.session import Session, State
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.lock import Round
from referee.game.rules import LockMode
from referee.game.verdict import Verdict
from referee.i18n import _
from referee.practice.coach import Coach
from referee.practice.dealer import Dealer
from referee.practice.drill import DealtDrill, Drill, DrillPhase
from referee.practice.opponent import PLAYER_SEAT
from referee.records.ledger import Ledger
from referee.records.log import Log
from referee.records.plan import Mode, PracticePlan
from referee.records.storage import StorageError
from referee.records.writer import finish_writing
from referee.ruling.observations import Observations, Seat
from referee.ui.app import App, Scene
from referee.ui.cameras import CameraPicker, show_fault
from referee.ui.practice.board import BOARD, show_board, show_message
from referee.ui.practice.camera import remember_camera, setup_at
from referee.ui.practice.daily import show_daily
from referee.ui.practice.hints import SpokenHints
from referee.ui.practice.options import OptionsScene
from referee.ui.practice.progress import ProgressScene
from referee.ui.practice.sidebar import choose_contest, show_mirror, show_status
from referee.ui.practice.summary import show_summary
from referee.ui.sound import Cue
from referee.ui.widgets import Ui
from referee.words import teach_again
from referee.words.practice import mode_name

if TYPE_CHECKING:
    from referee.engine.referee import Referee

_CUES = {Verdict.RIGHT: Cue.RIGHT, Verdict.UNSURE: Cue.QUESTION}


def _referee(setup: Setup) -> "Referee":
    from referee.engine.referee import Referee  # it loads slowly, so not before the picture

    return Referee(setup)


@dataclass(frozen=True, slots=True)
class Terms:
    """What stays the same for as long as the screen is open."""

    setup: Setup
    lock: LockMode | None = None
    """None: `flip` in Classic and the daily challenge, and otherwise `match`."""
    rounds: tuple[Round, ...] = ()
    """Those of a rounds file, which then take the place of the modes."""
    seed: int | None = None
    referee: Callable[[Setup], "Referee"] = _referee

    def setup_for(self, plan: PracticePlan) -> Setup:
        flips = plan.mode in (Mode.CLASSIC, Mode.DAILY) and not self.rounds
        lock = self.lock or (LockMode.FLIP if flips else LockMode.MATCH)
        rules = replace(self.setup.rules, lock=lock)
        return replace(self.setup, rules=rules, names=(plan.player,), solo=True, sides=plan.sides)


class PracticeScene(Scene):
    """It takes over a session that has not been started. The caller starts it afterwards."""

    def __init__(
        self, app: App, session: Session, plan: PracticePlan, terms: Terms, camera: str = "0"
    ) -> None:
        """`camera` is what the session was opened from."""
        super().__init__(app)
        self._camera, self._is_picking = camera, False
        self.session, self.terms = session, terms
        self.faults: list[RefereeError] = []
        """What went wrong with the history."""
        self.failure: RefereeError | None = None
        """What ended the run, if a fault did."""
        self.scored: Drill | None = None
        """The last drill in which a deal was judged."""
        log = Log()
        try:
            self.club = Club(log)
        except StorageError as error:
            self.club = Club(log, Ledger())
            self._report(error)
        self.history = self.club.history
        self._hints = SpokenHints(app)
        self._begin(plan)

    def follow(self, *, is_pressed: bool) -> None:
        self.app.lend_ear(self.session)
        self._hints.follow(self.coach.drill)

    def show(self, ui: Ui) -> None:
        if self._is_picking:  # no other was chosen
            self._reopen(self._camera)
        status = self.session.status
        self.catch_up()
        # Nobody is there to mend a camera that never opens in a run from a rounds file.
        if status.state is State.ENDED or (self.terms.rounds and self.session.frame is None):
            self.failure = self.failure or status.error
        if self.failure:
            self.app.toast(str(self.failure))
        if self.failure or status.state is State.ENDED or self._has_followed_all():
            self.app.pop(self)
            return
        if status.error:
            show_fault(ui, ui.rect(*BOARD), status.error)
            show_message(ui, _("To use another camera, open the options."))
        elif self.coach.run and self.coach.day_result:
            show_daily(ui, self.app, self.coach, self.club)
        elif self.coach.run:
            self._change(show_summary(ui, self.coach) or self.coach.plan)
        else:
            show_board(ui, self.coach.drill, self.terms.setup, self.app.settings.upright_cards)
        show_mirror(ui, self.session, self.coach.drill)
        if lesson := show_status(ui, self.coach, self.club.look):
            self.coach.begin(lesson)
        self._change(choose_contest(ui, self.coach.drill))
        self._show_bar(ui)

    def close(self) -> None:
        self.coach.stop()
        self.session.close()
        self.app.speaker.say(())
        finish_writing()
        if self.history.fault:
            self._report(self.history.fault)

    def _begin(self, plan: PracticePlan) -> None:
        self.club.count_regulars_again()
        self.setup = setup = self.terms.setup_for(plan)
        (player,) = setup.players(Observations(seats=(Seat(PLAYER_SEAT, 0.5, 0.5),)))
        for name in setup.outdated([player]):
            self.app.toast(teach_again(name, setup.profile.name))
        rng = random.Random(self.terms.seed)
        dealer = Dealer(rng, plan.sides, player.left_out, self.app.settings.allow_rude)
        self.coach = Coach(self.history, plan, player, setup.rules, dealer)
        if self.terms.rounds:
            self.coach.follow(self.terms.rounds, to_the_end=self.session.has_end)
        self._seen = seen = deque[Observations]()
        session = self.session

        def keep(_frame: object, observations: Observations) -> None:
            if self.app.scenes[-1:] == [self] or self.terms.rounds:  # else play is paused
                seen.append(observations)

        def make_referee() -> "Referee":
            session.on_frame = keep
            return self.terms.referee(setup)

        session.use(make_referee)

    def _change(self, plan: PracticePlan) -> None:
        if plan != self.coach.plan:
            self.app.remember(practice=plan)
            self.coach.stop()
            self._begin(plan)

    def _pick_camera(self) -> None:
        """The picker needs the camera that is in use."""
        self.coach.stop()
        self.session.close()
        self._is_picking = True
        self.app.push(CameraPicker(self.app, self._use_camera, for_play=False))

    def _use_camera(self, camera: str) -> None:
        remember_camera(self.app, camera)
        setup = setup_at(camera, self.app.settings)
        self.terms = replace(self.terms, setup=replace(setup, rules=self.terms.setup.rules))
        self._reopen(camera)

    def _reopen(self, camera: str) -> None:
        self._is_picking, self._camera = False, camera
        try:
            source = self.app.phones.open_camera(camera, mirrored=self.terms.setup.mirrored)
        except RefereeError as error:
            self.failure = error
            return
        self.session = Session(source)
        self._begin(self.coach.plan)
        self.session.start()

    def _has_followed_all(self) -> bool:
        return bool(self.terms.rounds) and self.coach.drill.phase is DrillPhase.FINISHED

    def catch_up(self) -> None:
        """Give the coach every observation in order, so that the window's pace changes nothing."""
        while self._seen:
            observations, drill = self._seen.popleft(), self.coach.drill
            if observations is drill.observations:
                continue
            phase, judged, clock_s = drill.phase, len(drill.attempts), drill.now_s
            self.coach.see(observations)
            self._sound(drill, phase, judged, clock_s)
            self.scored = drill if drill.attempts else self.scored
            if self.history.fault:
                self._report(self.history.fault)
            if self.coach.wants_more:
                self._go_on()

    def _sound(self, drill: Drill, phase: DrillPhase, judged: int, since_s: float) -> None:
        sounds = self.app.sounds
        if len(drill.attempts) > judged:
            outcomes = drill.result.rounds[-1].outcomes
            sounds.play(_CUES.get(outcomes[0].verdict, Cue.WRONG))
            if any(outcome.bangs for outcome in outcomes):
                sounds.play(Cue.SHOT)
        elif drill.phase is not phase and drill.phase in (DrillPhase.DEALT, DrillPhase.FINISHED):
            sounds.play(Cue.REVEAL if drill.phase is DrillPhase.DEALT else Cue.FANFARE)
        elif isinstance(drill, DealtDrill) and drill.phase is DrillPhase.DEALT:
            for seat, lock in drill.other_locks.items():
                if since_s < lock.time_s <= drill.now_s:
                    sounds.lock(seat)

    def _go_on(self) -> None:
        if self.coach.graduated:
            self._change(replace(self.coach.plan, mode=Mode.CLASSIC))
        else:
            self.coach.begin()

    def _report(self, fault: RefereeError) -> None:
        if str(fault) not in map(str, self.faults):
            self.faults.append(fault)
            self.app.toast(str(fault))

    def _show_bar(self, ui: Ui) -> None:
        if ui.back():
            self.app.pop(self)
            return
        if self.terms.rounds:
            ui.title(_("Practice"))
            return
        plan = self.coach.plan
        mode = ui.tabs(ui.rect(172, 24, 770, 52), {m: mode_name(m) for m in Mode}, plan.mode)
        self._change(replace(plan, mode=mode))
        if self.coach.run and ui.key(pygame.K_SPACE):
            self._go_on()
        if ui.button(_("Progress"), ui.rect(950, 24, 158, 52)):
            self.app.push(ProgressScene(self.app, self.history, plan.player))
        if ui.button(_("Options"), ui.rect(1116, 24, 140, 52)):
            self.app.push(OptionsScene(self.app, plan, self.club, self._change, self._pick_camera))
