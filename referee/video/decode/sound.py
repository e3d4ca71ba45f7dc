"""A recording's sound, on the same clock as its frames."""

import itertools
import math
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from numpy.typing import NDArray

from referee.errors import RefereeError
from referee.video.decode.container import open_container
from referee.video.decode.file import VideoFile
from referee.video.limits import check_readable

Pcm = NDArray[np.int16]
"""Stereo samples, of shape (n, 2)."""

SAMPLE_RATE = 48_000

_RUN_UP_S = 0.5
"""Decoders need some sound before the wanted part, to settle."""
_JITTER_S = 0.03
"""Stamps that are out by less than this are rounded, and do not mark a gap."""
_JOIN_S = 1
"""Stamps that go back by more than this belong to a recording that was joined on."""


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


def mono_chunks(
    path: str | os.PathLike[str], rate: int
) -> Iterator[tuple[float, NDArray[np.float32]]]:
    """Short pieces of a sound file or a video, each with the time of its first sample.

    Times follow the file's own stamps, so there may be gaps. They count from a video's first
    frame, or else from the first sample. A video with no sound has no pieces.
    """
    path = Path(path)
    check_readable(path)
    try:
        container = open_container(path)
    except RefereeError:
        raise _not_sound(path) from None
    with container:
        origin_s = _first_frame_s(container, path)
        is_video, end_s = origin_s is not None, None
        for stamp_s, samples in _mono(container, rate):
            time_s = end_s or 0.0
            if stamp_s is not None:
                if origin_s is None or (end_s is not None and stamp_s < origin_s + end_s - _JOIN_S):
                    origin_s = stamp_s - time_s
                time_s = stamp_s - origin_s
            end_s = time_s + len(samples) / rate
            if (early := max(round(-time_s * rate), 0)) < len(samples):
                yield max(time_s, 0.0), samples[early:]
        if end_s is None and not is_video:
            raise _not_sound(path)


def silence(samples: int) -> Pcm:
    return np.zeros((samples, 2), np.int16)


def _track(container: InputContainer) -> av.AudioStream | None:
    """The first track that can be decoded; an iPhone's spatial track can't."""
    return next((track for track in container.streams.audio if track.codec_context), None)


def _not_sound(path: Path) -> RefereeError:
    return RefereeError(
        f"{path} is not a recording of sound, or it is damaged. "
        "Choose a file such as a WAV, MP3, M4A or Opus, or a video."
    )


def _first_frame_s(container: InputContainer, path: Path) -> float | None:
    """None for a sound file, with or without cover art."""
    if all(stream.disposition & Disposition.attached_pic for stream in container.streams.video):
        return None
    with closing(VideoFile(path)) as video:
        return float(video.origin_s)


def _mono(
    container: InputContainer, rate: int
) -> Iterator[tuple[float | None, NDArray[np.float32]]]:
    """Samples and their stamp, if any. The kind of sound may change on the way."""
    frames = _frames(container)
    for _, alike in itertools.groupby(frames, lambda f: (f.format.name, f.layout.name, f.rate)):
        resampler = av.AudioResampler("flt", "mono", rate)
        with suppress(av.FFmpegError, ValueError):
            for frame in itertools.chain(alike, [None]):
                stamp_s = None if frame is None else frame.time
                for piece in resampler.resample(frame):
                    yield stamp_s, np.asarray(piece.to_ndarray()[0], np.float32)
                    stamp_s = None


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    """A damaged packet leaves a gap."""
    if (track := _track(container)) is None:
        return
    with suppress(av.FFmpegError, IndexError):
        for packet in container.demux(track):
            with suppress(av.FFmpegError):
                yield from packet.decode()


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
