"""After a round: the verdicts, and all the ways in which people have the last word."""

from collections.abc import Iterable
from dataclasses import replace

import pygame
from pygame import Rect

from referee.draw.overlays.footage import Footage
from referee.draw.primitives.icons import Icon
from referee.draw.primitives.layout import columns, inset
from referee.draw.primitives.panels import draw_panel
from referee.draw.primitives.text import first_fitting
from referee.draw.primitives.theme import CREAM, INK, RUST, SAND
from referee.draw.primitives.typeface import Font
from referee.draw.show.reel import race_reel
from referee.draw.show.stage import HEADER, StageSpots, draw_stage
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.engine.night.prompts import calls_for_palms, next_step
from referee.engine.night.view import NightView
from referee.export.wrong_call import WrongCall
from referee.game.answers import may_have_shot, shot_at
from referee.game.asks import About
from referee.game.corrections import Correction
from referee.game.events import Corrected, Deck, Ended, Event, Undone
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.i18n import _
from referee.ui.app import App
from referee.ui.asks.question import Question
from referee.ui.asks.shot import victim_buttons
from referee.ui.game.amend import Amend
from referee.ui.game.entry import Entry, Recheck
from referee.ui.game.instant_replay import replay_button
from referee.ui.game.rounds import BOARD, bar
from referee.ui.game.staging import Staging
from referee.ui.game.welcome import show_welcome
from referee.ui.sound import Cue
from referee.ui.widgets import Ui
from referee.ui.wrong_call import offer_to_save


