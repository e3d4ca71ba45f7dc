"""The checks of `referee doctor` that need Pygame."""

from collections.abc import Iterator

import pygame

from referee.engine.doctor import Finding, Health
from referee.ui.app import has_display
from referee.ui.sound import Sounds


def check_display() -> Iterator[Finding]:
    if not has_display():
        yield Finding(
            Health.WARNING,
            "There is no display. `judge`, `read` and `demo` work without one.",
            "To play, start the referee from a desktop.",
        )
        return
    pygame.display.init()
    try:
        width, height = pygame.display.get_desktop_sizes()[0]
        yield Finding(Health.OK, f"The screen is {width}×{height}.")
    finally:
        pygame.display.quit()


def check_sound() -> Iterator[Finding]:
    sounds = Sounds()
    audible = sounds.available and pygame.mixer.get_driver() != "dummy"
    sounds.close()
    if audible:
        yield Finding(Health.OK, "There is a sound device.")
    else:
        yield Finding(
            Health.WARNING,
            "There is no sound device, so games are silent.",
            "Connect speakers, or choose an output in the system's settings.",
        )
