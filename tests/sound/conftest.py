import pytest

from referee.hearing.lesson import Lesson
from tests.ui.conftest import driver as driver
from tools.render.dub import quiet_room, synthetic_shout

ANA = "Pan", "fr+f3"
"""A synthetic voice, and its word."""


@pytest.fixture
def lesson(espeak):
    """The sound of Ana's three takes."""
    return quiet_room(6, [(1 + 1.5 * take, synthetic_shout(*ANA, take)) for take in range(3)])


@pytest.fixture
def voice(lesson):
    (taught := Lesson()).feed(lesson, 0)
    return taught.voice("Ana")


@pytest.fixture
def shout(espeak):
    return synthetic_shout(*ANA, take=6)
