"""Saving a round's clip or the game's report from the replay window."""

import math
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from referee.draw import theme
from referee.draw.panels import draw_heading, draw_panel, draw_parchment
from referee.export.annotate import write_clip
from referee.export.report import write_video_report
from referee.game.lock import Round
from referee.i18n import _
from referee.ui.app import App, Scene
from referee.ui.dialog import Dialog
from referee.ui.replay.jobs import Job, Report
from referee.ui.replay.review import Review
from referee.ui.widgets import Ui


def share_clip(app: App, review: Review, round_: Round | None) -> None:
    if round_ is None or not round_.has_target:
        app.toast(_("Enter this round's cards first."))
    elif not review.result_of(round_):
        app.toast(_("The analysis has not reached this round yet."))
    else:
        write = partial(write_clip, review.video, review.result, round_.number)
        app.push(Saving(app, review, write, f"round{round_.number}.mp4"))


def share_report(app: App, review: Review) -> None:
    if not review.marking.judged:
        app.toast(_("Enter this round's cards first."))
    elif not review.observations.finished:
        app.toast(_("The report can be saved once the analysis is done."))
    else:
        write = partial(write_video_report, review.video, review.result)
        app.push(Saving(app, review, write, "report.html"))


class Saving(Scene):
    """Writes a new file beside the video, and says where it is."""

    floats = True

    def __init__(self, app: App, review: Review, write: Callable[..., None], ending: str) -> None:
        super().__init__(app)
        self._review, self._write, self._ending = review, write, ending
        self._path = Path()
        self._job = Job(self._work)

    def show(self, ui: Ui) -> None:
        draw_parchment(ui.surface, ui.rect(320, 230, 640, 260))
        draw_heading(ui.surface, _("Saving…"), ui.rect(350, 250, 580, 64), theme.RUST)
        bar = ui.rect(370, 340, 540, 32)
        draw_panel(ui.surface, bar, theme.LEATHER)
        done = bar.move_to(w=bar.h + (bar.w - bar.h) * self._job.share)
        draw_panel(ui.surface, done, theme.GOLD, theme.LEATHER)
        if ui.button(_("Cancel"), ui.rect(540, 408, 200, 54), pygame.K_ESCAPE):
            self.app.pop(self)
        elif not self._job.running:
            self.app.replace(self._ending_dialog())

    def close(self) -> None:
        self._job.close()

    def _work(self, report: Report) -> None:
        self._path = self._review.files.new_path(self._ending)
        self._write(
            self._path,
            mirrored=self._review.setup.mirrored,
            progress=lambda done_s, total_s: report(done_s / (total_s or math.inf)),
        )

    def _ending_dialog(self) -> Dialog:
        if self._job.error:
            return Dialog(self.app, _("Not saved"), str(self._job.error))
        path = self._path.absolute()
        answers = {
            _("OK"): None,
            _("Open it"): partial(webbrowser.open, path.as_uri()),
            _("Open its folder"): partial(webbrowser.open, path.parent.as_uri()),
        }
        return Dialog(self.app, _("Saved"), f"{path.name}\n{path.parent}", answers)
