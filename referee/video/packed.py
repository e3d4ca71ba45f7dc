"""Some seconds of video, compressed in memory by a thread of their own."""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.video.backlog import Backlog
from referee.video.frame import Frame, Pixels

_MOST_BYTES = 80_000_000
_RECENT_S = 12.0
_BACKLOG_FRAMES, _BACKLOG_BYTES = 15, 20_000_000
_LONGEST_PX = 1280
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 75)


@dataclass(frozen=True, slots=True)
class Packed:
    """A frame whose planes are each a JPEG, which spares turning it and converting its colours."""

    shell: Frame
    planes: tuple[bytes, ...]

    @staticmethod
    def of(frame: Frame) -> "Packed":
        scale = _LONGEST_PX / max(frame.size)
        planes = (cv2.imencode(".jpg", _scaled(p, scale), _JPEG)[1].tobytes() for p in frame.planes)
        return Packed(replace(frame, planes=()), tuple(planes))

    @property
    def time_s(self) -> float:
        return self.shell.time_s

    @property
    def nbytes(self) -> int:
        return sum(map(len, self.planes))

    def unpacked(self) -> Frame:
        data = (np.frombuffer(plane, np.uint8) for plane in self.planes)
        planes = (np.asarray(cv2.imdecode(d, cv2.IMREAD_UNCHANGED), np.uint8) for d in data)
        return replace(self.shell, planes=tuple(planes))


class PackedFrames:
    """The last few seconds, and one span that is `kept`. Past the cap, the oldest frames go.

    One thread adds, and any may look. If packing falls behind, frames are skipped, unless they
    come from a file, which can wait.
    """

    def __init__(self, *, lossless: bool, most_bytes: int = _MOST_BYTES) -> None:
        self.kept = (math.inf, math.inf)
        self._most_bytes = most_bytes
        self._frames: list[Packed] = []
        self._backlog = Backlog(_BACKLOG_FRAMES, _BACKLOG_BYTES, lossless=lossless)
        self._thread = threading.Thread(target=self._pack, name="pack", daemon=True)
        self._thread.start()

    def add(self, frame: Frame) -> None:
        self._backlog.put(frame)

    def between(self, start_s: float, end_s: float) -> Iterator[Frame]:
        """Those that are there now, however late they are taken."""
        return map(Packed.unpacked, [f for f in self._frames if start_s <= f.time_s <= end_s])

    def at(self, time_s: float) -> Frame | None:
        """The frame nearest to `time_s`; None only if there is none."""
        nearest = min(self._frames, key=lambda frame: abs(frame.time_s - time_s), default=None)
        return nearest.unpacked() if nearest else None

    def close(self) -> None:
        """Pack the frames that wait, and take no more."""
        self._backlog.end()
        self._thread.join()

    def _pack(self) -> None:
        try:
            for frame in self._backlog:
                self._store(Packed.of(frame))
        finally:
            self._backlog.abandon()

    def _store(self, newest: Packed) -> None:
        (start_s, end_s), recent_s = self.kept, newest.time_s - _RECENT_S
        frames = [f for f in self._frames if f.time_s >= recent_s or start_s <= f.time_s <= end_s]
        frames.append(newest)
        excess = sum(frame.nbytes for frame in frames) - self._most_bytes
        while excess > 0:
            # What came after the kept span is of less use than the span itself.
            later = (index for index, frame in enumerate(frames) if frame.time_s > end_s)
            excess -= frames.pop(next(later, 0)).nbytes
        self._frames = frames


def _scaled(plane: Pixels, scale: float) -> Pixels:
    if scale >= 1:
        return plane
    size = [max(1, round(side * scale)) for side in plane.shape[1::-1]]
    return np.asarray(cv2.resize(plane, size, interpolation=cv2.INTER_LINEAR), np.uint8)
