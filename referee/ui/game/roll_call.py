"""Roll call: everyone shows open palms, and gets a seat, a character and a name."""

from collections.abc import Callable

import pygame
from pygame import Rect

from referee import words
from referee.club.regulars import suggested
from referee.draw.primitives.characters import draw_character
from referee.draw.primitives.icons import Icon, draw_token
from referee.draw.primitives.layout import columns, inset, rows
from referee.draw.primitives.panels import draw_panel
from referee.draw.primitives.text import first_fitting
from referee.draw.primitives.theme import AMBER, GREEN, GREY, LEATHER, PARCHMENT, SAND
from referee.draw.primitives.typeface import Font
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.engine.night.view import NightView, SeatView
from referee.game.names import LONGEST_NAME, name_key
from referee.game.rules import MOST_SEATS
from referee.i18n import _
from referee.ui.app import App
from referee.ui.club.picking import pick_regular
from referee.ui.dialog import Dialog
from referee.ui.game.attract import show_attract
from referee.ui.game.fists import show_fists
from referee.ui.game.house_rules import HouseRules, rules_text
from referee.ui.game.placement import show_seated
from referee.ui.game.shouts import offer_shouts
from referee.ui.game.tutorial import Tutorial
from referee.ui.phones.codes import offer_remote
from referee.ui.widgets import Focus, Ui
from referee.words.show import called, short_name

_HEAD_STARTS_S = (0.0, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0)


