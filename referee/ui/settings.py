"""The settings."""

from dataclasses import replace

import pygame

from referee.draw.primitives.layout import grid
from referee.engine.night.night import Night
from referee.errors import RefereeError
from referee.i18n import LANGUAGES, _, language
from referee.records.profiles import load_profile, profile_names
from referee.records.settings import Calling
from referee.ui.app import App, Scene
from referee.ui.calibrate import offer_calibration
from referee.ui.cameras import CameraPicker
from referee.ui.game.house_rules import HouseRules
from referee.ui.game.placement import Mount
from referee.ui.launcher import add_to_launcher, is_in_launcher, remove_from_launcher
from referee.ui.widgets import Ui

_SHIPPED = {mount.profile: mount.label for mount in (Mount.ABOVE, Mount.FACING)}


class SettingsScene(Scene):
    def __init__(self, app: App, night: Night) -> None:
        super().__init__(app)
        self.night = night
        self._profiles = profile_names()

    def show(self, ui: Ui) -> None:
        ui.title(_("Settings"))
        app, night = self.app, self.night
        cell = iter(grid(ui.rect(30, 130, 1220, 520), 12, 2, ui.px(20))).__next__
        if (code := ui.choice(_("Language"), cell(), LANGUAGES, language())) != language():
            app.remember(language=code)
        app.remember(sound=ui.toggle(_("Sound"), cell(), app.settings.sound))
        callings = {Calling.FULL: _("Full"), Calling.BRIEF: _("Brief"), Calling.OFF: _("Off")}
        app.remember(caller=ui.choice(_("Caller"), cell(), callings, app.settings.caller))
        if (listens := ui.toggle(_("Listen for shouts"), cell(), app.listens)) != app.listens:
            app.remember(microphone=True) if listens else app.stop_listening()
        full_screen = ui.toggle(_("Full screen (F11)"), cell(), app.settings.full_screen)
        app.remember(full_screen=full_screen)
        app.remember(motion=ui.toggle(_("Animations"), cell(), app.settings.motion))
        sizes = enumerate(pygame.display.get_desktop_sizes(), 1)
        displays = {number: f"{number}: {w}×{h}" for number, (w, h) in sizes}
        if (display := ui.choice(_("Display"), cell(), displays, app.display)) != app.display:
            app.remember(display=display)
        listed = is_in_launcher()
        if ui.toggle(_("Among this computer’s apps"), cell(), listed) != listed:
            set_launcher(app, wanted=not listed)
        profile = night.setup.profile.name
        names = {n: _(_SHIPPED[n]) if n in _SHIPPED else n for n in (*self._profiles, profile)}
        if (name := ui.choice(_("Table profile"), cell(), names, profile)) != profile:
            self._use_profile(name)
        if ui.button(_("Calibrate"), cell()):
            offer_calibration(app, night)
        if ui.button(_("Camera"), cell()):
            app.push(CameraPicker(app, self._use_camera))
        if ui.button(_("House rules"), cell()):
            app.push(HouseRules(app, night))
        if ui.back():
            app.pop(self)

    def _use_camera(self, camera: str) -> None:
        self.night.use_camera(camera, mirrored=self.app.settings.mirrored)

    def _use_profile(self, name: str) -> None:
        self._profiles = [*dict.fromkeys((*self._profiles, self.night.setup.profile.name))]
        try:
            self.night.setup = replace(self.night.setup, profile=load_profile(name))
        except RefereeError as error:
            self._profiles.remove(name)
            self.app.toast(str(error))
        else:
            self.app.remember(profile=name)


def set_launcher(app: App, *, wanted: bool) -> None:
    try:
        if wanted:
            add_to_launcher()
            app.toast(_("From now on, open Dexterity Jane like any other app."))
        else:
            remove_from_launcher()
    except RefereeError as error:
        app.toast(str(error))
