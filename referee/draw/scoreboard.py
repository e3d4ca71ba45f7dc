"""A row for each player: how the round went, and the score."""

import math

from pygame import Rect, Surface

from referee.draw import words
from referee.draw.icons import Icon, draw_token, draw_verdict_token
from referee.draw.layout import columns, inset, rows, square
from referee.draw.panels import draw_panel
from referee.draw.text import Font, text_width, write
from referee.draw.theme import (
    AMBER,
    CREAM,
    GOLD,
    INK,
    LEATHER,
    RED,
    SAND,
    ink_on,
    mix,
    seat_colour,
    unit,
)
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.verdict import Verdict

_TALLEST, _GAP = 150, 5  # in design pixels
_LOSS = mix(RED, CREAM, 0.45)


def in_race_order(round_result: RoundResult) -> list[Outcome]:
    """The right locks by place, then the others by time."""
    return sorted(
        round_result.outcomes,
        key=lambda o: (o.place or math.inf, o.lock.time_s if o.lock else math.inf),
    )


def draw_scoreboard(
    surface: Surface, rect: Rect, result: GameResult, round_result: RoundResult
) -> dict[int, Rect]:
    """Returns the rows by seat."""
    outcomes, u = in_race_order(round_result), unit(surface)
    used = rect.move_to(height=min(rect.h, len(outcomes) * _TALLEST * u))
    places = rows(used, [1] * len(outcomes), _GAP * u)
    best = max((outcome.total for outcome in outcomes), default=0)
    for outcome, row in zip(outcomes, places, strict=True):
        first = outcome.place == 1
        draw_panel(surface, row, mix(LEATHER, GOLD, 0.14 * first), GOLD if first else None)
        token, text, points, total = columns(inset(row, 7 * u, 3 * u), (42, 296, 50, 62), 7 * u)
        draw_verdict_token(surface, outcome.verdict, token)
        _draw_story(surface, text, outcome, result, round_result)
        if outcome.points:
            colour = GOLD if outcome.points > 0 else _LOSS
            write(surface, words.signed(outcome.points), points, 32 * u, colour)
        _draw_total(surface, inset(total, 0, 4 * u), outcome, leads=0 < outcome.total == best)
    return {outcome.seat: row for outcome, row in zip(outcomes, places, strict=True)}


def _draw_story(
    surface: Surface, rect: Rect, outcome: Outcome, result: GameResult, round_result: RoundResult
) -> None:
    line_px = min(rect.h * 0.46, 44 * unit(surface))
    rect = inset(rect, 0, max(0.0, rect.h - 2.6 * line_px) / 2)
    top, below = rows(rect, (line_px, rect.h - line_px))
    lock = outcome.lock
    time = words.seconds(lock.time_s - round_result.round.start_s) if lock and lock.seen else ""
    time_px = text_width(time, line_px * 0.66) + 2
    name, clock = columns(top, (top.w - time_px - line_px / 4, time_px), line_px / 4)
    colour = mix(seat_colour(outcome.seat), CREAM, 0.35)
    write(surface, result.player(outcome.seat).name, name, line_px, colour, align="left")
    write(surface, time, clock, line_px * 0.66, SAND, align="right")
    ink = AMBER if outcome.verdict is Verdict.UNSURE else CREAM
    story = words.story(outcome, result, round_result)
    write(surface, story, below, line_px * 0.58, ink, font=Font.PLAIN, align="left")


def _draw_total(surface: Surface, rect: Rect, outcome: Outcome, *, leads: bool) -> None:
    colour = seat_colour(outcome.seat)
    plate = inset(rect, 0, max(0, rect.h - rect.w) / 2)
    draw_panel(surface, plate, colour, INK)
    write(
        surface, str(outcome.total), inset(plate, plate.w * 0.08, 0), plate.h * 0.68, ink_on(colour)
    )
    if leads:
        badge = square(
            (plate.right - plate.w * 0.06, plate.top + plate.w * 0.1), min(plate.size) * 0.44
        )
        draw_token(surface, Icon.STAR, badge, GOLD)
