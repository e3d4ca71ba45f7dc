"""Teach my cards: people lay cards under the camera, and name those that are new."""

from collections.abc import Sequence

import pygame

from referee import words
from referee.draw.primitives.picture import Viewport
from referee.draw.primitives.text import write
from referee.draw.primitives.theme import AMBER, CREAM, GREEN, NIGHT
from referee.engine.learner import Learner
from referee.engine.night.night import Night
from referee.engine.session import Session
from referee.errors import RefereeError
from referee.i18n import _, ngettext
from referee.ui.app import App, Scene
from referee.ui.cameras import CameraPicker, show_picture
from referee.ui.cards.naming import NamingScene, Unknown
from referee.ui.jobs import Job
from referee.ui.widgets import Ui
from referee.vision.cards.boxed import BoxedCard, cards_in_photo
from referee.vision.cards.face import CardFace
from referee.vision.cards.taught import TaughtDeck

_EVERY_S = 0.5


def teach_cards(app: App, night: Night, learner: Learner) -> None:
    """By way of the camera picker, if there is no camera yet."""

    def picked(camera: str) -> None:
        night.use_camera(camera, mirrored=app.settings.mirrored)
        teach_cards(app, night, learner)

    try:
        if night.camera is not None:
            source = app.phones.open_camera(night.camera, mirrored=night.setup.mirrored)
            app.push(TeachCards(app, Session(source).start(), learner))
            return
    except RefereeError as error:
        app.toast(str(error))
    app.push(CameraPicker(app, picked))


class TeachCards(Scene):
    """It owns the session."""

    def __init__(self, app: App, session: Session, learner: Learner) -> None:
        super().__init__(app)
        self._session, self._learner = session, learner
        self._job: Job | None = None
        self._found: tuple[TaughtDeck | None, list[BoxedCard]] = None, []
        self._searched_s = 0.0

    def show(self, ui: Ui) -> None:
        self._search(ui.now_s)
        ui.title(_("Teach my cards"))
        deck, cards = self._found
        cards = cards if deck is self._learner.deck else []
        if view := show_picture(ui, ui.rect(30, 96, 1220, 540), self._session):
            self._outline(ui, view, cards)
        new = [card.face for card in cards if card.naming.kind is None]
        hint = _("Lay some cards face up and a little apart. Those in green are known.")
        ui.text(hint, ui.rect(30, 648, 880, 64), 28, align="left")
        label = ngettext("Name {count} card", "Name {count} cards", len(new)).format(count=len(new))
        label = label if new else _("No new card")
        if ui.button(label, ui.rect(930, 650, 320, 58), primary=True, enabled=bool(new)):
            self.app.push(NamingScene(self.app, self._learner, _Unnamed(self._learner, new)))
        elif ui.back():
            self.app.pop(self)

    def close(self) -> None:
        if self._job:
            self._job.close()
        self._session.close()

    def _search(self, now_s: float) -> None:
        frame, deck = self._session.frame, self._learner.deck
        if self._job and (self._job.running or self._job.error):
            self._searched_s = now_s
        elif frame and (not self._job or now_s > self._searched_s + _EVERY_S):

            def work(_report: object) -> None:
                self._found = deck, cards_in_photo(frame, deck)

            self._job = Job(work)

    def _outline(self, ui: Ui, view: Viewport, cards: Sequence[BoxedCard]) -> None:
        assert self._session.frame
        for card in cards:
            kind, places = card.naming.kind, card.outline.corners / self._session.frame.size
            corners = [view.to_screen((x, y)) for x, y in places.tolist()]
            colour = AMBER if kind is None else GREEN
            bounds = pygame.draw.polygon(ui.surface, colour, corners, max(1, ui.px(3)))
            name = "?" if kind is None else words.kind_name(kind)
            write(ui.surface, name, bounds, ui.px(18), CREAM, outline=NIGHT)


class _Unnamed:
    """Which of some faces are still unknown. One answer can name several copies."""

    def __init__(self, learner: Learner, faces: Sequence[CardFace]) -> None:
        self._learner = learner
        self._deck: TaughtDeck | None = None
        self._left: Unknown = [(face, ()) for face in faces]

    def __call__(self) -> Unknown:
        if self._deck is not self._learner.deck:
            self._deck = self._learner.deck
            namings = ((face, self._learner.naming(face)) for face, _likeliest in self._left)
            self._left = [(face, n.likeliest) for face, n in namings if n.kind is None]
        return self._left
