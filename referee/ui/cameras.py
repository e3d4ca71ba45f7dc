"""Choosing a camera by its picture, and showing a camera's picture or its fault."""

from collections.abc import Callable

import pygame
from pygame import Rect

from referee.draw.overlays.footage import Footage, draw_footage
from referee.draw.primitives.layout import columns, inset, rows
from referee.draw.primitives.panels import draw_panel
from referee.draw.primitives.picture import Viewport
from referee.draw.primitives.qr import draw_qr
from referee.draw.primitives.theme import AMBER, CREAM, NIGHT, PARCHMENT, SAND
from referee.draw.primitives.typeface import Font
from referee.engine.session import Session, State
from referee.errors import RefereeError
from referee.i18n import _
from referee.ui.address import masked, storable
from referee.ui.app import App, Scene
from referee.ui.widgets import Ui
from referee.video.sources.devices import Device, list_cameras
from referee.video.sources.faults import SourceLost
from referee.video.sources.phone import PHONE, PhoneCamera, PhoneLost, is_phone

_MOST_LISTED = 4
_LONGEST_ADDRESS = 500
_LIST_EVERY_S = 2.0


def show_fault(ui: Ui, rect: Rect, error: RefereeError) -> None:
    draw_panel(ui.surface, rect, NIGHT)
    if isinstance(error, PhoneLost):
        rect = _show_code(ui, rect, error.address)
    top, bottom = rows(inset(rect, rect.w * 0.08, rect.h * 0.2), (1, 1))
    if isinstance(error, SourceLost):
        ui.text(error.cause, top, 40, AMBER)
        ui.text(error.remedy, bottom, 32, font=Font.PLAIN)
    else:
        ui.text(str(error), top.union(bottom), 32, AMBER)


def show_picture(
    ui: Ui, rect: Rect, session: Session, *, mirrored: bool = False
) -> Viewport | None:
    """The session's picture, or else why there is none."""
    status = session.status
    if status.error:
        show_fault(ui, rect, status.error)
        return None
    view = draw_footage(ui.surface, rect, Footage(session.frame, mirrored=mirrored))
    if isinstance(session.source, PhoneCamera) and not session.source.has_sent:
        room = inset(_show_code(ui, rect, session.source.address), ui.px(10))
        ui.text(_("Scan the code with the phone."), room, 32, SAND)
        return None
    if session.frame is None:
        ui.text(_("Opening the camera…"), rect, 36, SAND)
        return None
    return view


def _show_code(ui: Ui, rect: Rect, address: str) -> Rect:
    """Returns the room that is left."""
    code, rest = columns(rect, (2, 3))
    draw_qr(ui.surface, address, inset(code, ui.px(12)))
    return rest


class CameraPicker(Scene):
    """It closes itself, and then calls `chosen` with what to open."""

    def __init__(self, app: App, chosen: Callable[[str], object], *, for_play: bool = True) -> None:
        """A camera that is chosen `for_play` is remembered."""
        super().__init__(app)
        self._is_for_play = for_play
        self._chosen = chosen
        self._devices: list[Device] = list_cameras()
        self._listed_s = 0.0
        self._preview: Session | None = None
        self._error: RefereeError | None = None
        # Nothing may listen for a phone until one is asked for.
        known = "" if is_phone(app.settings.camera) else app.settings.camera or ""
        numbers = [str(device.index) for device in self._devices]
        self._address = "" if known.isdigit() else known
        self._camera = known if self._address or known in numbers else next(iter(numbers), "")
        self._try(self._camera)

    def show(self, ui: Ui) -> None:
        ui.title(_("Choose a camera"))
        self._show_preview(ui, ui.rect(500, 104, 750, 500))
        self._show_devices(ui)
        typed = self._show_address(ui)
        mirrored = self.app.settings.mirrored
        label = _("Writing reads backwards in this picture")
        if ui.toggle(label, ui.rect(30, 632, 700, 60), mirrored) != mirrored:
            self.app.remember(mirrored=not mirrored)
            self._try(self._camera)
        works = self._preview is not None and self._preview.status.state is State.RUNNING
        if ui.button(
            _("Use this camera"), ui.rect(890, 628, 360, 68), primary=not typed, enabled=works
        ) or (works and is_phone(self._camera)):
            self._choose()
        elif ui.back():
            self.app.pop(self)

    def close(self) -> None:
        if self._preview:
            self._preview.close()
        self._preview = None

    @property
    def _is_opening(self) -> bool:
        return self._preview is not None and self._preview.status.state is State.OPENING

    def _try(self, camera: str) -> None:
        self.close()
        self._camera, self._error = camera, None
        try:
            if camera:
                mirrored = self.app.settings.mirrored and not is_phone(camera)
                source = self.app.phones.open_camera(camera, mirrored=mirrored)
                self._preview = Session(source).start()
        except RefereeError as error:
            self._error = RefereeError(str(error).replace(camera, masked(camera)))

    def _choose(self) -> None:
        if self._is_for_play and self._preview and not self._preview.is_file:
            self.app.remember(camera=storable(self._camera))
            if is_phone(self._camera):
                self.app.remember(mirrored=False)  # a page sends what the lens sees
        self.app.pop(self)
        self._chosen(self._camera)

    def _show_preview(self, ui: Ui, rect: Rect) -> None:
        if self._preview:
            show_picture(ui, rect, self._preview)
        else:
            none = _("No camera was found. Plug one in, or use a phone as the camera.")
            show_fault(ui, rect, self._error or RefereeError(none))

    def _show_devices(self, ui: Ui) -> None:
        if ui.now_s - self._listed_s > _LIST_EVERY_S:
            self._devices, self._listed_s = list_cameras(), ui.now_s
            if self._devices and not self._camera:
                self._try(str(self._devices[0].index))
        phone, *cells = rows(ui.rect(30, 104, 446, 300), [1] * (_MOST_LISTED + 1), ui.px(8))
        if ui.button(
            _("Use my phone"), phone, colour=PARCHMENT if is_phone(self._camera) else None
        ):
            self._try(PHONE)
        for device, cell in zip(self._devices, cells, strict=False):
            colour = PARCHMENT if self._camera == str(device.index) else None
            if ui.button(device.name, cell, colour=colour) and not (colour and self._is_opening):
                self._try(str(device.index))

    def _show_address(self, ui: Ui) -> bool:
        """Returns whether an address has been typed that was not tried yet."""
        top = 166 + 62 * min(len(self._devices), _MOST_LISTED)
        advice = _("For a network camera or a camera app, type the address that it shows.")
        ui.text(advice, ui.rect(30, top, 446, 68), 24, CREAM, font=Font.PLAIN, align="left")
        self._address = ui.field(
            "http://192.168.1.20:8080/video",
            ui.rect(30, top + 74, 446, 52),
            self._address,
            _LONGEST_ADDRESS,
            masked(self._address),
        )
        address = self._address.strip()
        typed = bool(address) and address != self._camera
        key = pygame.K_RETURN if typed else None
        if ui.button(_("Connect"), ui.rect(30, top + 136, 446, 56), key, enabled=bool(address)):
            self._try(address)
        elif ui.input.dropped:
            self._address = str(ui.input.dropped)
            self._try(self._address)
        return typed
