"""The game's sounds, synthesised when they are first played."""

import enum
import functools
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44_100
_LOUDNESS = 0.4
_ATTACK_S = 0.004
_PENTATONIC = (3, 5, 7, 10, 12, 15, 17, 19)
"""Each seat's note, in semitones above concert A. Any of them sound well together."""


class Cue(enum.Enum):
    CLICK = enum.auto()
    TICK = enum.auto()
    REVEAL = enum.auto()
    RIGHT = enum.auto()
    WRONG = enum.auto()
    QUESTION = enum.auto()
    SHOT = enum.auto()
    COIN = enum.auto()
    FANFARE = enum.auto()


class Sounds:
    """Plays cues and the seats' notes; does nothing when muted or without an audio device."""

    def __init__(self) -> None:
        self.muted = False
        try:
            pygame.mixer.init(RATE, -16, 2, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self.available = False
        else:
            self.available = True
            pygame.mixer.set_reserved(1)  # the first channel is the caller's

    @property
    def is_speaking(self) -> bool:
        return self.available and pygame.mixer.Channel(0).get_busy()

    def speak(self, samples: NDArray[np.int16] | None) -> None:
        """Mono, at `RATE`. None cuts the voice short."""
        if samples is not None and self.available:
            pygame.mixer.Channel(0).play(pygame.mixer.Sound(buffer=np.repeat(samples, 2).tobytes()))
        elif self.is_speaking:
            pygame.mixer.Channel(0).stop()

    def play(self, cue: Cue) -> None:
        self._play(_wave(cue))

    def lock(self, seat: int) -> None:
        self._play(_pluck(_PENTATONIC[(seat - 1) % len(_PENTATONIC)]))

    def close(self) -> None:
        if self.available:
            pygame.mixer.quit()

    def _play(self, wave: Wave) -> None:
        if self.available and not self.muted:
            samples = (np.clip(wave * _LOUDNESS, -1, 1) * np.iinfo(np.int16).max).astype(np.int16)
            pygame.mixer.Sound(buffer=np.repeat(samples, 2).tobytes()).play()


def _fading(duration_s: float) -> tuple[Wave, Wave]:
    """The times of a sound's samples, and an envelope that strikes and dies away."""
    times = np.arange(round(duration_s * RATE), dtype=np.float64) / RATE
    return times, np.minimum(times / _ATTACK_S, 1) * np.exp(-6 * times / duration_s)


@functools.cache
def _pluck(semitones: int, duration_s: float = 0.6) -> Wave:
    """A banjo string: the higher an overtone, the sooner it dies."""
    times, envelope = _fading(duration_s)
    phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * times
    overtones = [np.sin(n * phase) * envelope ** (1 + n / 4) / n for n in range(1, 6)]
    return np.asarray(np.mean(overtones, axis=0) * 3)


def _tune(notes: Sequence[int], beat_s: float) -> Wave:
    beat, plucks = round(beat_s * RATE), [_pluck(note, 0.9) for note in notes]
    wave = np.zeros(beat * len(notes) + len(plucks[0]))
    for index, pluck in enumerate(plucks):
        wave[index * beat :][: len(pluck)] += pluck
    return wave


def _gunshot() -> Wave:
    times, envelope = _fading(0.6)
    crack = np.random.default_rng(0).uniform(-1, 1, len(times))
    rumble = np.convolve(crack, np.ones(40) / 8, "same")
    return np.asarray(1.5 * crack * envelope**5 + 2 * rumble * envelope)


@functools.cache
def _wave(cue: Cue) -> Wave:
    match cue:
        case Cue.CLICK:
            return 0.4 * _pluck(-2, 0.06)
        case Cue.TICK:
            return _pluck(-9, 0.25)
        case Cue.REVEAL:
            return 0.7 * _tune((-9, -2, 3, 7), 0.015)
        case Cue.RIGHT:
            return _tune((3, 7, 10), 0.08)
        case Cue.WRONG:
            return _tune((-9, -15), 0.14)
        case Cue.QUESTION:
            return _tune((-2, 4), 0.14)
        case Cue.SHOT:
            return _gunshot()
        case Cue.COIN:
            return 0.6 * _tune((14, 19), 0.07)
        case Cue.FANFARE:
            return _tune((-2, 3, 7, 10, 10, 7, 10, 15), 0.14)
