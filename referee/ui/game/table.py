"""The screen of a game that is being played."""

import math
from collections.abc import Callable

import pygame

from referee.draw.overlays.footage import Footage
from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.engine.night.prompts import why_cards_are_wanted
from referee.engine.night.view import NightView
from referee.engine.session import State
from referee.game.events import Ended, Entered, Event
from referee.game.lock import Played
from referee.i18n import _
from referee.ui.app import App
from referee.ui.cameras import show_fault
from referee.ui.dialog import Dialog
from referee.ui.game.announcer import Announcer
from referee.ui.game.entry import Entry
from referee.ui.game.people import People
from referee.ui.game.rounds import BOARD, bar, show_race, show_waiting, sound_race
from referee.ui.game.verdicts import Verdicts
from referee.ui.phones.codes import offer_remote
from referee.ui.sound import Cue
from referee.ui.widgets import Ui


class PauseDialog(Dialog):
    pauses = True


class TableScreen:
    """For one game."""

    def __init__(self, app: App, host: Host) -> None:
        self.app, self.host, self.live = app, host, host.live
        self._verdicts = Verdicts(app, host)
        self._announcer = Announcer(app)
        self._entry: Entry | None = None
        self._count = 0

    def hear(self, events: tuple[Event, ...], view: NightView) -> None:
        sounds = self.app.sounds
        sound_race(sounds, events)
        if any(isinstance(event, Ended | Entered) for event in events) and view.result.open_asks:
            sounds.play(Cue.QUESTION)
        count = math.ceil(view.wait_s) if view.phase is Phase.COUNTDOWN else 0
        if count and count != self._count:
            sounds.play(Cue.TICK)
        self._count = count
        self._verdicts.hear(events)
        self._announcer.follow(view, is_held=self._verdicts.is_untold)

    def show(self, ui: Ui, view: NightView, footage: Footage, leave: Callable[[], object]) -> None:
        status = self.host.session.status
        if status.state is State.LOST and status.error and view.phase is not Phase.ENTRY:
            show_fault(ui, ui.rect(*BOARD), status.error)
            text = _("The game is paused, and goes on when the picture is back.")
            ui.text(text, bar(ui, 170, 1090), 30)
        elif played := view.wanting_cards:
            self._show_entry(ui, footage, played, why_cards_are_wanted(view))
        elif view.phase is Phase.VERDICT:
            self._verdicts.show(ui, view, footage)
        elif view.phase is Phase.RACE:
            show_race(ui, self.host, view, footage, easy=self.app.settings.upright_cards)
        else:
            show_waiting(ui, self.app, self.host, view, footage)
        if ui.button(_("Pause"), bar(ui, 14, 110), pygame.K_p) or ui.key(pygame.K_ESCAPE):
            self.pause(view, leave)

    def _show_entry(self, ui: Ui, footage: Footage, played: Played, why: str = "") -> None:
        if not self._entry or self._entry.played != played:
            self._entry = Entry(self.host, played)
        if self._entry.show(ui, footage, why):
            self._entry = None

    def pause(self, view: NightView, leave: Callable[[], object]) -> None:
        app, host = self.app, self.host
        answers: dict[str, Callable[[], object] | None] = {_("Go on"): None}
        answers[_("Players")] = lambda: app.push(People(app, host))
        if view.phase in (Phase.RACE, Phase.VERDICT, Phase.ENTRY):
            answers[_("Deal again")] = lambda: host.do(do.DealAgain())
        sound = _("Mute") if app.settings.sound else _("Unmute")
        answers[sound] = lambda: app.remember(sound=not app.settings.sound)
        if view.played:
            answers[_("Finish now")] = lambda: host.do(do.FinishNow())
        answers[_("Remote")] = lambda: offer_remote(app, pauses=True)
        answers[_("Leave")] = leave
        text = _("If you leave, you can continue this game from the menu.")
        app.push(PauseDialog(app, _("Paused"), text, answers))
