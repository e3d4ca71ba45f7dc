"""Asking people for the order of locks, and letting them change any place."""

import pygame
from pygame import Rect

from referee.draw.overlays.exhibits import draw_exhibit, exhibits, spans
from referee.draw.overlays.footage import Footage
from referee.draw.primitives.layout import columns, grid, inset, rows
from referee.draw.primitives.panels import draw_badge, draw_panel
from referee.draw.primitives.theme import GOLD, LEATHER, NIGHT, SAND, seat_colour
from referee.draw.primitives.typeface import Font
from referee.game.answers import put_in_order
from referee.game.asks import About, Ask
from referee.game.corrections import Correction
from referee.game.scoring import GameResult, RoundResult
from referee.i18n import _
from referee.ui.widgets import Ui


class OrderPicker:
    """People press the names in the order of their locks. The last goes without saying."""

    def __init__(self) -> None:
        self._picked: list[int] = []
        self._tied = 1
        """How many of the first to be picked share their place."""

    def show(
        self, ui: Ui, _ask: Ask, result: GameResult, played: RoundResult, footage: Footage
    ) -> list[Correction]:
        asked = played.asked(About.ORDER)
        seats = [outcome.seat for outcome in asked]
        _show_seats(ui, ui.rect(30, 144, 1220, 378), result, played, footage)
        ui.text(self._prompt(), ui.rect(30, 524, 1220, 38), 28, SAND)
        may_tie = any(outcome.place == 1 for outcome in asked)
        cells = columns(ui.rect(30, 564, 1220, 76), [1] * (len(seats) + may_tie), ui.px(12))
        for seat, cell in zip(seats, cells, strict=False):
            name, taken = result.player(seat).name, seat in self._picked
            if ui.button(
                name,
                cell,
                pygame.K_0 + seat,
                colour=NIGHT if taken else seat_colour(result.player(seat).look),
                is_name=True,
            ):
                self._picked = (
                    self._picked[: self._picked.index(seat)] if taken else [*self._picked, seat]
                )
        if may_tie and ui.button(_("Tie"), cells[-1], pygame.K_t, enabled=not self._picked):
            self._tied += 1
        left = [seat for seat in seats if seat not in self._picked]
        if len(left) > 1 and self._tied < len(seats):
            return []
        return put_in_order(played, self._picked + left, self._tied)

    def _prompt(self) -> str:
        if len(self._picked) >= self._tied:
            return _("Who was next? Press a name again to take it back.")
        if self._tied == 1:
            return _("Who was first?")
        return _("Which {count} tied for first?").format(count=self._tied)


def _show_seats(
    ui: Ui, rect: Rect, result: GameResult, played: RoundResult, footage: Footage
) -> None:
    """Each seat's pictures side by side, over the time line that they share."""
    asked, bars = played.asked(About.ORDER), spans(result, played)
    shown = {o.seat: exhibits(Ask(About.ORDER, o.seat), result, played) for o in asked}
    chart_px = ui.px(12 + min(24 * len(bars), 78))
    pictures, chart = rows(rect, (rect.h - chart_px, chart_px), ui.px(6))
    widths = [max(1, len(own)) for own in shown.values()]
    for (seat, own), cell in zip(shown.items(), columns(pictures, widths, ui.px(10)), strict=True):
        draw_panel(ui.surface, cell, LEATHER, seat_colour(result.player(seat).look))
        name, body = rows(inset(cell, ui.px(6)), (1, 6.5), ui.px(4))
        draw_badge(
            ui.surface,
            result.player(seat).name,
            name,
            seat_colour(result.player(seat).look),
            is_name=True,
        )
        for exhibit, place in zip(own, grid(body, len(own), len(own) or 1, ui.px(6)), strict=True):
            draw_exhibit(ui.surface, place, exhibit, footage)
    draw_panel(ui.surface, chart, NIGHT)
    earlier, lanes, later = columns(inset(chart, ui.px(10), ui.px(6)), (1, 8, 1), ui.px(10))
    ui.text(_("Earlier"), earlier, 24, GOLD, font=Font.PLAIN)
    ui.text(_("Later"), later, 24, GOLD, font=Font.PLAIN)
    for (seat, (start, end)), lane in zip(
        bars.items(), rows(lanes, [1] * len(bars), ui.px(3)), strict=True
    ):
        ui.surface.fill(LEATHER, inset(lane, 0, lane.h * 0.4))
        room = lane.w - lane.h
        bar = Rect(lane.x + room * start, lane.y, lane.h + room * (end - start), lane.h)
        pygame.draw.rect(
            ui.surface, seat_colour(result.player(seat).look), bar, border_radius=lane.h // 2
        )
