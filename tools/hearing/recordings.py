"""Write sound as people save it: in a sound file, or as the track of a phone's video."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import cycle
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer

from referee.hearing.samples import RATE, Samples

Pieces = Iterable[tuple[float, Samples]]
"""Each with its time on the file's clock."""

_CODECS = {
    ".aiff": "pcm_s16be",
    ".wav": "pcm_s16le",
    ".mp3": "libmp3lame",
    ".opus": "libopus",
    ".flac": "flac",
}
_FRAME_GAPS_MS = (33, 34, 50, 100, 17, 766)
_SIDE_PX = 32


def write_sound(path: Path, samples: Samples, rate: int = RATE, layout: str = "mono") -> Path:
    with av.open(path, "w") as container:
        track = _add_track(container, path, rate, layout)
        for packets in _encoded(track, [(0, samples)]):
            container.mux(packets)
    return path


def write_video(path: Path, pieces: Pieces | None, frames_s: tuple[float, float]) -> Path:
    """Its frames come at a variable rate, from one of `frames_s` until the other."""
    with av.open(path, "w") as container:
        film = container.add_stream("mpeg4", width=_SIDE_PX, height=_SIDE_PX)
        film.codec_context.time_base = Fraction(1, 1000)
        track = None if pieces is None else _add_track(container, path, RATE, "mono")
        picture = av.VideoFrame.from_ndarray(np.zeros((_SIDE_PX, _SIDE_PX, 3), np.uint8), "rgb24")
        time_ms, gaps_ms = round(1000 * frames_s[0]), cycle(_FRAME_GAPS_MS)
        while time_ms < 1000 * frames_s[1]:
            picture.pts, picture.time_base = time_ms, Fraction(1, 1000)
            container.mux(film.encode(picture))
            time_ms += next(gaps_ms)
        container.mux(film.encode(None))
        for packets in _encoded(track, pieces or ()) if track else ():
            container.mux(packets)
    return path


def _add_track(container: OutputContainer, path: Path, rate: int, layout: str) -> av.AudioStream:
    track = container.add_stream(_CODECS.get(path.suffix, "aac"), rate, layout=layout)
    assert isinstance(track, av.AudioStream)
    return track


def _encoded(track: av.AudioStream, pieces: Pieces) -> Iterator[list["av.Packet[av.AudioStream]"]]:
    for time_s, samples in pieces:
        frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
        frame.rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), round(time_s * RATE)
        yield track.encode(frame)
    yield track.encode(None)