class Verdicts:
    def __init__(self, app: App, host: Host) -> None:
        self.app, self.host = app, host
        self._back = 0
        """How many rounds people have leafed back."""
        self._question = Question()
        self._staging: Staging | None = None
        self._is_due = False
        """Whether the last round has yet to be staged. Its questions come first."""

    @property
    def is_untold(self) -> bool:
        """Whether the staging has yet to give the winner away."""
        return self._is_due or bool(self._staging and self._staging.is_untold)

    def hear(self, events: Iterable[Event]) -> None:
        if any(isinstance(event, Ended) for event in events):
            self._back, self._staging, self._is_due = 0, None, True

    def show(self, ui: Ui, view: NightView, footage: Footage) -> None:
        rounds = view.result.rounds
        self._back = min(self._back, len(rounds) - 1)
        if view.result.open_asks:
            self._ask(ui, view, footage)
        elif staging := self._running(view.result):
            self._stage(ui, staging, footage)
            return
        else:
            self._show_round(ui, view, shown := rounds[-1 - self._back], footage)
            self._show_bar(ui, view, shown)
        pressed = ui.button(_("Undo"), bar(ui, 132, 140), pygame.K_u, enabled=view.can_undo)
        if pressed or (view.can_undo and ui.input.command and ui.key(pygame.K_z)):
            self.host.do(Undone())

    def _running(self, result: GameResult) -> Staging | None:
        if self._is_due:
            film = self.host.night.evidence.replay_of(result.rounds[-1].round)
            self._is_due, self._staging = (
                False,
                Staging(self.app.sounds, result, result.rounds[-1], film),
            )
        staging = self._staging
        if staging and (not self.app.settings.motion or self.app.scenes[-1].floats):
            staging.skip()
        return staging if staging and not staging.is_over else None

    def _stage(self, ui: Ui, staging: Staging, footage: Footage) -> None:
        self.host.do(do.Hold())
        staging.show(ui, ui.rect(*BOARD), footage)
        is_clicked = ui.input.click and ui.rect(*BOARD).collidepoint(ui.input.click)
        if ui.button(_("Skip"), bar(ui, 1036, 230), pygame.K_SPACE, primary=True) or is_clicked:
            staging.skip()

    def _ask(self, ui: Ui, view: NightView, footage: Footage) -> None:
        played, ask = view.result.questions[0]
        self._decide(*self._question.show(ui, ask, view.result, played, footage))
        removable = ask.about is About.VERDICT and view.can_remove
        if ask.seat and removable and ui.button(_("Not a player"), bar(ui, 280, 250)):
            self.host.do(do.Dismiss(ask.seat))

    def _decide(self, *answers: Correction | None) -> None:
        if corrections := tuple(filter(None, answers)):
            self.host.do(Corrected(corrections))
            if (corrections[0].shot or corrections[0].aim) and not self._is_due:
                self.app.sounds.play(Cue.SHOT)

    def _show_round(self, ui: Ui, view: NightView, shown: RoundResult, footage: Footage) -> None:
        """A question or a welcome takes the headline's place."""
        result, board = view.result, ui.rect(*BOARD)
        unasked = may_have_shot(shown, view.corrections)
        strip, is_free = board.move_to(height=ui.px(HEADER + 2)), not (unasked or view.has_news)
        spots = draw_stage(
            ui.surface, board, (result, shown), footage.frame_at, with_header=is_free
        )
        if view.has_news:
            show_welcome(ui, self.app, self.host, view, strip)
        elif unasked:
            self._ask_about_shot(ui, strip, result, shown, unasked[0])
        self._take_clicks(ui, result, shown, spots, footage)
        if view.plan.deck is not Deck.SCREEN and ui.hotspot(_("The cards"), spots.target):
            entry = Entry(self.host, view.played_as(shown.round.number))
            self.app.push(Recheck(self.app, entry, footage))

    def _ask_about_shot(
        self, ui: Ui, rect: Rect, result: GameResult, shown: RoundResult, outcome: Outcome
    ) -> None:
        draw_panel(ui.surface, rect, RUST, INK)
        shares = 3.2, max(2, len(shown.played))
        question, answers = columns(inset(rect, ui.px(10), ui.px(5)), shares, ui.px(8))
        text = _("Did {name} shoot? Whom?").format(name=result.player(outcome.seat).name)
        ui.text(text, question, 34, align="left")
        self._decide(victim_buttons(ui, answers, result, shown, outcome, _("No")))

    def _take_clicks(
        self, ui: Ui, result: GameResult, shown: RoundResult, spots: StageSpots, footage: Footage
    ) -> None:
        number = shown.round.number
        for outcome in shown.played:
            seat, card = outcome.seat, spots.cards[outcome.seat]
            others = [other.seat for other in shown.played if other.seat != seat]
            if seat in spots.shots and len(others) > 1:
                card = card.move_to(height=spots.shots[seat].top - card.top)
                if ui.hotspot(_("Bang!"), spots.shots[seat]):
                    later = [other for other in others if other > (outcome.aim or 0)] + others
                    self._decide(shot_at(number, outcome, later[0]))
            if ui.hotspot(result.player(seat).name, card):
                self.app.push(Amend(self.app, self.host, number, seat, footage))

    def _show_bar(self, ui: Ui, view: NightView, shown: RoundResult) -> None:
        host, more = self.host, self._back < len(view.result.rounds) - 1
        self._back += ui.button(
            _("Previous"), bar(ui, 280, 42), pygame.K_PAGEUP, icon=Icon.LEFT, enabled=more
        )
        self._back -= ui.button(
            _("Next"), bar(ui, 326, 42), pygame.K_PAGEDOWN, icon=Icon.RIGHT, enabled=self._back > 0
        )
        if ui.button(next_step(view), bar(ui, 1076, 190), pygame.K_SPACE, primary=True):
            self._back = 0
            host.do(do.GoOn())
        if self._back:
            host.do(do.LookBack())
        reel = race_reel(view.result, shown)
        replay_button(ui, self.app, host, reel, _("Slow motion"), bar(ui, 376, 130), pygame.K_r)
        kept = host.night.evidence.has_film(shown.round)
        if ui.button(_("The referee got this wrong"), bar(ui, 514, 190), pygame.K_x, enabled=kept):
            self._offer_wrong_call(view, shown)
        self._show_prompt(ui, view, bar(ui, 712, 356))

    def _show_prompt(self, ui: Ui, view: NightView, rect: Rect) -> None:
        if view.wants_palms and not view.has_ended:
            ui.text(first_fitting(calls_for_palms(view), rect, ui.px(24)), rect, 34, CREAM)
        elif view.wants_cards:
            ui.text(_("Deal the next cards"), rect, 34, CREAM)
        else:
            ui.text(_("Click a player to change a call."), rect, 26, SAND, font=Font.PLAIN)

    def _offer_wrong_call(self, view: NightView, shown: RoundResult) -> None:
        night = self.host.night
        players = self.host.view.result.players  # with their whole names
        call = WrongCall(shown, players, replace(night.setup, rules=view.rules))
        if film := night.evidence.film:
            frames = film.between(*call.span_s)
            offer_to_save(self.app, shown, lambda report: call.save(frames, report))
