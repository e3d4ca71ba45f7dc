"""The last moments of video, so that a seat can be read late and still be timed exactly."""

import threading
from collections import deque

from referee.video.frame import Frame, Pixels

KEPT_S = 2.0
_CLOSEST_S = 1 / 45  # faster video is thinned, which bounds the memory
_THUMBNAIL_PX = 240  # the least; halving is much faster than any other scaling
_RATE_FRAMES = 45


class Reel:
    def __init__(self) -> None:
        self._frames: deque[Frame] = deque()
        self._thumbnails: dict[Frame, Pixels] = {}
        self._making = threading.Lock()
        self._intervals: deque[float] = deque(maxlen=_RATE_FRAMES)

    def add(self, frame: Frame) -> bool:
        """Keep the frame, unless it follows the newest too closely."""
        if self._frames:
            if frame.size != self.newest.size:
                self._frames.clear()
                self._thumbnails.clear()
            elif (interval := frame.time_s - self.now_s) < _CLOSEST_S:
                return False
            else:
                self._intervals.append(interval)
        self._frames.append(frame)
        while self._frames[0].time_s < frame.time_s - KEPT_S:
            self._thumbnails.pop(self._frames.popleft(), None)
        return True

    def __bool__(self) -> bool:
        return bool(self._frames)

    @property
    def newest(self) -> Frame:
        return self._frames[-1]

    @property
    def now_s(self) -> float:
        return self.newest.time_s

    @property
    def oldest_s(self) -> float:
        return self._frames[0].time_s

    @property
    def frame_s(self) -> float:
        """The time between frames. Where that wavers, as over Wi-Fi, one of the longer ones."""
        intervals = sorted(self._intervals) or [1 / 30]
        return intervals[len(intervals) * 3 // 4]

    def thumbnail(self, frame: Frame) -> Pixels:
        """One of the kept frames as small RGB, made once for all seats."""
        with self._making:
            if frame not in self._thumbnails:
                longest = max(frame.size)
                while longest >= 2 * _THUMBNAIL_PX:
                    longest //= 2
                self._thumbnails[frame] = frame.rgb(longest)
            return self._thumbnails[frame]

    def at(self, time_s: float) -> Frame:
        return min(self._frames, key=lambda frame: abs(frame.time_s - time_s))

    def between(self, start_s: float, end_s: float) -> list[Frame]:
        """The frames of a span, or the nearest one if it has none."""
        return [f for f in self._frames if start_s <= f.time_s <= end_s] or [self.at(end_s)]
