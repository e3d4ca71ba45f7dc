"""Writing H.264 video that keeps its frames' times and plays on any phone."""

import contextlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import numpy as np
from av.container import OutputContainer

from referee.video.decode.sound import SAMPLE_RATE, Pcm
from referee.video.frame import Frame
from referee.video.write.pictures import PictureMaker

_TICKS_PER_S = 90_000
"""Holds milliseconds and every usual frame rate exactly."""
_NOMINAL_RATE = 30
_FOR_SHARING = {"preset": "veryfast", "crf": "23", "g": "60", "bf": "0"}
_FOR_RECORDING = {"preset": "ultrafast", "crf": "19", "g": "30", "tune": "zerolatency"}
_INDEX_FIRST = {"movflags": "faststart"}
# Fragments reach the disk every second, and closing turns them into an ordinary MP4.
_CRASH_PROOF = {"movflags": "hybrid_fragmented", "frag_duration": "1000000", "flush_packets": "1"}


class VideoWriter:
    """An MP4 file, which starts at the first frame written and takes its size.

    A `live` file is encoded as cheaply as possible, and plays up to its last second even after a
    crash. `sound` starts with the first frame, and is cut at the last. Failures raise OSError.
    """

    def __init__(self, path: Path, *, sound: Iterable[Pcm] = (), live: bool = False) -> None:
        self._path, self._sound, self._live = path, iter(sound), live
        self._output: _Output | None = None

    def write(self, frame: Frame) -> None:
        """Add a frame at its `time_s`. Wrap an RGB array with `Frame.from_rgb`."""
        with _as_os_error():
            self._output = self._output or _Output(self._path, frame, self._sound, self._live)
            try:
                self._output.write(frame)
            except av.FFmpegError:
                output, self._output = self._output, None
                output.abandon()
                raise

    def close(self) -> None:
        """Finish the file. With no frames there is none. A second call does nothing."""
        output, self._output = self._output, None
        if output:
            with _as_os_error():
                output.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            self.close()
        except OSError:
            if failure is None:
                raise


@contextlib.contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except av.FFmpegError as error:
        raise OSError(error.errno, error.strerror) from error


class _Output:
    def __init__(self, path: Path, first: Frame, sound: Iterator[Pcm], live: bool) -> None:
        layout = dict(_CRASH_PROOF if live else _INDEX_FIRST)
        self._container = av.open(f"file:{path.absolute()}", "w", "mp4", container_options=layout)
        self._video = self._container.add_stream("libx264", _NOMINAL_RATE)
        self._video.codec_context.options = dict(_FOR_RECORDING if live else _FOR_SHARING)
        self._video.time_base = self._video.codec_context.time_base = Fraction(1, _TICKS_PER_S)
        self._pictures = PictureMaker(first)
        self._pictures.describe_to(self._video.codec_context)
        self._sound = _SoundTrack(self._container, sound)
        self._start_s = first.time_s
        self._tick = -1
        self._interval = _TICKS_PER_S // _NOMINAL_RATE

    def write(self, frame: Frame) -> None:
        # MP4 has no room for repeated stamps.
        tick = max(round((frame.time_s - self._start_s) * _TICKS_PER_S), self._tick + 1)
        if self._tick >= 0:
            self._interval = tick - self._tick
        picture = self._pictures.picture(frame)
        picture.pts = self._tick = tick
        picture.time_base = Fraction(1, _TICKS_PER_S)
        self._encode(picture)
        self._sound.fill_to((tick + self._interval) / _TICKS_PER_S)

    def close(self) -> None:
        with self._container:
            self._encode(None)
            self._sound.finish()

    def abandon(self) -> None:
        """Close after a failure. FFmpeg crashes if it is given more after failing to begin."""
        with contextlib.suppress(av.FFmpegError):
            self._container.close()

    def _encode(self, picture: av.VideoFrame | None) -> None:
        for packet in self._video.encode(picture):
            # Only the last frame's duration counts; without one, players drop that frame.
            packet.duration = self._interval
            self._container.mux(packet)


class _SoundTrack:
    """Encodes sound only as far as the video has come, so that the two are interleaved."""

    def __init__(self, container: OutputContainer, chunks: Iterator[Pcm]) -> None:
        self._container, self._chunks = container, chunks
        self._pending = next(chunks, None)
        self._written = 0
        self._stream = None
        if self._pending is not None:
            self._stream = container.add_stream("aac", SAMPLE_RATE, layout="stereo")

    def fill_to(self, time_s: float) -> None:
        wanted = round(time_s * SAMPLE_RATE)
        while self._stream and self._pending is not None and self._written < wanted:
            now, later = np.split(self._pending, [wanted - self._written])
            self._pending = later if len(later) else next(self._chunks, None)
            if len(now):
                samples = np.ascontiguousarray(now).reshape(1, -1)
                piece = av.AudioFrame.from_ndarray(samples, "s16", "stereo")
                piece.sample_rate, piece.pts = SAMPLE_RATE, self._written
                self._written += len(now)
                self._container.mux(self._stream.encode(piece))

    def finish(self) -> None:
        if self._stream:
            self._container.mux(self._stream.encode(None))
