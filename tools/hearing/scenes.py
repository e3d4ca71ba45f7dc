"""Tables at which three people teach a word, and then say it among other words and noise."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from referee.hearing.samples import RATE, Samples
from tools.hearing import acoustics
from tools.hearing.acoustics import add, at_level, stretch_of
from tools.hearing.corpus import Clip

T = TypeVar("T")

TAUGHT_TAKES, PLAYERS = 3, 3
_MOST_SHOUTS, _OTHER_WORDS, _STRANGERS = 3, 4, 3
_LEVEL_DB = -26


@dataclass(frozen=True, slots=True)
class Manner:
    """How a game sounds."""

    noise_db: float
    """Under the voices."""
    is_shouted: bool = False
    """And echoed, unlike the lesson."""
    lesson_noise_db: float = 35
    pauses_s: tuple[float, float] = (0.7, 1.2)
    """The shortest and longest between words."""


MANNERS = {
    "quiet": Manner(30),
    "noisy": Manner(10),
    "noisy lesson": Manner(10, lesson_noise_db=15),
    "shouted": Manner(15, is_shouted=True),
    "busy": Manner(8, pauses_s=(0.05, 0.4)),
}


@dataclass(frozen=True, slots=True)
class Table:
    lessons: list[list[Clip]]
    """The takes of each player."""
    said: list[Clip]
    """Their further takes, their other words, and their words from strangers."""


def tables(
    clips: Sequence[Clip], chance: Generator, *, same_word: bool, words: Collection[str] = ()
) -> Iterator[Table]:
    """Whoever said a word often enough teaches it at one table at most. `words` limits which."""
    takes = defaultdict(list)
    for clip in _shuffled(clips, chance):
        takes[clip.speaker, clip.word].append(clip)
    waiting: dict[str, dict[str, list[Clip]]] = defaultdict(dict)
    for (speaker, word), own in _shuffled(list(takes.items()), chance):
        seated = waiting[word if same_word else ""]
        if len(own) > TAUGHT_TAKES and (word in words or not words):
            seated[speaker] = own
        if len(seated) == PLAYERS:
            yield _table(list(seated.values()), _shuffled(clips, chance), chance)
            seated.clear()


def _table(players: list[list[Clip]], clips: list[Clip], chance: Generator) -> Table:
    words = {own[0].speaker: own[0].word for own in players}
    said = [c for c in clips if c.speaker not in words and c.word in words.values()][:_STRANGERS]
    for own in players:
        said += own[TAUGHT_TAKES:][:_MOST_SHOUTS]
        others = (c for c in clips if c.speaker == own[0].speaker and c.word != own[0].word)
        said += list(others)[:_OTHER_WORDS]
    return Table([own[:TAUGHT_TAKES] for own in players], _shuffled(said, chance))


def _shuffled(items: Sequence[T], chance: Generator) -> list[T]:
    return [items[index] for index in chance.permutation(len(items))]


class Room:
    """Its background is noise, music and talk in equal parts."""

    def __init__(self, sounds: list[Samples], talk: list[Samples], chance: Generator) -> None:
        self._sounds, self._talk, self._chance = sounds, talk, chance

    def lesson(self, takes: Sequence[Clip], manner: Manner) -> Samples:
        return self.record([take.samples for take in takes], Manner(manner.lesson_noise_db))[0]

    def record(self, words: Sequence[Samples], manner: Manner) -> tuple[Samples, list[float]]:
        """The sound, and when each word begins."""
        chance = self._chance
        lengths_s = np.array([RATE / 2, *map(len, words[:-1])]) / RATE
        starts_s = np.cumsum(lengths_s + chance.uniform(*manner.pauses_s, len(words))).tolist()
        sound = np.zeros(round((starts_s[-1] + 1.5) * RATE), np.float32)
        for word, start_s in zip(words, starts_s, strict=True):
            word = acoustics.shouted(word, chance) if manner.is_shouted else word
            add(sound, at_level(word, _LEVEL_DB + chance.uniform(-2, 2)), round(start_s * RATE))
        if manner.is_shouted:
            room = chance.uniform([0.3, 2], [0.6, 8])
            sound = acoustics.echoed(sound, chance, *room)[: len(sound)]
        parts = (self._sounds[:1], self._sounds[1:], self._talk)
        sources = (part[chance.integers(len(part))] for part in parts)
        noise = np.sum([at_level(stretch_of(s, len(sound), chance), 0) for s in sources], axis=0)
        return sound + at_level(noise, _LEVEL_DB - manner.noise_db), starts_s
