"""The window of `referee calibrate`: it says what to show, step by step."""

import pygame

from referee.draw.skeleton import draw_skeleton
from referee.draw.tags import draw_tags
from referee.draw.theme import seat_colour
from referee.engine.calibrate import Calibrator
from referee.engine.session import Session
from referee.i18n import _
from referee.ui.app import App, Scene
from referee.ui.cameras import show_picture
from referee.ui.game.placement import show_advice
from referee.ui.widgets import Ui


class Calibrate(Scene):
    def __init__(self, app: App, session: Session, calibrator: Calibrator) -> None:
        super().__init__(app)
        self.session, self.calibrator = session, calibrator

    def show(self, ui: Ui) -> None:
        calibrator, rect = self.calibrator, ui.rect(190, 96, 900, 470)
        ui.title(_("Calibrate"))
        setup, observations = calibrator.setup, self.session.observations
        if view := show_picture(ui, rect, self.session, mirrored=setup.profile.facing):
            for seat in observations.seats:
                for hand in filter(None, seat.hands):
                    points = [view.to_screen(point) for point in hand.points]
                    draw_skeleton(ui.surface, points, colour=seat_colour(seat.number))
            draw_tags(ui.surface, view, setup.players(observations))
            show_advice(ui, rect, self.session)
        prompt = (
            _("Now fold every finger, as far as it will go.")
            if calibrator.folding
            else _("Everyone: show both open palms to the camera.")
        )
        ui.text(prompt, ui.rect(30, 580, 1220, 100), 44)
        if calibrator.done or ui.back() or ui.key(pygame.K_q):
            self.app.pop(self)
