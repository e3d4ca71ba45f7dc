"""Going to any frame of a recording, and stepping from it both ways."""

import bisect
import math
import os
from collections import deque
from typing import NamedTuple, Self

from referee.video.decode.file import VideoFile
from referee.video.frame import Frame

_CACHE_BYTES = 150_000_000
_DECODE_ON_S = 2.0
"""A time this little ahead is reached sooner by decoding on than by seeking."""
_ROUNDING_S = 1e-6


class _Place(NamedTuple):
    time_s: float
    repeat: float
    """How many frames before this one have the same time."""


class Seeker:
    """A cursor on a video's frames, which are exactly those of `VideoFile`. For one thread.

    Going forward costs one decoded frame a step. Going back is free within the cache, and
    otherwise decodes from the key frame before.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        mirrored: bool = False,
        cache_bytes: int = _CACHE_BYTES,
    ) -> None:
        self.video = VideoFile(path, mirrored=mirrored)
        self._frames = iter(self.video)
        first = next(self._frames)
        # An unbroken run of frames that ends where the decoder stands.
        self._run = deque([(_Place(0.0, 0), first)], max(3, cache_bytes // first.nbytes))
        self._cursor = 0

    @property
    def frame(self) -> Frame:
        return self._run[self._cursor][1]

    @property
    def at_end(self) -> bool:
        return self._cursor == len(self._run) - 1 and not self._decode()

    def seek(self, time_s: float) -> Frame:
        """Go to the frame on show at `time_s`: the last one that is not later."""
        time_s = max(time_s, 0.0) + _ROUNDING_S
        within_s = min(time_s, self.video.duration_s or math.inf)
        if not self._run[0][0].time_s <= within_s <= self._run[-1][0].time_s + _DECODE_ON_S:
            self._restart_before(within_s)
        self._decode_to(_Place(time_s, math.inf))
        return self.frame

    def step(self, frames: int = 1) -> Frame:
        """Go forward, or back if negative. The cursor stops at either end."""
        for _ in range(frames):
            if self.at_end:
                break
            self._cursor += 1
        for _ in range(-frames):
            place = self._run[self._cursor][0]
            if self._cursor == 0 and place > (0.0, 0):
                self._restart_before(place.time_s)
                self._decode_to(place)
            self._cursor = max(self._cursor - 1, 0)
        return self.frame

    def close(self) -> None:
        self.video.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _restart_before(self, time_s: float) -> None:
        self._frames = self.video.from_before(time_s)
        first = next(self._frames)
        self._run.clear()
        self._run.append((_Place(first.time_s, 0), first))

    def _decode_to(self, place: _Place) -> None:
        while self._run[-1][0] < place and self._decode():
            pass
        self._cursor = max(bisect.bisect_right(self._run, place, key=lambda item: item[0]) - 1, 0)

    def _decode(self) -> bool:
        frame = next(self._frames, None)
        if frame is None:
            return False
        last = self._run[-1][0]
        repeat = last.repeat + 1 if frame.time_s == last.time_s else 0
        if len(self._run) == self._run.maxlen:
            self._cursor -= 1
        self._run.append((_Place(frame.time_s, repeat), frame))
        return True
