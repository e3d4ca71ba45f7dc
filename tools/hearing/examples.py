"""Spoil words, talk and noises in many ways, and keep their onsets in DATA/examples.npz."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from referee.hearing.onsets import AFTER, BEFORE, HISTORY, find_onsets
from referee.hearing.samples import RATE, Floats, Samples
from referee.hearing.spectrum import BANDS, HOP, ROW_S, WINDOW, levelled, spectrum
from tools.hearing import acoustics, corpus, noises
from tools.hearing.acoustics import add, at_level, stretch_of
from tools.hearing.corpus import Clip

THROATS = (0.88, 1.0, 1.0, 1.14, 1.3)
"""A voice that is sped up by one of these counts as another speaker's."""
NO_WORD, TALK = "(noise)", "(talk)"

_LEAD, _LENGTH = RATE // 2, 3 * RATE // 2
_PAST = HISTORY - _LEAD // HOP + 5


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    levels: Floats
    spoken: Floats
    """For each 20 ms, 1 if it is part of the word."""
    speaker: str
    word: str


class Stage:
    """Plays sounds in random rooms."""

    def __init__(self, data: Path, use: corpus.Use, chance: Generator) -> None:
        self.chance = chance
        self.talkers, self.talk = map(list, zip(*corpus.talk(data, use), strict=True))
        self.rooms = corpus.rooms(data, use)

    def word(self, clip: Clip, throat: float, others: list[Clip]) -> Example | None:
        chance, effort = self.chance, self.chance.uniform(-1, 1.2)

        def said(samples: Samples) -> Samples:
            samples = acoustics.sped_up(samples, throat) if throat != 1 else samples
            if effort > 0:
                return at_level(acoustics.shouted(samples, chance, effort), 0)
            return at_level(acoustics.raised(samples, chance.uniform(0.88, 1.05)), 0)

        word, sound = said(clip.samples), np.zeros(_LENGTH, np.float32)
        add(sound, word, _LEAD)
        if chance.random() < 0.25:
            after = clip if chance.random() < 0.6 else others[chance.integers(len(others))]
            add(sound, said(after.samples), _LEAD + len(word) + int(chance.integers(200, 3000)))
        if chance.random() < 0.1:
            before = said(others[chance.integers(len(others))].samples)[-_LEAD + 2500 :]
            add(sound, before * chance.uniform(0.3, 1), _LEAD - len(before) - 2000)
        spoken = np.zeros(_LENGTH // HOP, np.float32)
        spoken[_LEAD // HOP : (_LEAD + len(word)) // HOP] = 1
        return self._heard(sound, spoken, f"{clip.speaker}*{throat}", clip.word)

    def syllables(self, count: int) -> Iterator[Clip]:
        """Pieces of talk, each a word of its own, as players may teach any word."""
        for number in range(count):
            talker = int(self.chance.integers(len(self.talk)))
            sound = stretch_of(self.talk[talker], 4 * RATE, self.chance)
            for onset in islice(find_onsets(spectrum(sound), 0), 1):
                piece = sound[round((onset.time_s - 0.06) * RATE) :]
                piece = piece[: round(self.chance.uniform(0.22, 0.45) * RATE)]
                fade = np.minimum(np.hanning(len(piece)) * 8, 1).astype(np.float32)
                yield Clip(self.talkers[talker], f"({number})", piece * fade)

    def talking(self) -> Example | None:
        sound = at_level(self._one_of(self.talk), 0)
        sound = acoustics.raised(sound, *self.chance.uniform([0.7, 0.85], [1.4, 1.25]))
        sound = np.pad(sound, (0, _LENGTH))[:_LENGTH]
        power = (sound.reshape(-1, HOP) ** 2).mean(axis=1)
        spoken = np.convolve(power > power.max() / 300, np.ones(5), "same") > 0
        return self._heard(sound, spoken.astype(np.float32), "", TALK)

    def noise(self) -> Example | None:
        if (kind := self.chance.integers(5)) < 3:
            sound = np.zeros(_LENGTH, np.float32)
            make = (noises.clap, noises.cough, noises.notes)[kind]
            add(sound, at_level(make(self.chance), 0), _LEAD)
        else:
            sound = at_level(self._one_of(self.rooms), 0)
        return self._heard(sound, np.zeros(_LENGTH // HOP, np.float32), "", NO_WORD)

    def _one_of(self, sounds: list[Samples]) -> Samples:
        return stretch_of(sounds[self.chance.integers(len(sounds))], _LENGTH, self.chance)

    def _background(self) -> Samples:
        chance = self.chance
        sound = at_level(self._one_of(self.rooms), chance.uniform(-12, 0))
        sound += at_level(self._one_of(self.rooms), chance.uniform(-20, 0))
        for _ in range(chance.choice([0, 1, 1, 2, 5])):
            places = np.arange(_LENGTH) * chance.uniform(0.7, 1)
            talker = np.interp(places, np.arange(_LENGTH), self._one_of(self.talk))
            sound += at_level(talker.astype(np.float32), chance.uniform(-8, 0))
        return sound

    def _heard(self, sound: Samples, spoken: Floats, speaker: str, word: str) -> Example | None:
        chance = self.chance
        if chance.random() < 0.6:
            room = chance.uniform([0.15, -2], [0.8, 15])
            sound = acoustics.echoed(sound, chance, *room)[:_LENGTH]
        under_db = chance.uniform(3, 18) if chance.random() < 0.65 else chance.uniform(18, 50)
        sound = acoustics.filtered(sound, chance.normal(0, 3, 7))
        sound += at_level(self._background(), -under_db)
        if chance.random() < 0.1:
            sound = sound.clip(*np.abs(sound).max() * chance.uniform(0.15, 0.6) * np.array([-1, 1]))
        rows = spectrum(np.pad(sound, WINDOW // 2).astype(np.float32))
        rows = np.concatenate([np.zeros((_PAST, BANDS), np.float32), rows])
        onsets = find_onsets(rows, -_PAST * ROW_S)
        onset = next((each for each in onsets if each.time_s < _LEAD / RATE + 0.3), None)
        if onset is None:
            return None
        at = round(onset.time_s / ROW_S)
        return Example(levelled(onset.rows), spoken[at - BEFORE : at + AFTER : 2], speaker, word)


def examples(data: Path, use: corpus.Use, times: int) -> Iterator[Example | None]:
    """`times` is how often a real word is played with each throat."""
    stage = Stage(data, use, np.random.default_rng(0))
    real = corpus.commands(data, use)
    by_speaker = defaultdict(list)
    for clip in real + corpus.synthetic(data, use):
        by_speaker[clip.speaker].append(clip)
    for speaker, clips in by_speaker.items():
        for clip in clips:
            repeats = times * (2 if clip.word == "bang" else 1) * (2 if "kokoro" in speaker else 1)
            for throat in THROATS * max(repeats // (2 if "espeak" in speaker else 1), 1):
                yield stage.word(clip, throat, clips)
    for clip in stage.syllables(len(real) * times // 2):
        yield from (stage.word(clip, throat, [clip]) for throat in (1.0, 1.0, *THROATS[::4]))
    for _ in range(len(real) * times):
        yield from (stage.talking(), stage.talking(), stage.noise())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--times", type=int, default=2)
    options = parser.parse_args()
    made = list(filter(None, examples(options.data, "train", options.times)))
    np.savez(
        options.data / "examples.npz",
        levels=np.array([example.levels for example in made], np.float16),
        spoken=np.array([example.spoken for example in made]),
        speakers=[example.speaker for example in made],
        words=[example.word for example in made],
    )
    print(len(made), "examples")


if __name__ == "__main__":
    main()
