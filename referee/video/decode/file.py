"""A recorded video, from its first frame to its last."""

import itertools
import os
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av

from referee.video.decode.container import (
    measure_end_s,
    open_container,
    packet_end_s,
    unreadable,
    video_stream,
)
from referee.video.decode.convert import Converter
from referee.video.frame import Frame, FrameSource
from referee.video.limits import check_video_length
from referee.video.planes import is_turned

_MISSING_END_S = 0.5
"""A file that ends this much sooner than it says is cut off."""
_CLOCK_RESET_S = 1
"""Stamps that go back by more than this belong to a recording that was joined on."""
_FIRST_TRY_S, _SECOND_TRY_S = 0.1, 0.5
"""How far before a time a seek aims. Files with a poor index need further tries."""
_FALLBACK_RATE = 30


class VideoFile(FrameSource):
    """The frames of a local file, timed from the first. Opening raises RefereeError if it has none.

    It has one decoder, so starting an iteration ends the one before.
    """

    size: tuple[int, int]
    """Width and height of its frames. Pictures of another shape than the first get black bars."""
    duration_s: float | None
    origin_s: Fraction
    """The time of the first frame on the file's own clock."""
    warnings: list[str]
    """What is wrong with the file, in sentences. Complete once the last frame has been read."""

    def __init__(self, path: str | os.PathLike[str], *, mirrored: bool = False) -> None:
        self.path = Path(path)
        self.warnings = []
        self._open()
        try:
            self._inspect(mirrored)
        except BaseException:
            self.close()
            raise

    def __iter__(self) -> Iterator[Frame]:
        self.close()
        self._open()
        time_s = 0.0
        for time_s, picture in self._timed(self._pictures()):
            check_video_length(self.path, time_s)
            yield self._frame(picture, time_s)
        self.warnings = self._faults(time_s)
        if self._turned_s is not None:
            self.warnings.append(
                f"The picture of {self.path} is turned at {self._turned_s:.1f} s, so seats may be "
                "mixed up from there. Cut the video in two, and judge each part."
            )

    def between(self, start_s: float, end_s: float) -> Iterator[Frame]:
        """The frames from `start_s` up to, but not including, `end_s`."""
        frames = itertools.dropwhile(lambda f: f.time_s < start_s, self.from_before(start_s))
        return itertools.takewhile(lambda f: f.time_s < end_s, frames)

    def from_before(self, time_s: float) -> Iterator[Frame]:
        """The frames from one that is earlier than `time_s`, or else from the very first.

        Frames that share a stamp come all or not at all.
        """
        back_s = _FIRST_TRY_S
        while back_s < time_s and self._seek(time_s - back_s):
            timed = self._timed(self._pictures())
            landing_s, _ = next(timed, (time_s, None))
            start = next((pair for pair in timed if pair[0] > landing_s), None)
            if start and start[0] < time_s:
                pairs = itertools.chain([start], timed)
                return (self._frame(picture, at_s) for at_s, picture in pairs)
            back_s = max(2 * back_s, _SECOND_TRY_S)
        return iter(self)

    def close(self) -> None:
        self._container.close()

    def _open(self) -> None:
        self._container = open_container(self.path)
        self._stream = video_stream(self._container, self.path)
        self._read_to_s = 0.0
        self._damaged = False
        self._turned_s: float | None = None

    def _inspect(self, mirrored: bool) -> None:
        stream = self._stream
        self._tick_s = stream.time_base or Fraction(1, _FALLBACK_RATE)
        self._interval_s = 1 / Fraction(stream.guessed_rate or _FALLBACK_RATE)
        first = next(self._pictures(), None)
        if first is None:
            raise unreadable(self.path)
        stamp_s = self._stamp_s(first)
        self._stamped, self.origin_s = stamp_s is not None, stamp_s or Fraction()
        self._converter = Converter(first, stream.sample_aspect_ratio, mirrored)
        self.size = self._converter.size
        if stream.duration:
            end_s = float(((stream.start_time or 0) + stream.duration) * self._tick_s)
            self._promised_end_s = end_s
        else:
            self._promised_end_s = (self._container.duration or 0) / av.time_base
            end_s = measure_end_s(self._container, float(self.origin_s)) or self._promised_end_s
        self.duration_s = end_s - self.origin_s if end_s > self.origin_s else None
        check_video_length(self.path, self.duration_s or 0)

    def _frame(self, picture: av.VideoFrame, time_s: float) -> Frame:
        frame = self._converter.frame(picture, time_s)
        if self._turned_s is None and is_turned(frame.size, self.size):
            self._turned_s = time_s
        return frame if frame.size == self.size else frame.fitted(self.size)

    def _seek(self, time_s: float) -> bool:
        if not self._stamped:
            return False
        try:
            self._container.seek(int((self.origin_s + time_s) / self._tick_s), stream=self._stream)
        except av.FFmpegError:
            return False
        return True

    def _pictures(self) -> Iterator[av.VideoFrame]:
        """Decode from where the file stands, stepping over damage."""
        for packet in self._packets():
            try:
                yield from self._stream.codec_context.decode(packet)
            except av.FFmpegError:
                self._damaged = True

    def _packets(self) -> Iterator["av.Packet[Any] | None"]:
        """The video's packets, then the None that makes a decoder give up its last pictures."""
        try:
            # The length that a file promises can be that of its sound.
            for packet in self._container.demux(self._stream, *self._container.streams.audio):
                self._read_to_s = max(self._read_to_s, packet_end_s(packet))
                if packet.size and packet.stream is self._stream:
                    self._damaged |= packet.is_corrupt
                    yield packet
        except (av.FFmpegError, IndexError):
            # PyAV raises IndexError when damage looks like the start of a new track.
            self._damaged = True
        yield None

    def _stamp_s(self, picture: av.VideoFrame) -> Fraction | None:
        # AVI stores only the order of decoding, so FFmpeg's guesses at `pts` come shuffled.
        ticks = picture.dts if self._container.format.name == "avi" else picture.pts
        return None if ticks is None else ticks * self._tick_s

    def _timed(self, pictures: Iterator[av.VideoFrame]) -> Iterator[tuple[float, av.VideoFrame]]:
        """Give each picture a time that never decreases. Exact fractions keep runs identical."""
        origin_s, last_s = self.origin_s, None
        for picture in pictures:
            stamp_s = self._stamp_s(picture)
            expected_s = Fraction() if last_s is None else last_s + self._interval_s
            time_s = expected_s if stamp_s is None else stamp_s - origin_s
            if last_s is not None and time_s < last_s - _CLOCK_RESET_S:
                origin_s, time_s = origin_s + time_s - expected_s, expected_s
            last_s = max(time_s, last_s or Fraction())
            yield float(last_s), picture

    def _faults(self, last_s: float) -> list[str]:
        if self._stamped and self._read_to_s < self._promised_end_s - _MISSING_END_S:
            return [f"{self.path} is cut off after {last_s:.1f} s. It is read as far as it goes."]
        if self._damaged:
            return [f"{self.path} is damaged or cut off, so some of its pictures are missing."]
        return []
