"""A game that follows a rounds file and asks nothing, with a window or without."""

import math
import time
from collections.abc import Callable

import pygame

from referee.assets import shipped
from referee.draw.overlays.footage import Footage
from referee.draw.overlays.race import Race, draw_race
from referee.draw.show.podium import draw_podium
from referee.engine.flow.base import Phase
from referee.engine.flow.scripted import ScriptedFlow
from referee.engine.judge import choose_rounds, saved_setup
from referee.engine.live import LiveGame, new_game
from referee.engine.night.game_view import unattended_view
from referee.engine.night.night import Night
from referee.engine.session import State
from referee.game.events import Event, Plan
from referee.ui.app import App, Scene
from referee.ui.cameras import show_fault
from referee.ui.game.announcer import Announcer
from referee.ui.game.rounds import sound_race
from referee.ui.game.staging import Staging
from referee.ui.sound import Cue
from referee.ui.widgets import Ui
from referee.web.phones import Phones
from referee.web.sitting import Sitting
from referee.words.show import with_short_names

_POLL_S = 0.05
_PATIENCE_S = 60.0
_HOLD_VERDICT_S = 2.0
_PODIUM_S = 8.0


def run_unseen(night: Night, live: LiveGame, tell: Callable[[str], None], phones: Phones) -> None:
    """With no window, a lost camera is told of, and given up on after a minute."""
    lost_s: float | None = None
    while live.flow.phase is not Phase.OVER:
        live.session.wait(_POLL_S)
        _catch_up(night, live)
        _show_on_phones(night, live, phones)
        phones.update()
        while faults := live.session.listener.faults:
            tell(str(faults.pop(0)))
        error, now_s = live.session.status.error, time.monotonic()
        if error and lost_s is None:
            lost_s = now_s
            tell(f"{error} The game is paused.")
        elif lost_s is not None and not error:
            lost_s = None
            tell("The picture is back, and the game goes on.")
        elif lost_s is not None and now_s - lost_s > _PATIENCE_S:
            tell("The camera stayed away, so the game stops here. Continue it with --resume.")
            return


class Unattended(Scene):
    """A `leisurely` one holds its file on each verdict, and ends on the podium."""

    def __init__(self, app: App, night: Night, live: LiveGame, *, leisurely: bool = False) -> None:
        super().__init__(app)
        self.night, self.live, self.leisurely = night, live, leisurely
        self._phase, self._since_s = live.flow.phase, 0.0
        self._staging: Staging | None = None
        self._announcer = Announcer(app, asks=False)

    def follow(self, *, is_pressed: bool) -> None:
        self.app.lend_ear(self.live.session)
        is_held = bool(self._staging and self._staging.is_untold)
        self._announcer.follow(unattended_view(self.live.flow), is_held=is_held)
        _show_on_phones(self.night, self.live, self.app.phones)

    def show(self, ui: Ui) -> None:
        flow = self.live.flow
        if self._staging and not self._staging.is_over:
            self._since_s = ui.now_s
        held = self._phase is Phase.VERDICT and ui.now_s - self._since_s < _HOLD_VERDICT_S
        if self.leisurely and held:
            self.live.session.paused = True
        else:
            sound_race(self.app.sounds, _catch_up(self.night, self.live))
        if flow.phase is not self._phase:
            self._phase, self._since_s = flow.phase, ui.now_s
            self._staging = self._stage() if flow.phase is Phase.VERDICT else None
            if flow.phase is Phase.OVER and self.leisurely:
                self.app.sounds.play(Cue.FANFARE)
        self._draw(ui)
        lingers = self.leisurely and ui.now_s - self._since_s < _PODIUM_S
        if ui.key(pygame.K_ESCAPE) or (flow.phase is Phase.OVER and not lingers):
            self.app.pop(self)

    def close(self) -> None:
        self.app.speaker.say(())

    def _stage(self) -> Staging:
        """A file that goes on at its own pace leaves no time for a show."""
        result = with_short_names(self.live.flow.game.result)
        played = result.rounds[-1]
        film = self.night.evidence.replay_of(played.round)
        staging = Staging(self.app.sounds, result, played, film)
        if not (self.app.settings.motion and self.leisurely):
            staging.skip()
        return staging

    def _draw(self, ui: Ui) -> None:
        flow, session = self.live.flow, self.live.session
        board, result = ui.rect(14, 8, 1252, 700), with_short_names(flow.game.result)
        footage = Footage(session.frame, self.night.evidence.at, self.night.setup.profile.facing)
        if error := session.status.error:
            show_fault(ui, board, error)
        elif flow.phase is Phase.OVER:
            moves = self.leisurely and self.app.settings.motion
            draw_podium(ui.surface, board, result, ui.now_s - self._since_s if moves else math.inf)
        elif self._staging:
            self._staging.show(ui, board, footage)
        else:
            round_ = flow.round if flow.phase is Phase.RACE else None
            times_s = {seat: lock.time_s for seat, lock in flow.locks.items()} if round_ else {}
            race = Race(round_, result.players, flow.now_s, times_s, result.scores)
            draw_race(ui.surface, board, race, footage)


class Demo(Unattended):
    """The sample game. Nothing of it is kept."""

    def __init__(self, app: App) -> None:
        video = shipped("sample_videos/demo.mp4")
        night, rounds = Night(saved_setup(video), camera=str(video)), choose_rounds(video)
        game = new_game((), night.setup, Plan(last_round=rounds[-1].number), 0)
        flow = ScriptedFlow(game, rounds, night.setup, endless=False)
        night.begin(live := LiveGame(night.open_session(), flow, log=None))
        super().__init__(app, night, live, leisurely=True)
        live.session.start()

    def close(self) -> None:
        super().close()
        self.live.session.close()
        self.night.evidence.close()


def _show_on_phones(night: Night, live: LiveGame, phones: Phones) -> None:
    if phones.has_remote:
        sitting = Sitting(unattended_view(live.flow), live.session, night.evidence.at)
        phones.site.desk.attend(lambda: sitting)


def _catch_up(night: Night, live: LiveGame) -> tuple[Event, ...]:
    """Nobody is there to mend a camera that never worked, so that is an error."""
    status = live.session.status
    if status.state is State.LOST and status.error and live.session.frame is None:
        raise status.error
    events = live.update()
    night.evidence.follow(live)
    return events
