"""What shouting, a small throat, a room and a microphone do to a voice."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from referee.hearing.samples import RATE, Samples

_FRAME, _ENVELOPE = 512, 24
"""In samples: a frame, and the part of its cepstrum that holds the formants but not the pitch."""


def sped_up(samples: Samples, factor: float) -> Samples:
    """As a tape would be: higher, shorter, and from a smaller throat."""
    size = _fast_size(len(samples))
    wanted = round(size / factor / 64) * 64
    faster = np.fft.irfft(np.fft.rfft(samples, size), wanted) * wanted / size
    return faster[: len(samples) * wanted // size].astype(np.float32)


def raised(samples: Samples, pitch: float, formants: float = 1.0) -> Samples:
    """Higher and hastier by the factor `pitch`, while the formants move by their own."""
    hop, taper = _FRAME // 2, np.sqrt(np.hanning(_FRAME + 1)[:-1])
    faster = sped_up(samples, pitch)
    bins = np.fft.rfft(sliding_window_view(np.pad(faster, (hop, _FRAME)), _FRAME)[::hop] * taper)
    cepstrum = np.fft.irfft(np.log(np.abs(bins) + 1e-3 * np.abs(bins).max() + 1e-9))
    cepstrum[:, _ENVELOPE : 1 - _ENVELOPE] = 0
    envelope = np.fft.rfft(cepstrum).real
    source = np.minimum(np.round(np.arange(hop + 1) * pitch / formants).astype(int), hop)
    frames = np.fft.irfft(bins * np.exp(envelope[:, source] - envelope)) * taper
    joined = (frames[1:, :hop] + frames[:-1, hop:]).ravel()
    return np.asarray(joined[: len(faster)], np.float32)


def shouted(samples: Samples, chance: Generator, effort: float = 1.0) -> Samples:
    """At full effort: 2 to 5 semitones higher, as much hastier, brighter, and a little harsh."""
    pitch = 2 ** (effort * chance.uniform(2, 5) / 12)
    higher = raised(samples, pitch, 1 + effort * chance.uniform(0, 0.05))
    bright = filtered(higher, np.array([-6, -5, -2, 1, 3, 3, 0]) * effort * chance.uniform(0.4, 1))
    drive = 0.1 + effort * chance.uniform(0, 1.5)
    return np.asarray(np.tanh(drive * bright / (np.abs(bright).max() + 1e-9)), np.float32)


def childlike(samples: Samples, chance: Generator) -> Samples:
    return raised(samples, chance.uniform(1.3, 1.55), chance.uniform(1.15, 1.3))


def filtered(samples: Samples, gains_db: np.typing.ArrayLike) -> Samples:
    """There is a gain for each of the seven octaves from 125 Hz."""
    size = _fast_size(len(samples))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1) / 125)
    gains = 10 ** (np.interp(octaves, np.arange(7), np.asarray(gains_db, float)) / 20)
    return np.fft.irfft(np.fft.rfft(samples, size) * gains)[: len(samples)].astype(np.float32)


def echoed(samples: Samples, chance: Generator, decay_s: float, direct_db: float) -> Samples:
    """In a room whose echo falls by 60 dB in `decay_s`, and is `direct_db` under the voice."""
    times = np.arange(round(0.7 * decay_s * RATE)) / RATE
    response = chance.standard_normal(len(times)) * 10 ** (-3 * times / decay_s) * (times > 0.003)
    response *= 10 ** (-direct_db / 20) / np.linalg.norm(response)
    response[0] = 1
    length = len(samples) + len(times)
    size = _fast_size(length)
    both = np.fft.rfft(samples, size) * np.fft.rfft(response.astype(np.float32), size)
    return np.fft.irfft(both)[:length].astype(np.float32)


def at_level(samples: Samples, level_db: float) -> Samples:
    gain = 10 ** (level_db / 20) / (np.sqrt(np.mean(samples**2)) + 1e-9)
    return np.asarray(samples * gain, np.float32)


def stretch_of(samples: Samples, length: int, chance: Generator) -> Samples:
    """From a random place, and round again if it is too short."""
    start = int(chance.integers(max(len(samples) - length, 1)))
    return np.resize(samples[start : start + length], length)


def add(sound: Samples, part: Samples, at: int) -> None:
    room = sound[at : at + len(part)]
    room += part[: len(room)]


def _fast_size(length: int) -> int:
    return -(-length // 2048) * 2048
