"""Calibrating in the window, which says what to show, step by step."""

from dataclasses import replace
from functools import partial

from referee import words
from referee.draw.primitives.theme import SAND
from referee.draw.primitives.typeface import Font
from referee.engine.calibrate import Calibrator
from referee.engine.night.night import Night
from referee.engine.referee import Referee
from referee.engine.session import Session
from referee.errors import RefereeError
from referee.i18n import _
from referee.records.profiles import free_profile_name, save_profile
from referee.ui.app import App, Scene
from referee.ui.cameras import CameraPicker
from referee.ui.dialog import Dialog
from referee.ui.game.placement import Mount, show_seated
from referee.ui.widgets import Ui
from referee.words.show import short_name

_PROFILE = "table"


def offer_calibration(app: App, night: Night) -> None:
    """Fingers can be learned for the last game's players, as they are kept by name."""
    names = night.setup.names
    answers = {_("The table"): partial(_begin, app, night, ())}
    text = _("The referee learns where people sit, and how large their hands are.")
    if names and all(names):
        answers[_("Fingers too")] = partial(_begin, app, night, names)
        who = words.listed(map(short_name, names))
        text += " " + _("It can also learn the fingers of {names}.").format(names=who)
    app.push(Dialog(app, _("Calibrate"), text, {**answers, _("Cancel"): None}))


def _begin(app: App, night: Night, names: tuple[str, ...]) -> None:
    def picked(camera: str) -> None:
        night.use_camera(camera, mirrored=app.settings.mirrored)
        _begin(app, night, names)

    if night.camera is None:
        app.push(CameraPicker(app, picked))
        return
    profile = night.setup.profile
    if profile.name in {mount.profile for mount in Mount}:
        profile = replace(profile, name=free_profile_name(_PROFILE))
    calibrator = Calibrator(replace(night.setup, profile=profile, names=names), names)
    try:
        source = app.phones.open_camera(night.camera, mirrored=night.setup.mirrored)
    except RefereeError as error:
        app.toast(str(error))
        return
    session = Session(source, lambda: Referee(calibrator.setup))
    session.on_frame = lambda frame, observations: calibrator.follow(observations, frame)
    app.push(_Kept(app, session, calibrator, night))
    session.start()


class Calibrate(Scene):
    def __init__(self, app: App, session: Session, calibrator: Calibrator) -> None:
        super().__init__(app)
        self.session, self.calibrator = session, calibrator

    def show(self, ui: Ui) -> None:
        ui.title(_("Calibrate"))
        setup, rect = self.calibrator.setup, ui.rect(222, 96, 836, 470)
        players = setup.players(self.session.observations)
        if show_seated(ui, rect, self.session, players, mirrored=setup.profile.facing):
            ui.text(self._prompt(), ui.rect(30, 580, 1220, 64), 44)
            note = self._progress(len(players))
        else:
            note = self._remedy()
        ui.text(note, ui.rect(30, 646, 1220, 50), 32, SAND, font=Font.PLAIN)
        if self.calibrator.done or ui.back():
            self.app.pop(self)

    def _remedy(self) -> str:
        return _("To use another camera, start again with --camera.")

    def _prompt(self) -> str:
        if self.calibrator.folding:
            return _("Now fold every finger, as far as it will go.")
        return _("Everyone: show both open palms to the camera.")

    def _progress(self, found: int) -> str:
        due = len(self.calibrator.setup.names)
        if found < due:
            return _("Players found: {found} of {due}").format(found=found, due=due)
        return _("Hold it for a few seconds…") if found else _("Looking for hands…")


class _Kept(Calibrate):
    """It owns its session, and what it learns is used from then on."""

    def __init__(self, app: App, session: Session, calibrator: Calibrator, night: Night) -> None:
        super().__init__(app, session, calibrator)
        self._night = night

    def close(self) -> None:
        is_done = self.calibrator.done
        self.session.close()
        if not is_done:
            return
        try:
            calibrated = self.calibrator.result()
            save_profile(profile := calibrated.profile)
        except RefereeError as error:
            self.app.toast(str(error))
            return
        self._night.setup = replace(self._night.setup, profile=profile)
        self.app.remember(profile=profile.name)
        self.app.toast(_("Calibrated. The profile “{name}” is in use.").format(name=profile.name))
        for name in (name for name, digits in calibrated.alike.items() if digits):
            text = _("Some fingers of {name} looked the same open and folded. Try again.")
            self.app.toast(text.format(name=name))

    def _remedy(self) -> str:
        return ""