class RollCallScreen:
    def __init__(
        self, app: App, host: Host, focus: Focus, see_to_camera: Callable[[], object]
    ) -> None:
        self.app, self.host, self._focus, self._see_to_camera = app, host, focus, see_to_camera
        self._fields: dict[int, Rect] = {}
        """Where each key's name was last shown."""
        self._typing: int | None = None

    def show(self, ui: Ui, view: NightView, leave: Callable[[], object]) -> None:
        host, facing = self.host, self.host.night.setup.profile.facing
        if self.app.is_kiosk and not (view.seats or view.awaited):
            if show_attract(ui, host.session, mirrored=facing, moves=self.app.settings.motion):
                leave()
            return
        ui.title(_("Roll call"))
        players = [seat.player for seat in view.seats]
        show_seated(ui, ui.rect(30, 96, 660, 410), host.session, players, mirrored=facing)
        self._show_seats(ui, ui.rect(706, 96, 544, 410), view)
        if not self._suggest(ui, ui.rect(30, 514, 1220, 110), view):
            self._show_prompt(ui, ui.rect(30, 514, 1220, 48), view)
            rules = rules_text(view.rules, view.plan)
            ui.text(rules, ui.rect(30, 564, 1220, 64), 25, SAND, font=Font.PLAIN)
        self._show_buttons(ui, view)
        if ui.back():
            leave()

    def _suggest(self, ui: Ui, rect: Rect, view: NightView) -> bool:
        """While a name is being typed, known players can be picked. Returns whether any show."""
        typing = [seat for seat in view.seats if seat.key == self._typing]
        if not typing or view.awaited:
            return False
        known = suggested(view.regulars, typing[0].typed, (seat.typed for seat in view.seats))
        if name := pick_regular(ui, rect, known, across=5, lines=2):
            self.host.do(do.Name(typing[0].player.seat, name))
        return bool(known)

    def _show_prompt(self, ui: Ui, rect: Rect, view: NightView) -> None:
        present = {name_key(seat.player.name) for seat in view.seats}
        missing = [short_name(name) for name in view.awaited if name_key(name) not in present]
        if view.has_ended:
            ui.text(_("The video has ended. Choose a camera, or another video."), rect, 34)
        elif not view.seats:
            ui.text(_("Everyone: show both open palms to the camera."), rect, 34)
        elif view.is_match and missing and not (view.fists or self.host.resumed):
            text = _("Still missing: {names}. Whoever does not play is out.")
            texts = text.format(names=words.listed(missing)), text.format(names=len(missing))
            ui.text(first_fitting(texts, rect, ui.px(24)), rect, 34, AMBER)
        elif view.is_match and not (view.fists or self.host.resumed):
            text = _("Sit by your own name, or press “Not me”. Two fists start the game.")
            ui.text(text, rect, 34)
        elif view.fists or not view.awaited:
            show_fists(ui, rect, _("All here? Everyone: two fists to start"), view)
        elif missing:
            ui.text(
                _("Check the names. Whoever is missing sits out, and keeps their points."), rect, 34
            )
        else:
            ui.text(_("Welcome back! Check that everyone sits by their own name."), rect, 34)

    def _show_seats(self, ui: Ui, rect: Rect, view: NightView) -> None:
        header, *lines = rows(rect, [0.6] + [1] * MOST_SEATS, ui.px(6))
        _token, name, head_start, *_marks = _seat_columns(ui, header)
        ui.text(_("Name"), name, 24, SAND, font=Font.PLAIN)
        ui.text("" if view.awaited else _("Head start"), head_start, 24, SAND, font=Font.PLAIN)
        shown = list(zip(view.seats, lines, strict=False))
        self._keep_focus({seat.key: _seat_columns(ui, line)[1] for seat, line in shown})
        for seat, line in shown:
            self._show_seat(ui, line, seat, view)
        for line in lines[len(shown) :]:
            draw_panel(ui.surface, line, LEATHER, alpha=110)

    def _show_seat(self, ui: Ui, line: Rect, seat: SeatView, view: NightView) -> None:
        number, was_s = seat.player.seat, seat.player.head_start_s
        token, field, stepper, state, remove = _seat_columns(ui, line)
        draw_character(ui.surface, seat.player.look, token)
        if ui.hotspot(_("Character"), token):
            self.host.do(do.Dress(number))
        name = ui.field(words.seat_name(number), field, seat.typed, LONGEST_NAME)
        if name != seat.typed:
            self.host.do(do.Name(number, name))
        options = {start_s: _start_text(start_s) for start_s in sorted({*_HEAD_STARTS_S, was_s})}
        if view.awaited:
            if ui.button(_("Not me"), stepper):
                self._take_next_name(seat, view)
        elif (head_start_s := ui.stepper(_("Head start"), stepper, options, was_s)) != was_s:
            self.host.do(do.Name(number, name, head_start_s))
        look = (Icon.TICK, GREEN) if seat.in_view else (Icon.QUESTION, GREY)
        draw_token(ui.surface, look[0], inset(state, ui.px(4)), look[1])
        if ui.button(_("Not a player"), inset(remove, 0, ui.px(8)), icon=Icon.CROSS):
            self.host.do(do.Dismiss(number))

    def _take_next_name(self, seat: SeatView, view: NightView) -> None:
        """Of the resumed game's, and after them none. Whoever had it gets this seat's."""
        names = [*view.awaited, ""]
        name = names[(names.index(seat.typed) + 1) % len(names) if seat.typed in names else 0]
        for other in view.seats:
            if name and other.typed == name:
                self.host.do(do.Name(other.player.seat, seat.typed))
        self.host.do(do.Name(seat.player.seat, name))

    def _keep_focus(self, fields: dict[int, Rect]) -> None:
        """A name that is being typed goes on being typed when its seat gets another number."""
        typing = [key for key, field in self._fields.items() if field.center == self._focus.at]
        self._typing = next(iter(typing), None)
        if typing:
            self._focus.at = fields[typing[0]].center if typing[0] in fields else None
            self.host.do(do.Hold())
        self._fields = fields

    def _show_buttons(self, ui: Ui, view: NightView) -> None:
        app, host = self.app, self.host
        row = columns(ui.rect(30, 636, 1010, 63), [1] * 6, ui.px(8))
        camera, remote, shouts, rules, again, tutorial = row
        if ui.button(_("Camera"), camera):
            self._see_to_camera()
        if ui.button(_("Remote"), remote, colour=PARCHMENT if app.phones.has_remote else None):
            offer_remote(app)
        if ui.button(_("Shouts"), shouts, colour=PARCHMENT if app.listens else None):
            offer_shouts(app, host)
        if ui.button(_("House rules"), rules, enabled=not view.awaited):
            app.push(HouseRules(app, host.night))
        if ui.button(_("Count again"), again):
            host.do(do.CountAgain())
        if ui.button(_("How to play"), tutorial, enabled=view.can_start):
            self._teach()
        if ui.toggle(_("Record"), ui.rect(1030, 22, 220, 56), view.is_recorded) != view.is_recorded:
            app.guard(lambda: host.do(do.Record(not view.is_recorded)))
        if view.fair_starts_s and ui.button(_("Even it out"), ui.rect(176, 24, 220, 52)):
            self._offer_head_starts(view)
        start = ui.rect(1052, 633, 198, 68)
        if ui.button(_("Start"), start, pygame.K_SPACE, primary=True, enabled=view.can_start):
            self._offer_tutorial(view)

    def _offer_head_starts(self, view: NightView) -> None:
        starts = (
            f"{called(view.seats[seat - 1].player).name}\N{NO-BREAK SPACE}{_start_text(start_s)}"
            for seat, start_s in view.fair_starts_s.items()
            if start_s
        )
        text = _(
            "By your earlier games, these head starts give everyone the same chance: {starts}."
        )
        answers = {_("Use them"): lambda: self.host.do(do.EvenOut()), _("Cancel"): None}
        text = text.format(starts=words.listed(starts))
        self.app.push(Dialog(self.app, _("A fair game"), text, answers))

    def _start(self) -> None:
        self.host.do(do.Start())

    def _offer_tutorial(self, view: NightView) -> None:
        if self.app.settings.tutorial_offered or view.awaited:
            self._start()
            return
        self.host.do(do.CloseRollCall())
        self.app.remember(tutorial_offered=True)
        answers = {_("Show us"): self._teach, _("We know how"): self._start}
        text = _("Learn the game in one minute, and try a lock each.")
        self.app.push(Dialog(self.app, _("New in town?"), text, answers))

    def _teach(self) -> None:
        app, host = self.app, self.host
        host.do(do.CloseRollCall())
        app.remember(tutorial_offered=True)
        players = tuple(seat.player for seat in host.view.seats)
        app.push(Tutorial(app, host.night.setup, host.session, players, self._start))


def _start_text(start_s: float) -> str:
    return words.seconds(start_s, 1 if start_s % 1 else 0) if start_s else "–"


def _seat_columns(ui: Ui, line: Rect) -> list[Rect]:
    return columns(line, (54, 246, 144, 44, 38), ui.px(8))
