"""The window's side of a game night. It draws the host's view, and passes on what people press."""

from dataclasses import replace

from referee.draw.overlays.footage import Footage
from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.night.commands import Command
from referee.engine.night.host import Host
from referee.engine.night.night import Night
from referee.engine.night.resuming import Resumed
from referee.engine.session import Session
from referee.errors import RefereeError
from referee.export.report.page import write_report
from referee.game.events import Dealt, Event
from referee.ui.app import App, Scene
from referee.ui.cameras import CameraPicker
from referee.ui.cards.naming import tell_faults
from referee.ui.game.placement import CameraPlacing
from referee.ui.game.podium import Podium
from referee.ui.game.roll_call import RollCallScreen
from referee.ui.game.table import TableScreen
from referee.ui.phones.usher import SecondPhone
from referee.ui.saving import Saving
from referee.ui.widgets import Ui
from referee.video.recent import RecentFrames
from referee.web.sitting import Sitting
from referee.words.show import called, with_short_names

_HISTORY_S, _HISTORY_BYTES = 1.0, 30_000_000  # older frames come from the packed last round


def set_up(app: App, night: Night, resumed: Resumed | None = None, *, pick: bool = False) -> None:
    """Open the roll call, by way of the camera picker if there is no camera yet."""

    def picked(camera: str) -> None:
        night.use_camera(camera, mirrored=app.settings.mirrored)
        call_roll(new_camera=True)

    def pick_camera() -> None:
        app.guard(lambda: app.push(CameraPicker(app, picked)))

    def call_roll(*, new_camera: bool) -> None:
        try:
            session = night.open_session()
        except RefereeError as error:
            app.toast(str(error))
            pick_camera()
            return
        session.history = RecentFrames(_HISTORY_S, _HISTORY_BYTES)
        app.push(scene := NightScene(app, night, session, resumed))
        session.start()
        if new_camera and not (session.is_file or app.is_kiosk):
            scene.place_camera()

    if pick or night.camera is None:
        pick_camera()
    else:
        call_roll(new_camera=not app.settings.tutorial_offered)


class NightScene(Scene):
    """It owns the session."""

    def __init__(
        self, app: App, night: Night, session: Session, resumed: Resumed | None = None
    ) -> None:
        super().__init__(app)
        app.lend_ear(session)
        self.host = Host(night, session, resumed, lambda: app.settings, app.remember)
        self.host.clears_up = app.is_kiosk
        self._roll_call = RollCallScreen(self.app, self.host, self.focus, self._see_to_camera)
        self._table: TableScreen | None = None
        self._podium: Podium | None = None
        self._view = self.host.view

    def follow(self, *, is_pressed: bool) -> None:
        host, above = self.host, self.app.scenes[self.app.scenes.index(self) + 1 :]
        self.app.lend_ear(host.session)
        host.do(do.Pause(any(scene.pauses for scene in above)))
        if above:
            host.do(do.LookBack() if host.phase is Phase.VERDICT else do.Hold())
        # At the roll call, a press was meant for the seats as they were last shown.
        events = () if is_pressed and not host.live else host.update()
        is_dealt = any(isinstance(event, Dealt) for event in events)
        if is_dealt and above and not above[-1].floats:  # real cards don't wait for the screen
            self.app.pop(above[0])
        self._take_up(events)
        if self.app.phones.has_remote:
            self.app.phones.site.desk.attend(self._sitting, self._obey)

    def show(self, ui: Ui) -> None:
        host, view = self.host, self._view
        facing = host.night.setup.profile.facing
        if view.phase is Phase.ROLL_CALL:
            self._roll_call.show(ui, view, self._leave)
        elif self._podium:
            self._podium.show(ui, view, self._leave)
        elif self._table:
            footage = Footage(host.session.frame, host.night.evidence.at, facing)
            self._table.show(ui, view, footage, self._leave)

    def close(self) -> None:
        if self.host.live:
            self.host.end_game()
            self._write_report()
        self.host.session.close()
        self.app.speaker.say(())
        self._tell()

    def place_camera(self) -> None:
        host = self.host
        self.app.push(CameraPlacing(self.app, host.night, host.session, self._change_camera))

    def _sitting(self) -> Sitting:
        host, night = self.host, self.host.night
        easy, facing = self.app.settings.upright_cards, night.setup.profile.facing
        return Sitting(self._view, host.session, night.evidence.at, host, facing, easy)

    def _obey(self, command: Command) -> None:
        """A remote's. What the window has open may be about a moment that is now over."""
        app, host = self.app, self.host
        if not isinstance(command, do.SeatCommand):
            above = app.scenes[app.scenes.index(self) + 1 :]
            for scene in reversed(above):
                if not isinstance(scene, Saving | SecondPhone):
                    app.scenes.remove(scene)
                    scene.close()
            host.do(do.Pause(paused=False))
        app.ignore_presses()
        host.do(command)
        if command == do.Pause() and self._table:
            self._table.pause(self._view, self._leave)
        self._take_up(())

    def _take_up(self, events: tuple[Event, ...]) -> None:
        host, view = self.host, self.host.view
        if host.live is None:
            if self._table:
                self.app.speaker.say(())
            self._table = None
        elif not (self._table and self._table.live is host.live):
            self._table = TableScreen(self.app, host)
        if self._table:
            self._table.hear(events, view)
            seats = tuple(replace(seat, player=called(seat.player)) for seat in view.seats)
            view = replace(view, seats=seats, result=with_short_names(view.result))
        if view.phase is not Phase.OVER:
            self._podium = None
        elif not self._podium:
            self._write_report()
            self._podium = Podium(self.app, host)
        self._view = view
        self._tell()

    def _tell(self) -> None:
        host = self.host
        while host.notices:
            self.app.toast(host.notices.pop(0))
        if host.live and host.live.learner:
            tell_faults(self.app, host.live.learner)

    def _write_report(self) -> None:
        night = self.host.night
        if error := night.write_report(night.report, write_report):
            self.app.toast(str(error))

    def _see_to_camera(self) -> None:
        session = self.host.session
        if session.status.error or session.observations.finished:
            self._change_camera()
        else:
            self.app.guard(self.place_camera)

    def _change_camera(self) -> None:
        self._leave()
        set_up(self.app, self.host.night, self.host.resumed, pick=True)

    def _leave(self) -> None:
        self.app.pop(self)
