import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

from referee.engine.judge import observe, saved_setup
from referee.engine.setup import Setup
from referee.ui.app import App
from referee.ui.replay.review import Review
from referee.ui.replay.scene import Replay
from referee.video.decode.file import VideoFile
from tests import FOOTAGE
from tools.driver import Driver

GAME = FOOTAGE / "printed_deck.mp4"


class PatientDriver(Driver):
    def wait(self, done):
        """Like `until`, for what happens on other threads."""
        self.until(lambda: done() or time.sleep(0.02), frames=10_000)
        self.step()

    def replay(self, video):
        scene = self.open(Replay(self.app, video, saved_setup(video)))
        self.wait(lambda: scene.review.observations.finished and not scene.playback.busy)
        return scene


@pytest.fixture
def driver():
    with App((640, 360)) as app:
        yield PatientDriver(app)


@pytest.fixture(scope="session")
def observed():
    with VideoFile(GAME) as frames:
        return observe(frames, Setup(printed_cards=True))


@pytest.fixture
def video(tmp_path, observed, monkeypatch):
    """A game alone in its folder, which is analysed only once, and as if its cards were boxed."""
    monkeypatch.setattr(
        Review,
        "_observe",
        lambda review, _: setattr(review, "_newest", replace(observed, cards=())),
    )
    (tmp_path / "soirée").mkdir()
    return Path(shutil.copy(GAME, tmp_path / "soirée" / "game.mp4"))


@pytest.fixture
def marked(video):
    """The same game with its rounds file."""
    shutil.copy(GAME.with_suffix(".rounds.csv"), video.with_suffix(".rounds.csv"))
    return video
