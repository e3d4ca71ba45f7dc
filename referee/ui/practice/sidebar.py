"""The right part of the practice screen: the mirror, and how the run is going."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from pygame import Rect

from referee import words
from referee.draw.primitives import theme
from referee.draw.primitives.icons import Icon, draw_token, draw_verdict_token
from referee.draw.primitives.layout import columns, inset, rows, square
from referee.draw.primitives.marks import call_marks, state_marks
from referee.draw.primitives.panels import draw_panel
from referee.draw.primitives.skeleton import draw_skeleton
from referee.draw.primitives.typeface import Font
from referee.engine.session import Session
from referee.game.pose import FLAT, Pair
from referee.game.skills import Rule
from referee.game.verdict import Call
from referee.i18n import _
from referee.practice.coach import Coach
from referee.practice.courses import Classic, Sprint, Timed, WeakSpots, right_count
from referee.practice.drill import DealtDrill, Drill, DrillPhase
from referee.practice.opponent import COMPUTER, PLAYER_SEAT
from referee.practice.stats import streak
from referee.records.plan import SPRINTS_S, Mode, Opponent, PracticePlan
from referee.ui.cameras import show_picture
from referee.ui.practice.board import lesson_of, show_hands
from referee.ui.practice.ghost import ghost_figure, show_race
from referee.ui.widgets import Ui
from referee.words import calls
from referee.words import practice as practice_words

_MIRROR = (836, 92, 420, 276)
_STATUS = (836, 380, 420, 320)
_OPPONENT = (848, 644, 396, 46)
_MOST_PIPS = 15
_MOST_SPOTS = 2

Figure = tuple[str, str]
"""A label and its value."""


def show_mirror(ui: Ui, session: Session, drill: Drill) -> None:
    rect = ui.rect(*_MIRROR)
    draw_panel(ui.surface, rect, theme.NIGHT, theme.SAND)
    room = inset(rect, ui.px(6))
    view = None if session.status.error else show_picture(ui, room, session, mirrored=True)
    if view is None:
        return
    hints = hints_of(drill)
    ui.surface.set_clip(view.rect)
    for side in drill.plan.sides:
        if hand := drill.seat and drill.seat.hands[side]:
            marks = call_marks(hints, side) if hints else state_marks(hand)
            draw_skeleton(ui.surface, [view.to_screen(point) for point in hand.points], marks)
    ui.surface.set_clip(None)
    if advice := min(drill.observations.advice, default=None):
        ui.notice(words.advice_text(advice), room.move_to(h=ui.px(52), top=room.top))


def hints_of(drill: Drill) -> Call | None:
    """Only Learn says which fingers are right before the lock."""
    return drill.call_now() if lesson_of(drill) and drill.phase is DrillPhase.DEALT else None


def show_status(ui: Ui, coach: Coach, look_of: Callable[[str], int | None]) -> Rule | None:
    """Returns the lesson that the player turned to, if they did."""
    drill, rect = coach.drill, ui.rect(*_STATUS)
    draw_panel(ui.surface, rect, theme.LEATHER, theme.mix(theme.LEATHER, theme.SAND, 0.3))
    heading, pips, body = rows(inset(rect, ui.px(14), ui.px(10)), (50, 28, 206), ui.px(8))
    _show_pips(ui, pips, drill)
    if lesson := lesson_of(drill):
        _show_hints(ui, body, drill)
        return _choose_lesson(ui, heading, coach.dealer.rules, lesson.rule)
    ui.text(_heading(drill), heading, 40, theme.GOLD, font=Font.TITLE)
    if is_classic(drill) or _is_sprint(drill):
        body.h -= ui.px(_OPPONENT[3] + 6)
    figures = _figures(drill)
    if coach.ghost and isinstance(drill, DealtDrill):
        figures.append(ghost_figure(coach.ghost, drill))
        show_race(ui, rows(body, [1] * 4)[-1], coach.ghost, drill, look_of)
    elif coach.plan.mode is Mode.DAILY:
        figures.append((_("Days in a row"), str(coach.days)))
        figures += [(_("This try"), _("does not count"))] * coach.is_retry
    else:
        figures.append((_("Streak"), str(streak(coach.record.attempts))))
        if coach.best:
            figures.append((_("Personal best"), practice_words.score_text(coach.best)))
    _show_figures(ui, body, figures)
    return None


def is_classic(drill: Drill) -> bool:
    return isinstance(drill, DealtDrill) and isinstance(drill.course, Classic)


def _is_sprint(drill: Drill) -> bool:
    return isinstance(drill, DealtDrill) and isinstance(drill.course, Sprint)


def choose_contest(ui: Ui, drill: Drill) -> PracticePlan:
    """Classic's opponent, or a Sprint's length."""
    plan, rect = drill.plan, ui.rect(*_OPPONENT)
    if _is_sprint(drill):
        lengths = {length_s: words.seconds(length_s, 0) for length_s in SPRINTS_S}
        return replace(plan, sprint_s=ui.stepper(_("Length"), rect, lengths, plan.sprint_s))
    if not is_classic(drill):
        return plan
    names = {each: practice_words.opponent_name(each) for each in Opponent}
    labels = {each: _("Against: {name}").format(name=name) for each, name in names.items()}
    return replace(plan, opponent=ui.stepper(_("Opponent"), rect, labels, plan.opponent))


def _show_figures(ui: Ui, rect: Rect, figures: Sequence[Figure]) -> None:
    for row, (label, value) in zip(rows(rect, [1] * max(4, len(figures))), figures, strict=False):
        name, number = columns(row, (1, 1), ui.px(8))
        ui.text(label, name, 26, theme.SAND, font=Font.PLAIN, align="left")
        ui.text(value, number, 29, theme.CREAM, align="right")


def _heading(drill: Drill) -> str:
    if not isinstance(drill, DealtDrill):
        return _("Round {number}").format(number=drill.round.number if drill.round else 1)
    if isinstance(drill.course, Sprint):
        return words.seconds(math.ceil(max(0, drill.course.duration_s - drill.clock_s)), 0)
    number = len(drill.counted) + (drill.phase not in (DrillPhase.JUDGED, DrillPhase.FINISHED))
    return _("Round {number} of {count}").format(number=max(1, number), count=drill.course.deals)


def _figures(drill: Drill) -> list[Figure]:
    course = drill.course if isinstance(drill, DealtDrill) else None
    if isinstance(drill, DealtDrill) and drill.course.has_computer:
        lock = drill.other_locks.get(COMPUTER.seat)
        locked = lock and drill.phase is DrillPhase.DEALT and lock.time_s <= drill.now_s
        name = practice_words.opponent_name(drill.plan.opponent)
        scores = drill.result.scores
        return [
            (_("You"), words.points_text(scores[PLAYER_SEAT])),
            (name, _("has locked!") if locked else words.points_text(scores[COMPUTER.seat])),
        ]
    figures = [(_("Right locks"), str(right_count(drill.attempts)))]
    if isinstance(drill, DealtDrill) and isinstance(course, Timed):
        figures.append((_("Total time"), words.seconds(drill.score, 1)))
    if isinstance(course, WeakSpots):
        spots = [practice_words.skill_name(spot) for spot in course.spots[:_MOST_SPOTS]]
        figures += [(_("Weak spot"), spot) for spot in spots or [_("none so far")]]
    return figures


def _show_pips(ui: Ui, rect: Rect, drill: Drill) -> None:
    """A token for each of the last attempts, and a hole for each deal to come."""
    attempts = drill.counted[-_MOST_PIPS:]
    deals = drill.course.deals if isinstance(drill, DealtDrill) else math.inf
    count = int(min(deals, _MOST_PIPS))
    step = min(rect.w / count, rect.h * 1.3)
    for at in range(count):
        centre = rect.centerx + (at - (count - 1) / 2) * step, rect.centery
        place = square(centre, min(rect.h, step * 0.92))
        if at < len(attempts):
            draw_verdict_token(ui.surface, attempts[at].verdict, place)
        else:
            draw_token(ui.surface, None, inset(place, place.w * 0.2), theme.WOOD)


def _choose_lesson(ui: Ui, rect: Rect, lessons: Sequence[Rule], lesson: Rule) -> Rule | None:
    back, title, on = columns(rect, (1, 6, 1), ui.px(8))
    at = lessons.index(lesson)
    name = f"{at + 1}. {practice_words.rule_name(lesson)}"
    ui.text(name, title, 34, theme.GOLD, font=Font.TITLE)
    earlier = ui.button(_("Previous"), back, icon=Icon.LEFT, enabled=at > 0)
    later = ui.button(_("Next"), on, icon=Icon.RIGHT, enabled=at + 1 < len(lessons))
    return lessons[at + later - earlier] if earlier or later else None


def _show_hints(ui: Ui, rect: Rect, drill: Drill) -> None:
    hands, line = rows(rect, (4, 1))
    hints = hints_of(drill)
    if not (hints and drill.round):
        show_hands(ui, hands, drill, Pair(FLAT, FLAT), None)
        return
    target = drill.round.target
    show_hands(ui, hands, drill, target, hints)
    ui.text(calls.hint(hints, target), line, 28)
