"""python -m tools.screenshots.replay renews the manual's picture of the replay window."""

import os
import shutil
import tempfile
import time
from pathlib import Path

import pygame

from referee.assets import shipped
from referee.draw.words import card_name
from referee.engine.setup import Setup
from referee.records.rounds import read_rounds, rounds_beside
from referee.ui.app import App
from referee.ui.replay.scene import Replay
from tools.driver import Driver

PICTURE = Path(__file__).resolve().parents[2] / "docs/images/replay.jpg"


def main(folder: Path) -> None:
    sample = shipped("sample_videos/demo.mp4")
    video = Path(shutil.copy(sample, folder / "game.mp4"))
    with App((1280, 720), "en") as app:
        driver = Driver(app)
        scene = driver.open(Replay(app, video, Setup(names=("Zoë", "Ana", "Bo"))))

        def settle() -> None:
            while not scene.review.observations.finished or scene.playback.busy:
                time.sleep(0.2)
                driver.step()

        settle()
        for round_ in read_rounds(rounds_beside(sample))[:3]:
            for card in round_.cards:
                driver.click(card_name(card))
            driver.press("return")
        driver.press("page up")
        settle()
        pygame.image.save(app.ui.surface, PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", REFEREE_HOME=home)
        main(Path(home))
