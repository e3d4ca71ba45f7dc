"""At the roll call: whether the referee may listen, and teaching it each player's shout."""

import math

from pygame import Rect

from referee import words
from referee.draw.primitives.characters import draw_character
from referee.draw.primitives.icons import Icon, draw_token
from referee.draw.primitives.layout import columns, inset, rows
from referee.draw.primitives.theme import AMBER, CREAM, GOLD, GREEN, GREY, SAND
from referee.draw.primitives.typeface import Font
from referee.engine.listener import TAKES
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.engine.night.view import NightView, SeatView
from referee.game.rules import MOST_SEATS
from referee.i18n import _
from referee.ui.app import App, Scene
from referee.ui.dialog import Dialog
from referee.ui.widgets import Ui
from referee.words.show import short_name

_SHOWN_S = 3.0
_RANGE_DB = 50


def offer_shouts(app: App, host: Host) -> None:
    """The microphone is opened only after a yes, which at a kiosk is the staff's."""

    def listen() -> None:
        app.remember(microphone=True)
        app.push(ShoutsScene(app, host))

    if app.listens or host.session.is_file:
        app.push(ShoutsScene(app, host))
        return
    text = _(
        "With the microphone, the referee hears the shots that it can’t see. It keeps no sound, "
        "unless you record the game."
    )
    answers = {_("Yes, listen"): lambda: app.guard(listen), _("No"): None}
    app.push(Dialog(app, _("May the referee listen?"), text, answers))


class ShoutsScene(Scene):
    def __init__(self, app: App, host: Host) -> None:
        super().__init__(app)
        self._host = host

    def show(self, ui: Ui) -> None:
        app, view = self.app, self._host.view
        ui.title(_("Teach your shout"))
        ui.text(self._prompt(view), ui.rect(30, 92, 1220, 76), 30, font=Font.PLAIN)
        lines = rows(ui.rect(130, 176, 1020, 384), [1] * MOST_SEATS, ui.px(6))
        for seat, line in zip(view.seats, lines, strict=False):
            self._show_seat(ui, line, seat)
        self._show_sound(ui, view)
        if app.listens and ui.button(_("Stop listening"), ui.rect(30, 640, 300, 62)):
            app.pop(self)
            app.guard(app.stop_listening)
        elif ui.button(_("Done"), ui.rect(950, 638, 300, 66), primary=True) or ui.back():
            app.pop(self)

    def close(self) -> None:
        self._host.do(do.TeachShout(None))

    def _prompt(self, view: NightView) -> str:
        for seat in (seat for seat in view.seats if seat.takes is not None):
            text = _("{name}, shout three times as you will in the game, with a pause after each.")
            return text.format(name=short_name(seat.player.name))
        if not view.seats:
            return _("Everyone: show both open palms to the camera.")
        return _("Any short word will do. A shout that is not taught only makes the referee ask.")

    def _show_seat(self, ui: Ui, line: Rect, seat: SeatView) -> None:
        host, number = self._host, seat.player.seat
        face, name, marks, teach, forget = columns(line, (60, 330, 190, 230, 190), ui.px(10))
        draw_character(ui.surface, seat.player.look, face)
        ui.text(short_name(seat.player.name), name, 32, align="left")
        takes = TAKES * seat.has_voice if seat.takes is None else seat.takes
        for index, cell in enumerate(columns(marks, [1] * TAKES)):
            look = (Icon.TICK, GREEN) if index < takes else (None, GREY)
            draw_token(ui.surface, look[0], inset(cell, ui.px(8)), look[1])
        if seat.takes is not None:
            if ui.button(_("Cancel"), teach, colour=GOLD):
                host.do(do.TeachShout(None))
        elif ui.button(_("Teach"), teach, enabled=host.session.listener.is_hearing):
            host.do(do.TeachShout(number))
        if ui.button(_("Forget"), forget, enabled=seat.has_voice):
            self.app.guard(lambda: host.do(do.ForgetShout(number)))

    def _show_sound(self, ui: Ui, view: NightView) -> None:
        """How loud it is, and the last shout, so that people can try theirs."""
        listener, line = self._host.session.listener, ui.rect(30, 566, 1220, 66)
        if not listener.is_hearing:
            text = _("No sound comes in. Check the microphone, and that it is allowed.")
            ui.text(text, line, 30, AMBER)
            return
        loudness = 1 + 20 * math.log10(max(listener.level, 1e-6)) / _RANGE_DB
        ui.progress(ui.rect(420, 656, 440, 30), loudness)
        text, colour = _("Shout to try it."), SAND
        for shout in listener.heard.shouts[-1:] if listener.heard else ():
            if view.now_s - shout.time_s < _SHOWN_S:
                name = short_name(shout.player or "") or _("someone")
                if shout.player and not shout.is_sure:
                    name = _("perhaps {name}").format(name=name)
                text, colour = words.labelled(_("Heard"), name), CREAM
        ui.text(text, line, 32, colour)
