"""The panel in which a player is named, and the referee's call on them is corrected."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pygame import Rect

from referee import words
from referee.draw.overlays.evidence import draw_lock, lock_frame
from referee.draw.primitives import theme
from referee.draw.primitives.icons import draw_verdict_token
from referee.draw.primitives.layout import columns, grid, inset, rows
from referee.draw.primitives.panels import draw_panel, draw_seat
from referee.draw.primitives.typeface import Font
from referee.game.answers import placed
from referee.game.corrections import Correction
from referee.game.lock import Round
from referee.game.rules import Player
from referee.game.scoring import Outcome, RoundResult
from referee.game.verdict import Verdict
from referee.i18n import _
from referee.ui.replay.playback import Playback, StillFetcher
from referee.ui.replay.review import Review
from referee.ui.widgets import Ui
from referee.words.show import place_options

_LONGEST_NAME = 30
_NO_SHOT, _NO_VICTIM = -1, 0
_SAYABLE = (Verdict.RIGHT, Verdict.FLAT, Verdict.WRONG, Verdict.NONE)


class SeatPanel:
    def __init__(
        self,
        review: Review,
        playback: Playback,
        stills: StillFetcher,
        complain: Callable[[], object],
    ) -> None:
        self._complain = complain
        self._review, self._playback, self._stills = review, playback, stills
        self.seat = 1
        self._typed = ("", "")
        """A name as it is being typed, and as it was stored."""

    def show(self, ui: Ui, rect: Rect, round_: Round | None) -> None:
        rect, foot = rows(rect, (414, 34), ui.px(6))
        self._show_seating(ui, foot)
        players = self._review.result.players
        if not players:
            _explain(ui, rect, _("No players have been found yet."))
            return
        self.seat = min(self.seat, len(players))
        name, rest = rows(rect, (42, 364), ui.px(8))
        self._show_name(ui, name, players[self.seat - 1])
        if played := self._review.result_of(round_):
            self._show_call(ui, rest, played, played.outcomes[self.seat - 1])
        elif round_ and round_.has_target:
            _explain(ui, rest, _("The analysis has not reached this round yet."))
        else:
            _explain(ui, rest, _("Enter this round's cards to see and correct its verdicts."))

    def show_tiles(self, ui: Ui, rect: Rect, round_: Round | None, chosen: bool) -> bool:
        """A tile for each seat, with its verdict. Returns whether one was pressed."""
        players, played = self._review.result.players, self._review.result_of(round_)
        across = len(players) if len(players) <= 3 else -(-len(players) // 2)
        pressed = False
        cells = grid(rect, len(players), max(across, 1), ui.px(6))
        for player, cell in zip(players, cells, strict=True):
            _draw_tile(ui, cell, player, played, chosen and player.seat == self.seat)
            if ui.hotspot(player.name, cell):
                self.seat, pressed = player.seat, True
        return pressed

    def _show_seating(self, ui: Ui, rect: Rect) -> None:
        review, count = self._review, len(self._review.result.players)
        remove, restore = columns(rect, (1, 1), ui.px(10))
        if ui.button(_("Not a player"), remove, enabled=count > 0):
            review.remove_seat(min(self.seat, count))
        removed = bool(review.marking.false_seats)
        if ui.button(_("Bring removed seats back"), restore, enabled=removed):
            review.restore_seats()

    def _show_name(self, ui: Ui, rect: Rect, player: Player) -> None:
        token, field = columns(rect, (rect.h, rect.w - rect.h), ui.px(8))
        draw_seat(ui.surface, player.seat, token)
        shown = self._typed[0] if self._typed[1] == player.name else player.name
        typed = ui.field(_("Name"), field, shown, max(_LONGEST_NAME, len(shown)))
        if typed != shown:
            self._review.rename(player.seat, typed)
            self._typed = typed, self._review.result.player(player.seat).name

    def _show_call(self, ui: Ui, rect: Rect, played: RoundResult, outcome: Outcome) -> None:
        heights = (124, 44, 38, 38, 38, 34)
        hands, story, verdicts, race, shot, reset = rows(rect, heights, ui.px(7))
        draw_panel(ui.surface, hands, theme.NIGHT)
        if frame := lock_frame(outcome.lock, self._stills.frame_at):
            draw_lock(ui.surface, inset(hands, ui.px(4)), frame, outcome)
        elif not outcome.lock:
            text = _("Did the camera miss a lock? Go to its frame, and choose the verdict.")
            _explain(ui, hands, text)
        text = words.story(outcome, self._review.result, played)
        ui.text(text, story, 20, font=Font.PLAIN)
        self._show_verdicts(ui, verdicts, played.round, outcome)
        self._show_race(ui, race, played, outcome)
        if outcome.bang_hands:
            self._show_shot(ui, shot, played, outcome)
        reset, wrong = columns(reset, (1, 1), ui.px(10))
        if ui.button(_("The referee got this wrong"), wrong):
            self._complain()
        if ui.button(_("Back to the camera's call"), reset, enabled=outcome.corrected):
            blank = Correction(played.round.number, self.seat)
            self._review.edit(self._review.marking.corrected(blank))

    def _show_verdicts(self, ui: Ui, rect: Rect, round_: Round, outcome: Outcome) -> None:
        options = {verdict: words.sentence(words.verdict_name(verdict)) for verdict in _SAYABLE}
        verdict = ui.tabs(rect, options, outcome.verdict)
        if verdict is outcome.verdict:
            return
        if outcome.call.verdict is Verdict.NONE and not outcome.lock:
            self._say(round_, verdict=verdict, lock_s=self._here_s(round_))
        else:
            self._say(round_, verdict=verdict)

    def _show_race(self, ui: Ui, rect: Rect, played: RoundResult, outcome: Outcome) -> None:
        here, order = columns(rect, (1, 1), ui.px(10))
        if ui.button(_("Locked at this frame"), here, enabled=outcome.lock is not None):
            self._say(played.round, lock_s=self._here_s(played.round))
        if outcome.place and sum(bool(other.place) for other in played.outcomes) > 1:
            options, now = place_options(played, self.seat)
            if (chosen := ui.stepper(_("Order"), order, options, now)) != now:
                self._review.edit(self._review.marking.answered(placed(played, self.seat, chosen)))

    def _show_shot(self, ui: Ui, rect: Rect, played: RoundResult, outcome: Outcome) -> None:
        round_, seated = played.round, self._review.result.seated(played)
        others = {player.seat: player.name for player in seated if player.seat != self.seat}
        options = {_NO_SHOT: _("Nobody"), **(others or {_NO_VICTIM: _("Bang!")})}
        now = (outcome.aim or _NO_VICTIM) if outcome.bangs else _NO_SHOT
        victim = ui.choice(_("Shot at"), rect, options, now)
        if victim != now and outcome.bangs and victim in others:
            self._say(round_, aim=victim)  # `shot` would turn a single Bang into a double one
        elif victim != now:
            aim = victim if victim in others else None
            self._say(round_, shot=victim != _NO_SHOT, aim=aim, bangs=None)

    def _here_s(self, round_: Round) -> float:
        playback = self._playback
        time_s = playback.time_s if playback.busy else playback.frame.time_s
        return max(math.ceil(time_s * 1000) / 1000, round_.start_s)

    def _say(self, round_: Round, **said: Any) -> None:
        marking = self._review.marking
        self._review.edit(marking.corrected(replace(marking.correction(round_, self.seat), **said)))


def _explain(ui: Ui, rect: Rect, text: str) -> None:
    ui.text(text, inset(rect, ui.px(16)), 24, theme.SAND, font=Font.PLAIN)


def _draw_tile(ui: Ui, rect: Rect, player: Player, played: RoundResult | None, lit: bool) -> None:
    colour = theme.seat_colour(player.seat)
    draw_panel(ui.surface, rect, theme.mix(theme.LEATHER, colour, 0.35 * lit), colour)
    inner = inset(rect, ui.px(8), ui.px(2))
    token_px = min(inner.h * 0.85, ui.px(44))
    token, text, points = columns(inner, (token_px, inner.w - 2 * token_px, token_px), ui.px(6))
    outcome = played.outcomes[player.seat - 1] if played else None
    if played is None or outcome is None:
        draw_seat(ui.surface, player.seat, token)
        ui.text(player.name, text.union(points), 26, align="left")
        return
    draw_verdict_token(ui.surface, outcome.verdict, token)
    name, below = rows(inset(text, 0, text.h * 0.12 * (text.h > ui.px(60))), (1.2, 1))
    ui.text(player.name, name, 26, align="left")
    said = words.sentence(_("sat out") if outcome.sat_out else words.verdict_name(outcome.verdict))
    if outcome.lock and outcome.lock.seen:
        said += f" · {words.lock_time(outcome.lock, played.round)}"
    ui.text(said, below, 21, theme.SAND, font=Font.PLAIN, align="left")
    if outcome.points:
        ui.text(words.signed(outcome.points), points, 28, theme.GOLD)
