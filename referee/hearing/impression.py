"""What the network makes of an onset: which word it is, and in whose voice."""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from referee.assets import shipped
from referee.hearing.encoder import Encoder
from referee.hearing.layers import (
    Dense,
    gelu,
    sigmoid,
    softmax,
    standardised,
    unit,
    with_neighbours,
)
from referee.hearing.onsets import AFTER, BEFORE, Onset
from referee.hearing.samples import Floats
from referee.hearing.spectrum import ROW_S, levelled

ENCODER, HEADS = "models/ear_encoder.npz", "models/ear_heads.npz"
FRAMES, FRAME_S = (BEFORE + AFTER) // 2, 2 * ROW_S
SOUND_SIZE, SPEAKER_SIZE = 128, 96
TRUNK_DEPTH = 2
KINDS = ("bang", "word", "talk", "noise")


@dataclass(frozen=True, slots=True, eq=False)
class Take:
    """The features of one utterance. The sound is not among them."""

    sounds: Floats
    """A unit vector of SOUND_SIZE for each of the FRAMES. Like speech sounds are near."""
    spoken: Floats
    """For each frame, from 0 to 1: that it is part of the word."""
    speaker: Floats
    """A unit vector of SPEAKER_SIZE. Like voices are near."""


@dataclass(frozen=True, slots=True, eq=False)
class Impression:
    onset: Onset
    take: Take
    bang: float
    """From 0 to 1: that it is the word "Bang"."""
    is_talk: bool
    """It is more likely part of running talk than a word on its own."""
    is_noise: bool
    """It is more likely no voice at all."""

    @property
    def span_s(self) -> tuple[float, float]:
        """When the word begins and ends."""
        is_silent, onset = self.take.spoken < 0.5, BEFORE // 2
        before = np.append(is_silent[:onset][::-1], True).argmax()
        after = np.append(is_silent[onset + 2 :], True).argmax() + 2
        start_s = max(self.onset.time_s - int(before) * FRAME_S, self.onset.earliest_s)
        return start_s, self.onset.time_s + int(after) * FRAME_S


class Network:
    def __init__(self) -> None:
        with np.load(shipped(ENCODER)) as encoder, np.load(shipped(HEADS)) as heads:
            self._encoder = Encoder(encoder)
            self._mean, self._gain, self._limit = heads["mean"], heads["gain"], heads["limit"]
            names = (name.removesuffix(".bias") for name in heads if name.endswith(".bias"))
            self._layers = {name: Dense(heads, name) for name in names}

    def impression(self, onset: Onset) -> Impression:
        whisper, what, who = self.frames(levelled(onset.rows))
        spoken = sigmoid(self._layers["spoken"](what)[:, 0])
        speaker = unit(self._layers["speaker"](_pooled(who, spoken))[0])
        bang, _, talk, noise = softmax(self._layers["kind"](_pooled(what, spoken))[0]).tolist()
        sounds = [unit(self._layers["plain"](whisper)), unit(self._layers["learned"](what))]
        take = Take(unit(np.hstack(sounds)), spoken, speaker)
        return Impression(onset, take, bang, is_talk=talk > 0.5, is_noise=noise > 0.5)

    def frames(self, levels: Floats) -> tuple[Floats, Floats, Floats]:
        """Those of Whisper's last block, of what is said, and of who says it."""
        states, rows = self._encoder.states(levels), levels.reshape(FRAMES, -1)
        inputs = (np.hstack([*states, rows]) - self._mean) * self._gain
        inputs = inputs.clip(-self._limit, self._limit)
        whisper = inputs[:, : -rows.shape[1]][:, -states[-1].shape[1] :]
        return whisper, self._trunk("what", inputs), self._trunk("who", inputs)

    def _trunk(self, name: str, inputs: Floats) -> Floats:
        frames = gelu(self._layers[name](inputs))
        for step in range(TRUNK_DEPTH):
            around = with_neighbours(standardised(frames))
            frames = frames + gelu(self._layers[f"{name}{step}"](around))
        return standardised(frames)


def _pooled(frames: Floats, spoken: Floats) -> Floats:
    """The mean and the spread over the word, as one frame."""
    weights = (spoken[:, None] + 0.01) / (spoken + 0.01).sum()
    mean = (weights * frames).sum(axis=0)
    spread = np.sqrt(np.maximum((weights * frames**2).sum(axis=0) - mean**2, 1e-4))
    return np.concatenate([mean, spread], dtype=np.float32)[None]


@cache
def network() -> Network:
    """It has no state, so threads may share it."""
    return Network()


@cache
def features_name() -> str:
    """Takes compare only with those that the same weights made."""
    weights = shipped(ENCODER).read_bytes() + shipped(HEADS).read_bytes()
    return f"ear-{zlib.crc32(weights):08x}"
