"""A question or a message on a poster, above the scene that asked."""

from collections.abc import Callable, Mapping

import pygame

from referee.draw.primitives.layout import grid
from referee.draw.primitives.panels import draw_heading, draw_parchment
from referee.draw.primitives.theme import INK, RUST
from referee.draw.primitives.typeface import Font
from referee.i18n import _
from referee.ui.app import App, Scene
from referee.ui.widgets import Ui

Answers = Mapping[str, Callable[[], object] | None]

_ACROSS = 3


class Dialog(Scene):
    """Each answer closes it and calls its function. Enter gives the first; Escape gives none."""

    floats = True

    def __init__(self, app: App, title: str, text: str, answers: Answers | None = None) -> None:
        super().__init__(app)
        self.title, self.text = title, text
        self.answers = answers or {_("OK"): None}

    def show(self, ui: Ui) -> None:
        count = len(self.answers)
        across = max(_ACROSS, -(-count // 2))
        lines = -(-count // across)
        top, buttons_px = 160 - 40 * (lines - 1), 78 * lines - 12
        draw_parchment(ui.surface, ui.rect(220, top, 840, 400))
        draw_heading(ui.surface, self.title, ui.rect(250, top + 20, 780, 70), RUST)
        ui.text(self.text, ui.rect(250, top + 95, 780, 266 - buttons_px), 32, INK, font=Font.PLAIN)
        row = ui.rect(250, top + 372 - buttons_px, 780, buttons_px)
        cells = grid(row, count, min(max(2, count), across), ui.px(12))
        for cell, (label, act) in zip(cells, self.answers.items(), strict=True):
            if ui.button(label, cell, primary=cell is cells[0]):
                self.app.pop(self)
                if act:
                    act()
        if ui.key(pygame.K_ESCAPE):
            self.app.pop(self)
