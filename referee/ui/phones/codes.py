"""The codes to scan, and what to do when a phone does not get through."""

import enum
import sys

from pygame import Rect

from referee.draw.primitives.layout import inset
from referee.draw.primitives.panels import draw_parchment
from referee.draw.primitives.qr import draw_qr
from referee.draw.primitives.theme import GOLD, INK, SAND
from referee.draw.primitives.typeface import Font
from referee.errors import RefereeError
from referee.i18n import N_, _
from referee.ui.app import App, Scene
from referee.ui.widgets import Ui
from referee.video.sources.phone import PhoneCamera
from referee.web.roles import Role

_FIREWALL = {
    "win32": N_("If Windows asks, let Python through its firewall, on public networks too."),
    "darwin": N_("If the Mac asks, let Python accept incoming connections."),
    "linux": N_("In the firewall, open the port that is in the address below."),
}


class Help(enum.Enum):
    """A tab's name, and its text."""

    ANDROID = (
        "Android",
        N_(
            "The phone warns that the connection is not private, as this laptop signs its own "
            "certificate. Press “Advanced”, and then “Proceed”."
        ),
    )
    IPHONE = (
        "iPhone",
        N_(
            "The phone warns that the connection is not private, as this laptop signs its own "
            "certificate. Press “Show Details”, “visit this website”, and then “Visit Website”."
        ),
    )
    NO_PAGE = (
        N_("No page?"),
        N_(
            "A guest network often keeps devices apart: put this laptop on the phone’s hotspot, "
            "and press “Another network”. Switch off any VPN."
        ),
    )


class CodeScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._help = Help.ANDROID

    def show_help(self, ui: Ui, left: int, task: str) -> None:
        """From `left` to the right edge."""
        width = 1250 - left
        ui.text(task, ui.rect(left, 96, width, 116), 30, align="left")
        names = {kind: _(kind.value[0]) for kind in Help}
        self._help = ui.tabs(ui.rect(left, 218, width, 56), names, self._help)
        text = _(self._help.value[1])
        if self._help is Help.NO_PAGE:
            text += "\n" + _(_FIREWALL.get(sys.platform, _FIREWALL["linux"]))
        draw_parchment(ui.surface, room := ui.rect(left, 284, width, 268))
        ui.text(text, inset(room, ui.px(24), ui.px(12)), 28, INK, font=Font.PLAIN, align="left")
        if ui.button(_("Another network"), ui.rect(30, 644, 280, 60)):
            try:
                self.app.phones.change_network()
            except RefereeError as error:
                self.app.toast(str(error))


class CameraCode(CodeScene):
    """It closes with the phone's first picture."""

    def __init__(self, app: App, camera: PhoneCamera) -> None:
        super().__init__(app)
        self._camera = camera

    def show(self, ui: Ui) -> None:
        ui.title(_("Use my phone"))
        draw_qr(ui.surface, self._camera.address, ui.rect(30, 100, 452, 452))
        task = _("Put the phone on this laptop’s Wi-Fi, scan the code, and press “Be the camera”.")
        self.show_help(ui, 510, task)
        _show_address(ui, self._camera.address, ui.rect(30, 570, 1220, 50))
        if ui.back() or self._camera.has_sent:
            self.app.pop(self)


class RemoteCodes(CodeScene):
    def show(self, ui: Ui) -> None:
        app, phones = self.app, self.app.phones
        ui.title(_("Remote and scoreboard"))
        names = {Role.REMOTE: _("Remote"), Role.SCOREBOARD: _("Scoreboard")}
        notes = _("Answers questions, and runs the game"), _("Only watches, as on a TV")
        for index, ((role, name), note) in enumerate(zip(names.items(), notes, strict=True)):
            left, address = 30 + 370 * index, phones.address(role)
            ui.text(name, ui.rect(left, 96, 290, 50), 38, GOLD, font=Font.TITLE)
            draw_qr(ui.surface, address, ui.rect(left, 148, 290, 290))
            ui.text(note, ui.rect(left, 442, 290, 68), 24, font=Font.PLAIN)
            count = _("Connected: {count}").format(count=phones.site.pages[role])
            ui.text(count, ui.rect(left, 512, 290, 38), 24, SAND)
            _show_address(ui, f"{name}  {address}", ui.rect(30, 560 + 38 * index, 1220, 38))
        self.show_help(ui, 716, _("Put the phone on this laptop’s Wi-Fi, and scan a code."))
        if ui.button(_("Switch off"), ui.rect(326, 644, 240, 60)):
            app.guard(self._switch_off)
        elif ui.button(_("Done"), ui.rect(950, 642, 300, 64), primary=True) or ui.back():
            app.pop(self)

    def _switch_off(self) -> None:
        self.app.pop(self)
        self.app.phones.close_remote()


def offer_remote(app: App, *, pauses: bool = False) -> None:
    """At a kiosk, only the staff can start it."""

    def show() -> None:
        try:
            app.phones.open_remote()
        except RefereeError as error:
            app.toast(str(error))
        else:
            app.push(codes := RemoteCodes(app))
            codes.pauses = pauses

    show() if app.phones.has_remote else app.guard(show)


def _show_address(ui: Ui, text: str, rect: Rect) -> None:
    ui.text(text, rect, 26, SAND, font=Font.PLAIN)
