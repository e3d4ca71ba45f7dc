"""Synthetic speakers, and what the ear makes of them."""

import io
import shutil
import subprocess
import wave
from functools import cache

import numpy as np
import pytest

from referee.hearing.lesson import Lesson
from referee.hearing.samples import RATE
from tools.hearing.acoustics import add, at_level

ANA, BO, STRANGER = "en-us+f3", "en-us+m3", "en-us+klatt2"
GAP_S = 1.2


@cache
def say(speaker, text, pace=150):
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    command = ["espeak-ng", "--stdout", "-v", speaker, "-s", str(pace), text]
    with wave.open(io.BytesIO(subprocess.check_output(command))) as file:
        samples = np.frombuffer(file.readframes(10**7), "<i2") / 2**15
        samples = resampled(samples, file.getframerate())
    first, last = np.flatnonzero(np.abs(samples) > 0.01)[[0, -1]]
    return samples[first:last]


def resampled(samples, rate):
    length = round(len(samples) * RATE / rate)
    return (np.fft.irfft(np.fft.rfft(samples), length) * RATE / rate).astype(np.float32)


def in_a_row(*sounds, noise_db=-60):
    """The first begins at GAP_S, the second at twice that, and so on."""
    length = round(GAP_S * (len(sounds) + 0.5) * RATE) + len(sounds[-1])
    row = at_level(np.random.default_rng(0).standard_normal(length), noise_db)
    for place, sound in enumerate(sounds, 1):
        add(row, at_level(sound, -22), round(place * GAP_S * RATE))
    return row


def takes(speaker, word):
    return [say(speaker, f"{word}!", pace) for pace in (135, 150, 170)]


def lesson_of(sound):
    lesson = Lesson()
    lesson.feed(sound, 0)
    return lesson


@cache
def taught(name, speaker, word):
    return lesson_of(in_a_row(*takes(speaker, word))).voice(name)
