"""Listening to a sound file or a video."""

import os
from collections.abc import Sequence

from referee.errors import RefereeError
from referee.game.shouts import Shout
from referee.hearing.ear import Ear
from referee.hearing.lesson import Lesson
from referee.hearing.samples import RATE
from referee.hearing.voice import Voice
from referee.video.decode.sound import mono_chunks


def shouts_in(path: str | os.PathLike[str], voices: Sequence[Voice]) -> tuple[Shout, ...]:
    """On the clock of a video's frames, and rounded to be printed. A silent video has none."""
    ear, shouts = Ear(voices), []
    for time_s, samples in mono_chunks(path, RATE):
        shouts += ear.feed(samples, time_s)
    return tuple(shout.rounded() for shout in shouts + ear.finish())


def voice_in(path: str | os.PathLike[str], name: str) -> Voice:
    """Learn the shout that a recording repeats."""
    lesson, has_sound = Lesson(), False
    for time_s, samples in mono_chunks(path, RATE):
        lesson.feed(samples, time_s)
        has_sound = has_sound or bool(samples.any())
    if not has_sound:
        raise RefereeError(f"{path} has no sound. Record it again, with the microphone on.")
    return lesson.voice(name)
