"""Where sound swells, as at the first vowel of a shout. Nothing else reaches the network."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from referee.hearing.samples import Floats
from referee.hearing.spectrum import ROW_S, voice_power

BEFORE, AFTER = 20, 52
"""The rows of 10 ms round an onset that are listened to: enough for "st", and for two syllables."""
HISTORY = 200
"""The rows before an onset that tell how loud the room is."""

_SLOPE = 6
"""The rows on either side over which a swell is measured."""
_APART = 15
"""Rows. Of swells closer than this, only the steepest counts, which bounds the work."""
_PEAK = 20
"""The rows after an onset that hold its loudest moment."""
_PAUSE = slice(-40, -15)
"""The rows before an onset that are quiet if it begins an utterance."""
_ROOM_PERCENTILE = 30
_FEWEST_ROOM_ROWS = 30
"""Until so many were heard the room counts as silent, as a recording may begin with its shout."""
_ABOVE_ROOM_DB = 5
"""A murmur wavers by less."""
_LEAST_SWELL_DB = 2.5
_FAINTEST_DB = -80
"""About the last bit of a 16-bit recording."""


@dataclass(frozen=True, slots=True, eq=False)
class Onset:
    time_s: float
    earliest_s: float
    """When its rows begin or, if that is later, the sound."""
    rows: Floats
    """The spectrum from BEFORE it to AFTER it."""
    level_db: float
    above_room_db: float
    above_pause_db: float
    """How much louder it is than what came just before. In running talk, it is not."""


def find_onsets(rows: Floats, first_s: float, start_s: float = -math.inf) -> Iterator[Onset]:
    """Those with HISTORY rows before them, and AFTER after.

    The first row is at `first_s`. Any before `start_s` stand in for sound that was never heard.
    """
    power = voice_power(rows)
    means = np.convolve(power**0.25, np.full(_SLOPE, 1 / _SLOPE), "valid")
    swell = np.concatenate([np.zeros(_SLOPE), means[_SLOPE:] - means[:-_SLOPE]])
    for at in range(HISTORY, len(rows) - AFTER + 1):
        if swell[at - _APART : at + _APART + 1].argmax() != _APART:
            continue
        levels = 10 * np.log10(power[at - HISTORY : at + _PEAK])
        past, peak = levels[:HISTORY], float(levels[HISTORY:].max())
        time_s = first_s + at * ROW_S
        heard = round(min((time_s - start_s) / ROW_S, HISTORY))
        room = past[-heard:] if heard >= _FEWEST_ROOM_ROWS else past
        above_room = peak - float(np.percentile(room, _ROOM_PERCENTILE))
        is_steep = 40 * np.log10(means[at] / means[at - _SLOPE]) >= _LEAST_SWELL_DB
        if is_steep and above_room >= _ABOVE_ROOM_DB and peak >= _FAINTEST_DB:
            around = rows[at - BEFORE : at + AFTER].copy()
            above_pause = peak - float(past[_PAUSE].max())
            earliest_s = max(time_s - BEFORE * ROW_S, start_s)
            yield Onset(max(time_s, start_s), earliest_s, around, peak, above_room, above_pause)
