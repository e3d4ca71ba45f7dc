"""The replay window's one screen."""

import enum
import math
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import pygame

from referee.draw import theme, words
from referee.draw.footage import Footage, draw_footage
from referee.draw.game import draw_game
from referee.draw.icons import Icon
from referee.draw.layout import columns, inset, rows
from referee.draw.panels import dim, draw_heading, draw_panel
from referee.draw.picture import View
from referee.draw.race import Race, draw_race
from referee.draw.tags import draw_tags
from referee.draw.text import Font
from referee.engine.judge import saved_setup
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.lock import Round
from referee.i18n import _
from referee.records.rounds import read_rounds
from referee.ui.app import App, Scene
from referee.ui.dialog import Dialog
from referee.ui.replay.cards_panel import NUDGE_S, CardsPanel
from referee.ui.replay.keys import KeyHelp
from referee.ui.replay.marking import has_target
from referee.ui.replay.playback import Playback, Stills
from referee.ui.replay.review import Review
from referee.ui.replay.seat_panel import SeatPanel
from referee.ui.replay.sharing import share_clip, share_report
from referee.ui.replay.timeline import Timeline, clock
from referee.ui.replay.zoom import Zoom
from referee.ui.widgets import Ui

_BEFORE_LOCK_S = 0.5  # a round's cards are surely on the table this long before its first lock
_ROUNDS_SUFFIXES = (".csv", ".tsv", ".txt")


class Tab(enum.Enum):
    """Each value is its key."""

    WATCH = pygame.K_w
    CARDS = pygame.K_e
    PLAYERS = pygame.K_p


