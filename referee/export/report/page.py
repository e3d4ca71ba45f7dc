"""Filling in the report's template."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from referee import words
from referee.draw.overlays.evidence import lock_frame
from referee.draw.overlays.exhibits import exhibits, spans
from referee.draw.overlays.footage import FrameAt, no_frame
from referee.draw.overlays.scoreboard import in_race_order
from referee.draw.overlays.solution import cancelled
from referee.engine.judge import Progress
from referee.export import pictures
from referee.export.report.chart import chart_of
from referee.export.report.templates import fill
from referee.game.asks import About, Ask
from referee.game.pose import Side
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.standings import ranked
from referee.game.target import explain
from referee.game.verdict import Verdict
from referee.i18n import _
from referee.records.storage import check_output, write_text
from referee.video.decode.seek import Seeker
from referee.video.frame import Frame

_ROUNDING_S = 1e-3


def write_report(
    result: GameResult, output: Path, title: str, frame_at: FrameAt = no_frame
) -> None:
    """`title` says which game it is. Locks that `frame_at` has no frame for get no picture."""
    rounds = [played.round for played in result.rounds]
    page = fill(
        "report.html",
        title=title,
        result=result,
        standings=ranked(result),
        chart=chart_of(result),
        cards=sorted({card for round_ in rounds for card in round_.cards}, key=str),
        hands=dict.fromkeys((side, round_.target[side]) for round_ in rounds for side in Side),
        evidence=dict(_evidence(result, frame_at)),
        exhibited=partial(_exhibited, result, frame_at),
        labels=_labels(result),
        **_HELPERS,
    )
    write_text(output, page)


def write_video_report(
    video: Path,
    result: GameResult,
    output: Path,
    *,
    mirrored: bool = False,
    progress: Progress = lambda *_: None,
) -> None:
    """The report of a recording, with its pictures taken from that."""
    check_output(output, video)
    with Seeker(video, mirrored=mirrored, cache_bytes=0) as seeker:

        def frame_at(time_s: float) -> Frame:
            progress(time_s, seeker.video.duration_s)
            return seeker.seek(time_s + _ROUNDING_S)

        write_report(result, output, video.name, frame_at)


def _evidence(result: GameResult, frame_at: FrameAt) -> Iterator[tuple[tuple[int, int], str]]:
    """The pictures by the round's index and the seat. In order of time, which spares seeking."""
    for index, played in enumerate(result.rounds):
        for outcome in sorted(played.outcomes, key=lambda o: o.lock.time_s if o.lock else 0.0):
            if frame := lock_frame(outcome.lock, frame_at):
                yield (index, outcome.seat), pictures.lock_image(frame, outcome).address


def _exhibited(
    result: GameResult, frame_at: FrameAt, played: RoundResult, question: Ask
) -> Iterator[tuple[int | None, str, str]]:
    """The seat, caption and picture of all that there is to show for a question."""
    asks = [ask for ask in played.asks if ask.about is About.ORDER]
    for ask in asks if question.about is About.ORDER else [question]:
        name = result.player(ask.seat).name if ask.seat and ask in asks else ""
        for exhibit in exhibits(ask, result, played):
            if frame := frame_at(exhibit.time_s):
                caption = " · ".join(filter(None, (name, exhibit.caption)))
                yield ask.seat, caption, pictures.exhibit_image(frame, exhibit).address


def _facts(outcome: Outcome, played: RoundResult) -> Iterator[tuple[str, str]]:
    lock = outcome.lock
    if lock and lock.seen:
        yield _("Time"), words.lock_time(lock, played.round)
        firsts = [o.lock for o in played.outcomes if o.place == 1 and o.lock]
        gap_s = lock.time_s - min((first.time_s for first in firsts), default=lock.time_s)
        if any(timed.from_s is not None for timed in (lock, *firsts)):
            gap_s = 0.0  # it is not known
        sign = "+" if gap_s > 0 else "\N{MINUS SIGN}"
        yield _("Gap to first"), sign + words.seconds(abs(gap_s)) if gap_s else "\N{EN DASH}"
        if outcome.verdict is outcome.call.verdict and not lock.long_hidden:
            # Rounded down, and never to a hundred: a camera is never wholly sure.
            percent = min(99, math.floor(100 * outcome.call.certainty))
            yield _("Certainty"), _("{percent}%").format(percent=percent)
    yield _("Points"), words.signed(outcome.points)


def _labels(result: GameResult) -> dict[str, str]:
    return {
        "standings": words.standings_name(result),
        "provisional": _("Some locks are unsure, and score nothing until the players settle them."),
        "open": _("The players have yet to answer these questions."),
        "earlier": _("Earlier"),
        "later": _("Later"),
        "chart": _("Scores after each round"),
        "target": _("Target"),
        "steps": _("Card by card"),
        "corrected": _("Corrected by the players"),
        "legend": _(
            "Each picture shows the left and the right hand as they locked. A tick marks a finger "
            "that is right, a cross one that is wrong, and a question mark one in doubt."
        ),
    }


_HELPERS = {
    "About": About,
    "Side": Side,
    "Verdict": Verdict,
    "cancelled": cancelled,
    "explain": explain,
    "facts": _facts,
    "in_race_order": in_race_order,
    "pictures": pictures,
    "spans": spans,
}
