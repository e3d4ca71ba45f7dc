"""The last moments of video, so that a seat can be read late and still be timed exactly."""

from collections import deque
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from referee.video.frame import Frame, Pixels

_KEPT_S = 2.0
_CLOSEST_S = 1 / 45  # faster video is thinned, which bounds the memory
_THUMBNAIL_PX = 240  # the least; halving is much faster than any other scaling
_RATE_FRAMES = 45


@dataclass(frozen=True, slots=True)
class Reel:
    """The frames up to one moment."""

    frames: tuple[Frame, ...]
    frame_s: float
    """The time between frames. Where that wavers, as over Wi-Fi, one of the longer ones."""
    thumbnails: WeakKeyDictionary[Frame, Pixels]

    @property
    def newest(self) -> Frame:
        return self.frames[-1]

    @property
    def now_s(self) -> float:
        return self.newest.time_s

    @property
    def oldest_s(self) -> float:
        return self.frames[0].time_s

    def thumbnail(self, frame: Frame) -> Pixels:
        """One of the frames as small RGB, kept for the other seats."""
        if frame not in self.thumbnails:
            longest = max(frame.size)
            while longest >= 2 * _THUMBNAIL_PX:
                longest //= 2
            self.thumbnails[frame] = frame.rgb(longest)
        return self.thumbnails[frame]

    def at(self, time_s: float) -> Frame:
        return min(self.frames, key=lambda frame: abs(frame.time_s - time_s))

    def between(self, start_s: float, end_s: float) -> list[Frame]:
        """The frames of a span, or the nearest one if it has none."""
        return [f for f in self.frames if start_s <= f.time_s <= end_s] or [self.at(end_s)]


class Spool:
    """The ring buffer from which reels are cut."""

    def __init__(self) -> None:
        self._frames: deque[Frame] = deque()
        self._intervals: deque[float] = deque(maxlen=_RATE_FRAMES)
        self._thumbnails: WeakKeyDictionary[Frame, Pixels] = WeakKeyDictionary()

    def add(self, frame: Frame) -> bool:
        """Keep the frame, unless it follows the newest too closely."""
        if self._frames:
            newest = self._frames[-1]
            if frame.size != newest.size:
                self._frames.clear()
            elif frame.time_s - newest.time_s < _CLOSEST_S:
                return False
            else:
                self._intervals.append(frame.time_s - newest.time_s)
        self._frames.append(frame)
        while self._frames[0].time_s < frame.time_s - _KEPT_S:
            self._frames.popleft()
        return True

    def __bool__(self) -> bool:
        return bool(self._frames)

    def cut(self) -> Reel:
        intervals = sorted(self._intervals) or [1 / 30]
        return Reel(tuple(self._frames), intervals[len(intervals) * 3 // 4], self._thumbnails)