class Replay(Scene):
    """Opening raises RefereeError if the video or one of its files can't be read."""

    def __init__(self, app: App, video: Path, setup: Setup, rounds: Path | None = None) -> None:
        super().__init__(app)
        with ExitStack() as opened:
            hold = opened.enter_context
            self.playback = hold(closing(Playback(video, app.sounds, mirrored=setup.mirrored)))
            self._stills = hold(closing(Stills(video, mirrored=setup.mirrored)))
            self.review = hold(closing(Review(video, setup, rounds)))
            self._opened = opened.pop_all()
        self.timeline = Timeline(self.review, self.playback)
        self.zoom = Zoom()
        self._cards = CardsPanel(self.review, self.playback, self._go_on)
        self._seats = SeatPanel(self.review, self.playback, self._stills)
        self._rounds_file = rounds
        self.tab = Tab.WATCH if self.review.marking.judged else Tab.CARDS
        self._awaits_round = not self.review.marking.judged

    @property
    def round(self) -> Round | None:
        """The round under the playhead, or else the first."""
        marking = self.review.marking
        return marking.round_at(self.playback.time_s) or next(iter(marking.rounds), None)

    def close(self) -> None:
        self._opened.close()
        self._tell()

    def show(self, ui: Ui) -> None:
        self._update(ui.now_s)
        view = self._show_game(ui) if self.tab is Tab.WATCH else self._show_workbench(ui)
        if self.playback.stale:
            dim(ui.surface, view.rect)
        self._show_controls(ui)
        self.timeline.show(ui, ui.rect(16, 588, 1248, 68), self.round)
        self.zoom.react(ui, view)
        self._take_keys(ui)
        self._show_header(ui)
        if ui.input.dropped:
            self._take_file(ui.input.dropped)

    def _update(self, now_s: float) -> None:
        self.review.update(now_s)
        self.playback.update(now_s)
        self._tell()
        if self._awaits_round and self.round and self.review.moments:
            self._awaits_round = False
            if not self.playback.time_s:
                self._go_to(self.round)

    def _tell(self) -> None:
        while self.review.notes:
            self.app.toast(self.review.notes.pop(0))

    def _footage(self) -> Footage:
        return Footage(self.playback.frame, self._stills.frame_at, region=self.zoom.region)

    def _show_game(self, ui: Ui) -> View:
        """The live game's overlay, in which a player or the cards can be pressed."""
        review, rect = self.review, ui.rect(16, 58, 1248, 522)
        time_s = self.playback.frame.time_s
        round_ = review.marking.round_at(time_s)
        if round_ is None or review.result_of(round_):
            spots = draw_game(ui.surface, rect, review.result, self._footage())
        else:
            locked = [m for m in reversed(review.moments) if round_.start_s <= m.time_s <= time_s]
            race = Race(round_, review.result.players, time_s, {m.seat: m.time_s for m in locked})
            spots = draw_race(ui.surface, rect, race, self._footage())
        for seat, spot in (*spots.rows.items(), *spots.shots.items()):
            if ui.hotspot(review.result.player(seat).name, spot):
                self._seats.seat = seat
                self._open(Tab.PLAYERS)
        return spots.view

    def _show_workbench(self, ui: Ui) -> View:
        """The bare picture, beside the panel for the cards or for a player."""
        view = draw_footage(ui.surface, ui.rect(16, 58, 756, 428), self._footage())
        draw_tags(ui.surface, view, self.review.result.players)
        panel = ui.rect(782, 58, 482, 522)
        draw_panel(ui.surface, panel)
        heading, body = rows(inset(panel, ui.px(12), ui.px(10)), (42, 454), ui.px(6))
        before, title, after = columns(heading, (1, 6, 1), ui.px(8))
        name = words.round_name(self.round) if self.round else _("No rounds yet")
        draw_heading(ui.surface, name, title)
        (self._cards if self.tab is Tab.CARDS else self._seats).show(ui, body, self.round)
        if ui.button(_("Previous round"), before, icon=Icon.LEFT, enabled=bool(self._beside(-1))):
            self._go_to(self._beside(-1))
        if ui.button(_("Next round"), after, icon=Icon.RIGHT, enabled=bool(self._beside(1))):
            self._go_to(self._beside(1))
        tiles = ui.rect(16, 494, 756, 86)
        if self._seats.show_tiles(ui, tiles, self.round, self.tab is Tab.PLAYERS):
            self._open(Tab.PLAYERS)
        return view

    def _show_header(self, ui: Ui) -> None:
        cells = columns(ui.rect(16, 8, 1248, 42), (100, 360, 400, 110, 110, 110), ui.px(10))
        back, tabs, status, clip, report, keys = cells
        labels = {Tab.WATCH: _("Watch"), Tab.CARDS: _("Cards"), Tab.PLAYERS: _("Players")}
        keyed = next((tab for tab in Tab if ui.key(tab.value)), self.tab)
        if (tab := ui.tabs(tabs, labels, keyed)) is not self.tab:
            self._open(tab)
        self._show_status(ui, status)
        if ui.button(_("Clip"), clip, pygame.K_c):
            self.playback.pause()
            share_clip(self.app, self.review, self.round)
        if ui.button(_("Report"), report, pygame.K_r):
            self.playback.pause()
            share_report(self.app, self.review)
        if ui.button(_("Keys"), keys, pygame.K_F1) or ui.key(pygame.K_h):
            self.playback.pause()
            self.app.push(KeyHelp(self.app))
        if self.tab is not Tab.WATCH and ui.key(pygame.K_ESCAPE):
            self._open(Tab.WATCH)
        elif ui.button(_("Back"), back, pygame.K_ESCAPE):
            self.app.pop(self)

    def _show_status(self, ui: Ui, rect: pygame.Rect) -> None:
        review = self.review
        if review.analysis.running:
            text = _("Analysing… {percent}%").format(percent=int(100 * review.analysis.share))
            ui.text(text, rect, 24, theme.GOLD)
        elif review.analysis.error:
            ui.notice(str(review.analysis.error), rect)
        elif review.seems_mirrored and not review.marking.corrections:
            if ui.button(_("This seems mirrored: flip it"), rect, colour=theme.AMBER):
                setup = replace(review.setup, mirrored=not review.setup.mirrored)
                review.save()
                self.app.replace(Replay(self.app, review.video, setup, self._rounds_file))
        elif review.observations.finished and not review.result.players:
            ui.notice(_("No pair of hands was found in this video."), rect)
        elif review.observations.advice:
            ui.notice(words.advice_text(min(review.observations.advice)), rect)
        else:
            ui.text(review.video.name, rect, 22, theme.SAND, font=Font.PLAIN)

    def _show_controls(self, ui: Ui) -> None:
        playback = self.playback
        widths = (150, 50, 70, 50, 150, 120, 150, 100, 170, 140)
        cells = iter(columns(ui.rect(16, 664, 1248, 46), widths, ui.px(8)))
        if ui.button(_("Previous lock"), next(cells), pygame.K_UP):
            self._go_to_lock(-1)
        if ui.button(_("Frame back"), next(cells), icon=Icon.LEFT):
            playback.step(-1)
        label, icon = (_("Pause"), Icon.PAUSE) if playback.playing else (_("Resume"), Icon.PLAY)
        if ui.button(label, next(cells), pygame.K_SPACE, colour=theme.GOLD, icon=icon):
            playback.toggle()
        if ui.button(_("Frame on"), next(cells), icon=Icon.RIGHT):
            playback.step(1)
        if ui.button(_("Next lock"), next(cells), pygame.K_DOWN):
            self._go_to_lock(1)
        ui.text(clock(playback.frame.time_s), next(cells), 28)
        if ui.button(_("Slow motion"), next(cells), pygame.K_s, colour=_lit(playback.slow)):
            playback.set_slow(not playback.slow)
        zoom_key = None if ui.input.command else pygame.K_z
        if ui.button(_("Zoom"), next(cells), zoom_key, colour=_lit(self.zoom.close)):
            self.zoom.next_seat(self.review.result.players)
        start_s = math.floor(playback.time_s * 1000) / 1000
        has_room = self.review.marking.has_room(start_s)
        if ui.button(_("New round"), next(cells), pygame.K_n, enabled=has_room):
            self.review.edit(self.review.marking.added(start_s))
            self._open(Tab.CARDS)
        if ui.button(_("Undo"), next(cells), pygame.K_u, enabled=self.review.can_undo):
            self.review.undo()

    def _take_keys(self, ui: Ui) -> None:
        if step := ui.key(pygame.K_RIGHT) - ui.key(pygame.K_LEFT):
            if ui.input.command and self.round:
                self._cards.nudge(self.round, step * NUDGE_S)
            elif ui.input.shift:
                self.playback.seek(self.playback.time_s + step)
            else:
                self.playback.step(step)
        if step := ui.key(pygame.K_PAGEDOWN) - ui.key(pygame.K_PAGEUP):
            before_first = not self.review.marking.round_at(self.playback.time_s)
            self._go_to(self.round if before_first else self._beside(step))
        if ui.key(pygame.K_HOME):
            self.playback.seek(0.0)
        if ui.key(pygame.K_END):
            self.playback.seek(self.timeline.duration_s)
        if ui.key(pygame.K_m):
            self.app.remember(sound=not self.app.settings.sound)
            self.app.toast(_("Sound on") if self.app.settings.sound else _("Sound off"))
        if ui.input.command and ui.key(pygame.K_z, pygame.K_y):
            redo = ui.input.key == pygame.K_y or ui.input.shift
            (self.review.redo if redo else self.review.undo)()

    def _take_file(self, path: Path) -> None:
        """A rounds file gives this video its rounds, which can be undone; a video is opened."""
        if path.suffix.lower() not in _ROUNDS_SUFFIXES:
            self.review.save()
            open_file(self.app, path, self)
            return
        try:
            rounds = read_rounds(path)
        except RefereeError as error:
            self.app.push(Dialog(self.app, _("That file can't be opened"), str(error)))
        else:
            self.review.edit(replace(self.review.marking, rounds=rounds, corrections=()))

    def _open(self, tab: Tab) -> None:
        self.tab = tab
        if tab is not Tab.WATCH:
            self.playback.pause()

    def _beside(self, step: int) -> Round | None:
        rounds = self.review.marking.rounds
        index = rounds.index(self.round) + step if self.round else -1
        return rounds[index] if 0 <= index < len(rounds) else None

    def _go_to(self, round_: Round | None) -> None:
        """To its start, or while cards are entered to a frame that shows them."""
        if round_ is None:
            return
        end_s = self.review.marking.end_s(round_)
        locks_s = [m.time_s for m in self.review.moments if round_.start_s < m.time_s < end_s]
        shown_s = locks_s[0] - _BEFORE_LOCK_S if locks_s and self.tab is Tab.CARDS else 0.0
        self.playback.seek(max(round_.start_s, shown_s))

    def _go_on(self) -> None:
        if following := self._beside(1):
            self._go_to(following)
        elif self.round and has_target(self.round):
            self._open(Tab.WATCH)
            self.playback.seek(min(self.review.marking.end_s(self.round), self.timeline.duration_s))
        else:
            self._open(Tab.WATCH)

    def _go_to_lock(self, step: int) -> None:
        now_s = self.playback.time_s
        ahead = (m.time_s for m in self.review.moments[::step] if (m.time_s - now_s) * step > 0)
        self.playback.pause()
        self.playback.seek(next(ahead, now_s))


def open_file(app: App, video: Path, instead_of: Scene | None = None) -> None:
    """Show a recording, or say why not."""
    try:
        scene = Replay(app, video, saved_setup(video))
    except RefereeError as error:
        app.push(Dialog(app, _("That file can't be opened"), str(error)))
        return
    if instead_of:
        app.pop(instead_of)
    app.push(scene)


def _lit(on: bool) -> theme.Colour | None:
    return theme.PARCHMENT if on else None
