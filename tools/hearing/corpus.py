"""The recordings under a data folder, and which speakers serve for what."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import av
import numpy as np

from referee.hearing.samples import RATE, Samples

Use = Literal["train", "tune", "test"]

TALKERS: dict[Use, tuple[str, ...]] = {
    "train": ("en_US_f_Allison", "es_MX_f_Allison", "it_IT_m_Carlo"),
    "tune": ("ru_RU_f_IvrvoiceRU",),
    "test": ("fr_CA_f_June", "it_IT_f_Menardi"),
}
ROOMS: dict[Use, tuple[str, ...]] = {
    "train": ("city*", "rain*", "fireplace*", "boat*", "birds*", "macroform-[cr]*"),
    "tune": ("city*", "pink-noise*", "macroform-the*"),
    "test": ("coffee-shop*", "manolo*", "reno*"),
}
NEW_WORDS = ("down", "go", "left")
"""The network never learns to match these, so they stand for a word that a player makes up."""
_RAW_FORMATS = {".g722": "g722"}
_WORD_DEPTH_DB = 25


@dataclass(frozen=True, slots=True, eq=False)
class Clip:
    """One word, from its beginning to its end."""

    speaker: str
    word: str
    samples: Samples


def read(path: Path) -> Samples:
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(str(path), "r", format=_RAW_FORMATS.get(path.suffix)) as container:
        frames = [*container.decode(audio=0), None]
        pieces = [piece.to_ndarray()[0] for frame in frames for piece in resampler.resample(frame)]
    return np.concatenate([np.zeros(0), *pieces], dtype=np.float32)


def use_of(speaker: str) -> Use:
    """Piper, and flite but for one voice, are never trained on."""
    if speaker.startswith(("piper", "flite")):
        return "train" if speaker == "flite-rms" else "test"
    lot = zlib.crc32(speaker.encode()) % 10
    return "train" if lot < 6 else "tune" if lot < 8 else "test"


def commands(data: Path, use: Use) -> list[Clip]:
    """Real people's words, from Speech Commands."""
    clips = []
    for path in sorted(data.glob("commands/*/*_nohash_*")):
        *word, speaker = path.name.partition("_nohash")[0].split("_")
        if use_of(speaker) == use:
            clips.append(_clip(speaker, word[0] if word else path.parent.name, path))
    return clips


def synthetic(data: Path, use: Use) -> list[Clip]:
    paths = (path for path in sorted(data.glob("synthetic/*/*")) if use_of(path.parent.name) == use)
    return [_clip(path.parent.name, path.name.partition(".")[0], path) for path in paths]


def digits(data: Path) -> list[Clip]:
    """The Free Spoken Digit Dataset, which is only for testing."""
    named = ((path, path.stem.split("_")) for path in sorted(data.glob("digits/*.wav")))
    return [_clip(speaker, word, path) for path, (word, speaker, _) in named]


def talk(data: Path, use: Use) -> Iterator[tuple[str, Samples]]:
    """Each talker's name, and all their prompts in a row."""
    for talker in TALKERS[use]:
        paths = sorted((data / "talk" / talker).rglob("*.*"))
        spoken = (path for path in paths if path.parent.name != "silence")
        yield talker.rpartition("_")[2], np.concatenate([read(path) for path in spoken])


def rooms(data: Path, use: Use) -> list[Samples]:
    """Noise and music."""
    return [read(path) for name in ROOMS[use] for path in sorted(data.glob(f"rooms/{name}"))]


def _clip(speaker: str, word: str, path: Path) -> Clip:
    samples, hop = read(path), RATE // 100
    sharpened = np.append(samples[1:] - 0.9 * samples[:-1], 0)
    power = (sharpened[: len(samples) // hop * hop].reshape(-1, hop) ** 2).mean(axis=1)
    least = max(power.max() * 10 ** (-_WORD_DEPTH_DB / 10), min(3 * power.min(), power.max() / 8))
    loud = np.flatnonzero(power >= least)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 12) + 1)
    run = max(runs, key=lambda rows: power[rows].sum())
    return Clip(speaker, word, samples[max(run[0] - 1, 0) * hop : (run[-1] + 3) * hop])
