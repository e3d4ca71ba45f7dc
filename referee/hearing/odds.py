"""From likenesses to odds, with weights that were fitted on speakers left out of training."""

import json
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.assets import shipped
from referee.hearing.impression import Impression
from referee.hearing.layers import unit
from referee.hearing.voice import FEWEST_TAKES, Voice
from referee.hearing.warping import word_likeness

ODDS = "models/ear_odds.json"
SIGNS = ("bias", "word", "speaker", "above_pause")

_FULL_PAUSE_DB = 10
"""A word that is this much louder than what came before stands alone."""


def signs(heard: Impression, voice: Voice) -> list[float]:
    """What speaks for and against its being this voice's shout, in the order of SIGNS."""
    word = np.sort(word_likeness(heard.take, voice.takes))[-FEWEST_TAKES:].mean()
    speaker = unit(np.mean([take.speaker for take in voice.takes], axis=0))
    return [
        1.0,
        float(word),
        float(speaker @ heard.take.speaker),
        min(max(heard.onset.above_pause_db / _FULL_PAUSE_DB, 0), 1),
    ]


def odds(heard: Impression, voice: Voice) -> tuple[float, float]:
    """That it is the player's shout, and that it is their word from another mouth.

    Both are against its being anything else.
    """
    own, borrowed = np.exp(_weights() @ signs(heard, voice)).tolist()
    return own, borrowed


@cache
def _weights() -> NDArray[np.float64]:
    stored = json.loads(shipped(ODDS).read_bytes())
    return np.array([[stored[case][sign] for sign in SIGNS] for case in ("own", "borrowed")])
