"""Writing H.264 video that keeps its frames' times and plays on any phone."""

import contextlib
import errno
import os
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import numpy as np
from av.container import OutputContainer

from referee.errors import RefereeError
from referee.video.frame import Frame
from referee.video.picture import PictureMaker
from referee.video.sound import SAMPLE_RATE, Pcm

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

    An ordinary file replaces `path` only once it is whole. A `live` one is encoded as cheaply
    as possible, straight into `path`, and plays up to its last second even after a crash.
    `sound` starts with the first frame, and is cut at the last.
    """

    def __init__(
        self, path: str | os.PathLike[str], *, sound: Iterable[Pcm] = (), live: bool = False
    ) -> None:
        self.path = Path(path)
        self._live = live
        self._sound = iter(sound)
        self._output: _Output | None = None
        with self._reporting():
            if self.path.is_dir():
                raise RefereeError(f"{self.path} is a folder. Name a file, such as game.mp4.")
            self._draft = self.path.with_name(f".{self.path.name}.part")
            self._draft.touch()
            self._draft.unlink()

    def write(self, frame: Frame) -> None:
        """Add a frame at its `time_s`. Wrap an RGB array with `Frame.from_rgb`."""
        with self._reporting():
            if self._output is None:
                target = self.path if self._live else self._draft
                self._output = _Output(target, frame, self._sound, self._live)
            self._output.write(frame)

    def close(self) -> None:
        """Finish the file. With no frames there is none. A second call does nothing."""
        output, self._output = self._output, None
        try:
            with self._reporting():
                if output is not None:
                    output.close()
                    if not self._live:
                        self._draft.replace(self.path)
        finally:
            with contextlib.suppress(OSError):
                self._draft.unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            self.close()
            return
        output, self._output = self._output, None
        with contextlib.suppress(OSError, av.FFmpegError):
            if output is not None:
                output.close()
        self.close()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, av.FFmpegError) as error:
            remedy = {
                errno.ENOSPC: "the disk is full. Free some space, or choose another disk",
                errno.ENOENT: "its folder does not exist. Make the folder, or choose another",
            }.get(error.errno or 0, f"{error.strerror}. Choose another folder or name")
            raise RefereeError(f"{self.path} can't be written: {remedy}.") from None


class _Output:
    def __init__(self, path: Path, first: Frame, sound: Iterator[Pcm], live: bool) -> None:
        layout = dict(_CRASH_PROOF if live else _INDEX_FIRST)
        self._container = av.open(f"file:{path.absolute()}", "w", "mp4", container_options=layout)
        self._video = self._container.add_stream("libx264", _NOMINAL_RATE)
        self._video.options = dict(_FOR_RECORDING if live else _FOR_SHARING)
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
