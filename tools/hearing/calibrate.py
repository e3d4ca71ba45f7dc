"""Fit the odds on speakers left out of training, into models/ear_odds.json."""

import argparse
import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from referee.assets import shipped
from referee.hearing.impression import Impression, network
from referee.hearing.odds import ODDS, SIGNS, signs
from referee.hearing.samples import Samples
from referee.hearing.stream import OnsetStream
from referee.hearing.voice import Voice
from tools.hearing import corpus
from tools.hearing.scenes import MANNERS, Manner, Room, tables

OTHER, OWN, BORROWED = range(3)
PRIORS = np.array([40, 1, 0.4])
"""For each shout, so many other onsets are expected, and so many strangers with the same word."""
_RIDGE = 1e-6


def impressions(sound: Samples) -> list[Impression]:
    stream = OnsetStream()
    return [network().impression(onset) for onset in stream.feed(sound, 0) + stream.finish()]


def _loudest_at(heard: list[Impression], start_s: float) -> list[Impression]:
    near = [each for each in heard if -0.05 <= each.onset.time_s - start_s <= 0.3]
    return sorted(near, key=lambda each: each.onset.level_db)[-1:]


def trials(data: Path) -> Iterator[tuple[list[float], int]]:
    """The signs of an onset against a voice, and what it truly is to that voice.

    Words that the network was trained on match better than a player's own will. Two more signs
    take up that difference, and their weights are thrown away.
    """
    chance, clips = np.random.default_rng(0), corpus.commands(data, "tune")
    room = Room(corpus.rooms(data, "tune"), [s for _, s in corpus.talk(data, "tune")], chance)
    seated = [
        table
        for words in [(), *[corpus.NEW_WORDS] * 5]
        for same_word in (True, False)
        for table in tables(clips, chance, same_word=same_word, words=words)
    ]
    for table, manner in zip(seated, cycle(MANNERS.values())):
        sound, starts_s = room.record([clip.samples for clip in table.said], manner)
        heard = impressions(sound)
        said = {
            each: clip
            for clip, start_s in zip(table.said, starts_s, strict=True)
            for each in _loudest_at(heard, start_s)
        }
        for lesson in table.lessons:
            quiet = Manner(manner.lesson_noise_db)
            sound, starts_s = room.record([clip.samples for clip in lesson], quiet)
            taught = impressions(sound)
            takes = [each.take for start_s in starts_s for each in _loudest_at(taught, start_s)]
            for each in heard if takes else ():
                truth = OTHER
                if each in said and said[each].word == lesson[0].word:
                    truth = OWN if said[each].speaker == lesson[0].speaker else BORROWED
                row = signs(each, Voice("", tuple(takes)))
                is_known = lesson[0].word not in corpus.NEW_WORDS
                yield [*row, is_known, is_known * row[SIGNS.index("word")]], truth


def fit(rows: Any, truths: Any) -> Any:
    """A logistic regression of OWN and BORROWED against OTHER, by Newton's method."""
    shares = (PRIORS / PRIORS.sum() / np.bincount(truths))[truths]
    weights = np.zeros((2, rows.shape[1]))
    for _ in range(30):
        odds = np.exp(rows @ weights.T)
        chances = odds / (1 + odds.sum(axis=1, keepdims=True))
        slope = (shares[:, None] * (chances - np.eye(3)[truths, 1:])).T @ rows + _RIDGE * weights
        spread = chances[:, :, None] * (np.eye(2) - chances[:, None, :])
        curve = np.einsum("n,nab,ni,nj->aibj", shares, spread, rows, rows).reshape(slope.size, -1)
        step = np.linalg.solve(curve + _RIDGE * np.eye(slope.size), slope.ravel())
        weights -= step.reshape(weights.shape) / 2
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    rows, truths = map(np.array, zip(*trials(parser.parse_args().data), strict=True))
    weights = fit(rows, truths)[:, : len(SIGNS)].round(2).tolist()
    named = [dict(zip(SIGNS, row, strict=True)) for row in weights]
    text = json.dumps({"own": named[0], "borrowed": named[1]}, indent=1)
    shipped(ODDS).write_text(f"{text}\n", encoding="utf-8")
    print(np.bincount(truths), named)


if __name__ == "__main__":
    main()
