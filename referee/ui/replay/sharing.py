"""Saving a round's clip, a wrong call or the game's report from the replay window."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from referee.export.annotate import write_clip
from referee.export.report import write_video_report
from referee.export.wrong_call import WrongCall
from referee.game.lock import Round
from referee.game.scoring import RoundResult
from referee.i18n import _
from referee.ui.app import App
from referee.ui.jobs import Report
from referee.ui.replay.review import Review
from referee.ui.saving import Saving
from referee.ui.wrong_call import offer_to_save
from referee.video.decode.file import VideoFile


def share_clip(app: App, review: Review, round_: Round | None) -> None:
    if played := _ruled(app, review, round_):
        write = partial(write_clip, review.video, review.result, played.round.number)
        _save_beside(app, review, write, f"round{played.round.number}.mp4")


def share_report(app: App, review: Review) -> None:
    if not review.marking.judged:
        app.toast(_("Enter this round's cards first."))
    elif not review.observations.finished:
        app.toast(_("The report can be saved once the analysis is done."))
    else:
        write = partial(write_video_report, review.video, review.result)
        _save_beside(app, review, write, "report.html")


def share_wrong_call(app: App, review: Review, round_: Round | None) -> None:
    def write(report: Report) -> Path:
        with VideoFile(review.video, mirrored=review.setup.mirrored) as file:
            return call.save(file.between(*call.span_s), report)

    if played := _ruled(app, review, round_):
        call = WrongCall(played, review.result.players, review.setup)
        offer_to_save(app, played, write)


def _ruled(app: App, review: Review, round_: Round | None) -> RoundResult | None:
    """The round's result. If it has none, people are told why."""
    if round_ is None or not round_.has_target:
        app.toast(_("Enter this round's cards first."))
    elif not review.result_of(round_):
        app.toast(_("The analysis has not reached this round yet."))
    return review.result_of(round_)


def _save_beside(app: App, review: Review, write: Callable[..., None], ending: str) -> None:
    def work(report: Report) -> Path:
        path = review.files.new_path(ending)
        write(
            path,
            mirrored=review.setup.mirrored,
            progress=lambda done_s, total_s: report(done_s / (total_s or math.inf)),
        )
        return path

    app.push(Saving(app, work))
