"""One player's hands, large, and the ways to change their verdict, place or victim."""

import pygame
from pygame import Rect

from referee import words
from referee.draw.overlays.evidence import draw_lock, lock_frame
from referee.draw.overlays.footage import Footage
from referee.draw.primitives.characters import draw_character
from referee.draw.primitives.hands import draw_pair
from referee.draw.primitives.layout import inset
from referee.draw.primitives.panels import draw_panel, draw_parchment
from referee.draw.primitives.theme import FADED, GOLD, NIGHT, SAND
from referee.draw.primitives.typeface import Font
from referee.draw.show.reel import seat_reel
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.game.answers import CHANGES, placed
from referee.game.corrections import Correction
from referee.game.events import Corrected
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.i18n import _
from referee.ui.app import App, Scene
from referee.ui.asks.shot import victim_buttons
from referee.ui.game.instant_replay import replay_button
from referee.ui.game.rounds import bar
from referee.ui.sound import Cue
from referee.ui.widgets import Ui
from referee.words.show import place_options, with_short_names

_ROW, _FOOT = 70, 646  # in design pixels


class Amend(Scene):
    """One click makes one change, and closes it."""

    def __init__(self, app: App, host: Host, number: int, seat: int, footage: Footage) -> None:
        super().__init__(app)
        self.host, self.number, self.seat, self._footage = host, number, seat, footage

    def show(self, ui: Ui) -> None:
        app, host, view = self.app, self.host, self.host.view
        result = with_short_names(view.result)
        shown = next(played for played in result.rounds if played.round.number == self.number)
        outcome = shown.outcome(self.seat)
        races = outcome.place is not None and sum(o.place is not None for o in shown.outcomes) > 1
        top = _FOOT - _ROW * (1 + races + bool(outcome.bang_hands))
        self._show_evidence(ui, top, result, shown, outcome)
        tops = iter(range(top, _FOOT, _ROW))
        changes = self._verdicts(ui, _row(ui, next(tops), _("Verdict")), outcome)
        if races:
            changes += self._places(ui, _row(ui, next(tops), _("Order")), shown, outcome)
        if outcome.bang_hands:
            row = _row(ui, next(tops), _("Shot at"))
            shot = victim_buttons(ui, row, result, shown, outcome, _("Nobody"))
            changes += [shot] if shot else []
            reel = seat_reel(result, shown, self.seat, shot=True)
            replay_button(ui, app, host, reel, _("Replay the shot"), bar(ui, 540, 240))
        reel = seat_reel(result, shown, self.seat, shot=False)
        replay_button(ui, app, host, reel, _("Replay the lock"), bar(ui, 290, 240), pygame.K_r)
        if changes:
            host.do(Corrected(tuple(changes)))
            if changes[0].shot or changes[0].aim:
                app.sounds.play(Cue.SHOT)
        if removed := ui.button(_("Not a player"), bar(ui, 30, 230), enabled=view.can_remove):
            host.do(do.Dismiss(self.seat))
        keep = bar(ui, 970, 280)
        if changes or removed or ui.button(_("Leave it so"), keep, pygame.K_ESCAPE, primary=True):
            app.pop(self)

    def _show_evidence(
        self, ui: Ui, bottom: int, result: GameResult, shown: RoundResult, outcome: Outcome
    ) -> None:
        draw_character(ui.surface, result.player(self.seat).look, ui.rect(30, 12, 76, 76))
        name = result.player(self.seat).name
        ui.text(name, ui.rect(116, 12, 330, 76), 52, GOLD, font=Font.TITLE, align="left")
        ui.text(words.story(outcome, result, shown), ui.rect(456, 4, 794, 88), 30, align="right")
        hands, target = ui.rect(30, 96, 800, bottom - 108), ui.rect(842, 96, 408, bottom - 108)
        draw_panel(ui.surface, hands, NIGHT)
        if frame := lock_frame(outcome.lock, self._footage.frame_at):
            draw_lock(ui.surface, inset(hands, ui.px(6)), frame, outcome)
        else:
            ui.text(_("No picture") if outcome.lock else _("Did not lock"), hands, 32, SAND)
        draw_parchment(ui.surface, target)
        ui.text(_("It should be"), target.move_to(height=ui.px(60)), 32, FADED)
        draw_pair(ui.surface, inset(target, ui.px(16), ui.px(50)), shown.round.target)

    def _verdicts(self, ui: Ui, rect: Rect, outcome: Outcome) -> list[Correction]:
        names = {verdict: words.sentence(words.verdict_name(verdict)) for verdict in CHANGES}
        verdict = ui.tabs(rect, names, outcome.verdict, GOLD)
        return [] if verdict is outcome.verdict else [Correction(self.number, self.seat, verdict)]

    def _places(self, ui: Ui, rect: Rect, shown: RoundResult, outcome: Outcome) -> list[Correction]:
        options, now = place_options(shown, outcome.seat)
        chosen = ui.tabs(rect, options, now, GOLD)
        return [] if chosen == now else placed(shown, outcome.seat, chosen)


def _row(ui: Ui, top: int, caption: str) -> Rect:
    ui.text(caption, ui.rect(30, top, 150, 63), 28, SAND, align="left")
    return ui.rect(186, top, 1064, 63)
