"""python -m tools.screenshots OUT_DIR, or --manual to renew the pictures in docs/images."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import pygame
from PIL import Image

from referee.i18n import LANGUAGES, set_language
from referee.ui.app import App
from tools.driver import Driver
from tools.screenshots.checks import layout_faults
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
MANUAL = ("menu", "roll-call", "race", "verdict", "unsure", "podium")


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("folder", nargs="?", type=Path)
    where.add_argument("--manual", action="store_true")
    options, faults = parser.parse_args(), 0
    if options.manual:
        for name, _variant, app in tour(MANUAL_NAMES, SIZES[:1], ["en"]):
            if name in MANUAL:
                save(app, ROOT / f"docs/images/play-{name}.jpg")
        return 0
    for count in FOOTAGE:
        for name, variant, app in tour(HARD_NAMES[:count], SIZES, list(LANGUAGES)):
            save(app, options.folder / f"{variant}-{name}.jpg")
            for fault in layout_faults(app):
                faults += 1
                print(f"{variant}-{name}: {fault}")
    print(f"{faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", REFEREE_HOME=home)
        sys.exit(main())
