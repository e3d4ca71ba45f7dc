"""Samples to power in mel bands, on the scale that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.hearing.samples import RATE, Floats, Samples

WINDOW, HOP = 400, 160
"""In samples. A spectrum has one row for each hop."""
ROW_S = HOP / RATE
WHISPER_BANDS = 80
BANDS = 60
"""Those up to 3.7 kHz, which a headset and a telephone pass too, so that all sound alike."""

_DEPTH_DB = 55
"""Under the peak. What is fainter tells only of the room and the microphone."""
_FIRST_VOICE_BAND = 6
"""At 260 Hz. Below it are hum, traffic and knocks on the table."""
_SILENCE = 1e-14
_KNEE_MEL, _KNEE_HZ, _MEL_STEP = 15, 1000, np.log(6.4) / 27
_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def spectrum(samples: Samples) -> Floats:
    """Of shape (rows, BANDS), with a row for each whole window."""
    bins = np.fft.rfft(sliding_window_view(samples, WINDOW)[::HOP] * _TAPER)
    power = bins.real**2 + bins.imag**2
    return np.asarray(power[:, : len(_filters())] @ _filters(), np.float32)


def voice_power(rows: Floats) -> Floats:
    return np.asarray(rows[:, _FIRST_VOICE_BAND:].sum(axis=1) + _SILENCE, np.float32)


def levelled(rows: Floats) -> Floats:
    """Logarithms with 1 at the peak, so that a near voice and a far one are the same."""
    share = rows / (rows[:, _FIRST_VOICE_BAND:].max() + _SILENCE)
    return np.asarray(1 + np.log10(np.maximum(share, 10 ** (-_DEPTH_DB / 10))) / 4, np.float32)


def with_all_bands(levels: Floats) -> Floats:
    """With silence in Whisper's bands that are left out here."""
    return np.pad(levels, [(0, 0), (0, WHISPER_BANDS - BANDS)], constant_values=1 - _DEPTH_DB / 40)


@cache
def _filters() -> Floats:
    """Slaney's triangles of equal area, of shape (bins, BANDS)."""
    top = _KNEE_MEL + np.log(RATE / 2 / _KNEE_HZ) / _MEL_STEP
    mels = np.linspace(0, top, WHISPER_BANDS + 2)[: BANDS + 2]
    above = _KNEE_HZ * np.exp(_MEL_STEP * (mels - _KNEE_MEL))
    edges = np.where(mels < _KNEE_MEL, mels * _KNEE_HZ / _KNEE_MEL, above)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hz = np.arange(0, edges[-1], RATE / WINDOW)[:, None]
    slopes = np.minimum((hz - low) / (middle - low), (high - hz) / (high - middle))
    return np.asarray(np.maximum(slopes, 0) * 2 / (high - low), np.float32)
