"""python -m tools.screenshots OUT_DIR, or --manual to renew the pictures in docs/images."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, product
from pathlib import Path

import pygame
from PIL import Image

from referee.assets import home
from referee.i18n import LANGUAGES, set_language
from referee.ui.app import App
from tools.driver import Driver
from tools.screenshots.checks import layout_faults
from tools.screenshots.club import club_tour
from tools.screenshots.practice import practice_tour
from tools.screenshots.replay import replay_tour
from tools.screenshots.sample import save_sample_verdict
from tools.screenshots.screens import Stage

ROOT = Path(__file__).resolve().parents[2]
SIZES = ((1280, 720), (1920, 1080))
FOOTAGE = {2: "tests/footage/thumb_up_gun.mp4", 6: "tests/footage/six_players.mp4"}
HARD_NAMES = (
    "Zoë",
    "Maximiliana Wolkenstein-Bauers",
    "Bo",
    "Hubertusjohannesvandenbroeckje",
    "Al",
    "Di",
)
MANUAL_NAMES = ("Zoë", "Ana", "Bo", "Mamie", "Sam", "Lotte")
MANUAL_PRACTICE = ("learn", "miss", "progress", "daily-finished")
MANUAL_CLUB = ("standings-month", "tournament-13")
MANUAL_PLAY = (
    *("menu", "roll-call", "race", "verdict", "slow-motion", "unsure", "order", "offer-whose"),
    *("podium", "name-card", "phone-android", "shouts"),
)


def tour(
    names: tuple[str, ...], sizes: Sequence[tuple[int, int]], languages: Sequence[str]
) -> Iterator[tuple[str, str, App]]:
    """Yield each screen's name, that of its variant, and the app while it shows them."""
    with App(sizes[0]) as app:
        stage = Stage(Driver(app), ROOT / FOOTAGE[len(names)], names)
        with stage.session:
            for name, bring_up in stage.screens():
                for size, language in product(sizes, languages):
                    app.window.size = size
                    set_language(language)
                    bring_up()
                    stage.driver.step()
                    yield name, f"{len(names)}-{language}-{size[1]}", app
                    app.quit()


def save(app: App, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    surface = app.ui.surface
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    picture.save(path, quality=78, optimize=True)


def renew_manual(images: Path) -> None:
    for name, _variant, app in tour(MANUAL_NAMES, SIZES[:1], ["en"]):
        if name in MANUAL_PLAY:
            save(app, images / f"play-{name}.jpg")
    for name, _variant, app in practice_tour(["en"]):
        if name in MANUAL_PRACTICE:
            save(app, images / f"practice-{name}.jpg")
    for name, _variant, app in club_tour(["en"]):
        if name in MANUAL_CLUB:
            save(app, images / f"club-{name}.jpg")
    for name, app in replay_tour(home()):
        save(app, images / f"{name}.jpg")
    save_sample_verdict(images)


def check_all(folder: Path) -> int:
    """Save every variant of every screen, and return the number of faults."""
    languages, faults = list(LANGUAGES), 0
    tours = [tour(HARD_NAMES[:count], SIZES, languages) for count in FOOTAGE]
    for name, variant, app in chain(*tours, practice_tour(languages), club_tour(languages)):
        save(app, folder / f"{variant}-{name}.jpg")
        for fault in layout_faults(app):
            faults += 1
            print(f"{variant}-{name}: {fault}")
    print(f"{faults} faults")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("folder", nargs="?", type=Path)
    where.add_argument("--manual", action="store_true")
    options = parser.parse_args()
    if options.manual:
        renew_manual(ROOT / "docs/images")
        return 0
    return 1 if check_all(options.folder) else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", REFEREE_HOME=scratch)
        sys.exit(main())
