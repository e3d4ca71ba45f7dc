"""The strip under the picture: rounds, locks, shots, shouts and the playhead."""

import math

import pygame
from pygame import Rect

from referee.draw.primitives import theme
from referee.draw.primitives.icons import Icon, draw_token
from referee.draw.primitives.layout import inset, rows, square
from referee.draw.primitives.panels import dim, draw_panel
from referee.draw.primitives.theme import Colour, mix, seat_colour
from referee.game.lock import Round
from referee.game.names import name_key
from referee.ui.replay.playback import Playback
from referee.ui.replay.review import Review
from referee.ui.widgets import Ui

_GRIP = 7  # in design pixels, each side of a round's start
_NARROWEST_LABEL = 18
_SHORTEST_SPAN_S = 5.0
_WHEEL_ZOOM = 1.5


def clock(time_s: float) -> str:
    """As a rounds file takes it, such as 1:05.30."""
    minutes, hundredths = divmod(round(time_s * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


class Timeline:
    """A click or a drag moves the playhead, or the start of a round. The wheel zooms."""

    def __init__(self, review: Review, playback: Playback) -> None:
        self._review, self._playback = review, playback
        self._from_s, self._span_s = 0.0, math.inf
        self._track = Rect(0, 0, 1, 1)
        self._drag: object = None
        self._dragged: int | None = None
        self._last_x = 0

    @property
    def duration_s(self) -> float:
        return self._playback.duration_s or max(self._review.observations.until_s, 1.0)

    def x(self, time_s: float) -> int:
        share = (time_s - self._from_s) / min(self._span_s, self.duration_s)
        return self._track.x + round(self._track.w * min(max(share, -0.1), 1.1))

    def show(self, ui: Ui, rect: Rect, current: Round | None) -> None:
        self._track = inset(rect, ui.px(10), ui.px(6))
        round_lane, lock_lane = rows(self._track, (1, 1.15), ui.px(3))
        self._react(ui, rect, round_lane)
        draw_panel(ui.surface, rect, theme.NIGHT)
        ui.surface.set_clip(inset(rect, ui.px(4), 0))
        gripped = self._gripped(ui, round_lane, ui.input.mouse)
        for round_ in self._review.marking.rounds:
            self._draw_round(ui, round_lane, round_, round_ is current, round_ is gripped)
        self._draw_shouts(ui, lock_lane)
        self._draw_moments(ui, lock_lane)
        if not self._review.observations.finished:
            self._draw_progress(ui, lock_lane)
        self._draw_playhead(ui, rect)
        ui.surface.set_clip(None)

    def _time_s(self, x: int) -> float:
        share = min(max((x - self._track.x) / self._track.w, 0), 1)
        return round(self._from_s + share * min(self._span_s, self.duration_s), 2)

    def _react(self, ui: Ui, rect: Rect, round_lane: Rect) -> None:
        click, x = ui.input.click, ui.input.mouse[0]
        if click and rect.collidepoint(click):
            gripped = self._gripped(ui, round_lane, click)
            self._drag, self._last_x = object(), click[0]
            self._dragged = gripped.number if gripped else None
            self._playback.seek(gripped.start_s if gripped else self._time_s(click[0]))
        elif self._drag and x != self._last_x:
            self._last_x = x
            self._drag_to(self._time_s(x))
        if not ui.input.mouse_down:
            self._drag = None
        if ui.input.wheel and rect.collidepoint(ui.input.mouse):
            self._zoom(_WHEEL_ZOOM**-ui.input.wheel)
        self._follow()

    def _gripped(self, ui: Ui, lane: Rect, position: tuple[int, int]) -> Round | None:
        def distance(round_: Round) -> int:
            return abs(self.x(round_.start_s) - position[0])

        nearest = min(self._review.marking.rounds, key=distance, default=None)
        in_lane = lane.top <= position[1] <= lane.bottom
        return nearest if nearest and in_lane and distance(nearest) <= ui.px(_GRIP) else None

    def _drag_to(self, time_s: float) -> None:
        review = self._review
        for index, round_ in enumerate(review.marking.rounds):
            if round_.number == self._dragged:
                review.edit(review.marking.moved(round_, time_s), self._drag)
                time_s = review.marking.rounds[index].start_s
        self._playback.seek(time_s)

    def _zoom(self, factor: float) -> None:
        """The playhead stays where it is on the screen."""
        before_s, time_s = min(self._span_s, self.duration_s), self._playback.time_s
        self._span_s = max(before_s * factor, _SHORTEST_SPAN_S)
        self._from_s = time_s - (time_s - self._from_s) * self._span_s / before_s

    def _follow(self) -> None:
        time_s = self._playback.time_s
        if not self._drag and not self._from_s <= time_s <= self._from_s + self._span_s:
            self._from_s = time_s - self._span_s / 4
        self._from_s = max(min(self._from_s, self.duration_s - self._span_s), 0.0)

    def _draw_round(self, ui: Ui, lane: Rect, round_: Round, current: bool, grip: bool) -> None:
        left = self.x(round_.start_s)
        right = self.x(min(self._review.marking.end_s(round_), self.duration_s))
        block = Rect(left, lane.y, max(right - left - ui.px(2), 1), lane.h)
        colour = self._colour(round_)
        colour = colour if current else mix(colour, theme.NIGHT, 0.35)
        pygame.draw.rect(ui.surface, colour, block, border_radius=ui.px(4))
        ui.surface.fill(theme.GOLD, block.move_to(w=ui.px(7 if grip else 3)))
        visible = block.clip(lane)
        if visible.w >= ui.px(_NARROWEST_LABEL):
            label = str(round_.number) if round_.has_target else f"{round_.number} ?"
            ui.text(label, visible, 20, theme.ink_on(colour))

    def _colour(self, round_: Round) -> Colour:
        if not round_.has_target:
            return theme.GREY
        result = self._review.result_of(round_)
        return theme.AMBER if result and result.asks else theme.PARCHMENT

    def _draw_shouts(self, ui: Ui, lane: Rect) -> None:
        """A stroke in its player's colour, under a speech bubble. An unsure one is grey."""
        heard, players = self._review.observations.heard, self._review.result.players
        seats = {name_key(player.name): player.seat for player in players}
        for shout in heard.shouts if heard else ():
            seat = seats.get(name_key(shout.player or "")) if shout.is_sure else None
            colour, x = seat_colour(seat) if seat else theme.GREY, self.x(shout.time_s)
            ui.surface.fill(colour, (x - ui.px(1), lane.y, ui.px(2), lane.h))
            draw_token(ui.surface, Icon.BUBBLE, square((x, lane.top), ui.px(20)), colour)

    def _draw_moments(self, ui: Ui, lane: Rect) -> None:
        """Each seat has its own height, so that locks of a close race stay apart."""
        seats, size = max(len(self._review.result.players), 2), ui.px(13)
        for moment in self._review.moments:
            y = lane.top + size / 2 + (lane.h - size) * (moment.seat - 1) / (seats - 1)
            place = square((self.x(moment.time_s), y), size * (1.7 if moment.shot else 1))
            icon = Icon.BULLET if moment.shot else None
            draw_token(ui.surface, icon, place, seat_colour(moment.seat))

    def _draw_progress(self, ui: Ui, lane: Rect) -> None:
        x = min(max(self.x(self._review.observations.until_s), lane.left), lane.right)
        dim(ui.surface, Rect(x, self._track.y, lane.right - x, self._track.h), 0.5)
        ui.surface.fill(theme.GREEN, (lane.left, lane.bottom + ui.px(1), x - lane.left, ui.px(4)))

    def _draw_playhead(self, ui: Ui, rect: Rect) -> None:
        x, half = self.x(self._playback.time_s), ui.px(7)
        ui.surface.fill(theme.RED, (x - ui.px(1), rect.y, ui.px(3), rect.h))
        head = [(x - half, rect.y), (x + half, rect.y), (x, rect.y + 1.4 * half)]
        pygame.draw.polygon(ui.surface, theme.RED, head)
