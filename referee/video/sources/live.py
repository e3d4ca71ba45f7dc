"""What cameras and streams share: stamps on arrival, a check on each picture, reconnection."""

import abc
import contextlib
import threading
import time
from collections.abc import Callable, Generator, Iterator

import numpy as np

from referee.video.frame import Frame, FrameSource
from referee.video.sources.faults import Fault, SourceLost

PATIENCE_S = 2.0
"""How long pictures may be blank, frozen or absent before the source counts as lost."""

_REOPEN_S = 8.0
_RETRY_S = 0.5
_SAMPLE_STEP = 8
_BLANK_LEVELS = 6
"""A picture whose samples, bar the odd hot pixel, span fewer grey levels than this is blank."""


class LiveSource(FrameSource):
    """A camera or a stream. It connects when it is read, and any thread may close it.

    Frames are stamped on arrival, because the times and rates that devices report are often
    invented. The clock runs on through a loss. Blank and repeated pictures are left out, so that
    a frozen camera can't pass for a player who holds still.
    """

    def __init__(self, name: str, clock: Callable[[], float] = time.perf_counter) -> None:
        self.name = name
        """For messages. It never holds a password."""
        self.angle = 0
        """How far the device was turned for the newest frame, in degrees, if it tells."""
        self.advice: Callable[[], str] = str
        """What is wrong with its picture, for a device that can show that."""
        self._clock = clock
        self._origin_s: float | None = None
        self._closing = threading.Event()

    @abc.abstractmethod
    def _pictures(self) -> Generator[Frame, None, None]:
        """Connect, and yield unstamped frames until the connection ends or raises SourceLost."""

    @abc.abstractmethod
    def silence(self) -> SourceLost:
        """What it means when no more pictures come."""

    def __iter__(self) -> Iterator[Frame]:
        """The frames of one connection, which raises SourceLost at its first fault."""
        with contextlib.closing(self._connection()) as connection:
            for item in connection:
                if isinstance(item, SourceLost):
                    raise item
                yield item

    def watch(self) -> Iterator[Frame | SourceLost]:
        """Frames, or the fault that keeps them away, connecting again and again until closed."""
        while not self._closing.is_set():
            try:
                yield from self._connection()
            except SourceLost as loss:
                yield loss
            self._closing.wait(_RETRY_S)

    def close(self) -> None:
        """End the reading, which lets go of the device as soon as its current read returns."""
        self._closing.set()

    def _connection(self) -> Generator[Frame | SourceLost, None, None]:
        previous, good_s = None, None
        with contextlib.closing(self._pictures()) as pictures:
            for frame in pictures:
                now_s = self._clock()
                if self._closing.is_set():
                    return
                fault, previous = _fault(frame, previous), frame
                if fault is None or good_s is None:
                    good_s = now_s
                if fault is None:
                    yield frame.at(self._stamp_s(self._captured_s(frame, now_s)))
                elif now_s - good_s > _REOPEN_S:
                    raise SourceLost(fault, self.name)
                elif now_s - good_s > PATIENCE_S:
                    yield SourceLost(fault, self.name)
        raise self.silence()

    def _captured_s(self, _frame: Frame, arrived_s: float) -> float:
        return arrived_s

    def _stamp_s(self, captured_s: float) -> float:
        if self._origin_s is None:
            self._origin_s = captured_s
        # Whole milliseconds survive a recording unchanged.
        return round(captured_s - self._origin_s, 3)


def _fault(frame: Frame, previous: Frame | None) -> Fault | None:
    darkest, brightest = np.percentile(frame.grey(_SAMPLE_STEP), (0.5, 99.5))
    if brightest - darkest < _BLANK_LEVELS:
        return Fault.BLANK
    if previous is not None and np.array_equal(frame.planes[0], previous.planes[0]):
        return Fault.FROZEN
    return None
