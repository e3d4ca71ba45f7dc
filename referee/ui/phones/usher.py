"""Whatever the window shows: the code for a camera that waits, and a second phone's request."""

from functools import partial

from referee.i18n import _
from referee.ui.app import App
from referee.ui.dialog import Dialog
from referee.ui.phones.codes import CameraCode
from referee.video.sources.phone import PhoneCamera
from referee.web.claims import Claimant


class SecondPhone(Dialog):
    """Any other way of closing it is a no."""

    def __init__(self, app: App, claimant: Claimant) -> None:
        self.claimant, self._claims = claimant, app.phones.site.claims
        allow = partial(self._claims.answer, claimant, is_allowed=True)
        text = _("Another phone asks to be the camera. In a game, put it where the first one is.")
        answers = {_("Keep the first"): None, _("Use the other"): partial(app.guard, allow)}
        super().__init__(app, _("A second phone"), text, answers)

    def close(self) -> None:
        if self._claims.asking == self.claimant:
            self._claims.answer(self.claimant, is_allowed=False)


class Usher:
    def __init__(self, app: App) -> None:
        self._app = app
        self._invited: PhoneCamera | None = None
        self._was_low = False

    def follow(self) -> None:
        app, site = self._app, self._app.phones.site
        camera, asking = site.feed.camera, site.claims.asking
        if camera and camera is not self._invited and not (camera.has_sent or site.claims.is_held):
            self._invited = camera
            app.push(CameraCode(app, camera))
        asked = [scene for scene in app.scenes if isinstance(scene, SecondPhone)]
        if asking and not asked:
            app.push(SecondPhone(app, asking))
        elif asked and asked[0].claimant != asking:
            app.pop(asked[0])
        if site.is_battery_low and not self._was_low:
            app.toast(_("The phone’s battery is low. Plug it in."))
        self._was_low = site.is_battery_low
