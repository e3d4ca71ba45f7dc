"""A recording's sound, on the same clock as its frames."""

import itertools
import math
from collections.abc import Iterator

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from referee.video.decode.container import open_container
from referee.video.decode.file import VideoFile

Pcm = NDArray[np.int16]
"""Stereo samples, of shape (n, 2)."""

SAMPLE_RATE = 48_000

_RUN_UP_S = 0.5
"""Decoders need some sound before the wanted part, to settle."""
_JITTER_S = 0.03
"""Stamps that are out by less than this are rounded, and do not mark a gap."""


def has_sound(video: VideoFile) -> bool:
    with open_container(video.path) as container:
        return _track(container) is not None


def sound_chunks(
    video: VideoFile, start_s: float = 0.0, end_s: float = math.inf, rate: int = SAMPLE_RATE
) -> Iterator[Pcm]:
    """The sound from `start_s` in short, gapless pieces, until `end_s` or until it ends.

    This opens the file anew, so it does not disturb the video's frames, on any thread.
    """
    total = round((end_s - start_s) * rate) if math.isfinite(end_s) else math.inf
    given = 0
    for time_s, samples in _decoded(video, start_s, rate):
        gap = round((time_s - start_s) * rate) - given
        if given and abs(gap) < _JITTER_S * rate:
            gap = 0
        pauses = (silence(min(rate, gap - done)) for done in range(0, gap, rate))
        for piece in itertools.chain(pauses, [samples[max(-gap, 0) :]]):
            count = int(min(len(piece), total - given))
            if count > 0:
                yield piece[:count]
                given += count
            if given >= total:
                return


def silence(samples: int) -> Pcm:
    return np.zeros((samples, 2), np.int16)


def _track(container: InputContainer) -> av.AudioStream | None:
    """The first track that can be decoded; an iPhone's spatial track can't."""
    return next((track for track in container.streams.audio if track.codec_context), None)


def _decoded(video: VideoFile, start_s: float, rate: int) -> Iterator[tuple[float, Pcm]]:
    """Timed samples from a little before `start_s`. Damage ends the sound, and no more."""
    resampler = av.AudioResampler("s16", "stereo", rate)
    with open_container(video.path) as container:
        if (track := _track(container)) is None:
            return
        try:
            if start_s > _RUN_UP_S:
                container.seek(int((video.origin_s + start_s - _RUN_UP_S) * av.time_base))
            for decoded in container.decode(track):
                for piece in resampler.resample(decoded):
                    if piece.time is not None:
                        samples = np.asarray(piece.to_ndarray(), np.int16).reshape(-1, 2)
                        yield piece.time - video.origin_s, samples
        except (av.FFmpegError, ValueError, IndexError):
            return
