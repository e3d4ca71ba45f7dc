"""Changing one player's verdict, place or victim."""

import pygame
from pygame import Rect

from referee.draw import words
from referee.draw.layout import columns
from referee.draw.panels import draw_heading, draw_parchment
from referee.draw.theme import FADED, GOLD, RUST, seat_colour
from referee.engine.flow.table import TableFlow
from referee.game.corrections import Correction
from referee.game.events import Corrected
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.verdict import Verdict
from referee.i18n import _
from referee.ui.app import App, Scene
from referee.ui.sound import Cue
from referee.ui.widgets import Ui

_VERDICTS = (Verdict.RIGHT, Verdict.WRONG, Verdict.FLAT, Verdict.NONE)


def shot_at(number: int, outcome: Outcome, victim: int | None) -> Correction:
    """Another victim leaves a shot as it was. Else every hand that could has shot."""
    redirected = outcome.bangs and victim != outcome.aim
    return Correction(number, outcome.seat, shot=None if redirected else True, aim=victim)


def victim_buttons(
    ui: Ui, rect: Rect, result: GameResult, number: int, outcome: Outcome, no_shot: str
) -> Correction | None:
    """A button for each player who can be shot, which their seat's number presses too."""
    others = [player for player in result.players if player.seat != outcome.seat]
    *cells, last = columns(rect, [1] * max(1, len(others)) + [0.8], ui.px(8))
    answer = None
    for victim, cell in zip(others, cells, strict=False):
        if ui.button(victim.name, cell, pygame.K_0 + victim.seat, colour=seat_colour(victim.seat)):
            answer = shot_at(number, outcome, victim.seat)
    if not others and ui.button(_("Bang!"), cells[0], pygame.K_y):
        answer = shot_at(number, outcome, None)
    if ui.button(no_shot, last, pygame.K_n):
        answer = Correction(number, outcome.seat, shot=False)
    return answer


class Amend(Scene):
    """One click makes one change, and closes it."""

    floats = True

    def __init__(self, app: App, flow: TableFlow, number: int, seat: int) -> None:
        super().__init__(app)
        self.flow, self.number, self.seat = flow, number, seat

    def show(self, ui: Ui) -> None:
        self.flow.linger()
        result = self.flow.game.result
        shown = next(played for played in result.rounds if played.round.number == self.number)
        outcome = next(outcome for outcome in shown.outcomes if outcome.seat == self.seat)
        races = outcome.place is not None and sum(o.place is not None for o in shown.outcomes) > 1
        height = 300 + 120 * (races + bool(outcome.bang_hands))
        top = (720 - height) // 2
        draw_parchment(ui.surface, ui.rect(120, top, 1040, height))
        name = result.player(self.seat).name
        draw_heading(ui.surface, name, ui.rect(150, top + 14, 980, 66), RUST)
        tops = iter(range(top + 80, top + height, 120))
        changes = self._verdicts(ui, _row(ui, next(tops), _("Verdict")), outcome)
        if races:
            changes += self._places(ui, _row(ui, next(tops), _("Order")), shown, outcome)
        if outcome.bang_hands:
            now = words.shot_text(outcome, result)
            row = _row(ui, next(tops), f"{_('Shot at')} ({now})")
            shot = victim_buttons(ui, row, result, self.number, outcome, _("Nobody"))
            changes += [shot] if shot else []
        if changes:
            self.flow.decide(Corrected(tuple(changes)))
            if changes[0].shot or changes[0].aim:
                self.app.sounds.play(Cue.SHOT)
        keep = ui.rect(490, top + height - 84, 300, 60)
        if changes or ui.button(_("Leave it so"), keep, pygame.K_ESCAPE, primary=True):
            self.app.pop(self)

    def _verdicts(self, ui: Ui, rect: Rect, outcome: Outcome) -> list[Correction]:
        names = {verdict: words.sentence(words.verdict_name(verdict)) for verdict in _VERDICTS}
        verdict = ui.tabs(rect, names, outcome.verdict, GOLD)
        return [] if verdict is outcome.verdict else [Correction(self.number, self.seat, verdict)]

    def _places(self, ui: Ui, rect: Rect, shown: RoundResult, outcome: Outcome) -> list[Correction]:
        """Only who is first decides any points."""
        right = [other.seat for other in shown.outcomes if other.place]
        rivals = {other.seat for other in shown.outcomes if other.place == 1} - {self.seat}
        by_place = sorted(shown.outcomes, key=lambda other: other.place or len(shown.outcomes) + 1)
        rivals = rivals or {next(other.seat for other in by_place if other is not outcome)}
        orders = {
            frozenset({self.seat}): _("First"),
            frozenset({self.seat, *rivals}): _("Tied for first"),
            frozenset(rivals): _("Not first"),
        }
        now = frozenset(other.seat for other in shown.outcomes if other.place == 1)
        first = ui.tabs(rect, orders, now, GOLD)
        changed = right if first != now else []
        return [Correction(self.number, seat, first=seat in first) for seat in changed]


def _row(ui: Ui, top: int, caption: str) -> Rect:
    ui.text(caption, ui.rect(160, top, 960, 42), 28, FADED, align="left")
    return ui.rect(160, top + 44, 960, 62)
