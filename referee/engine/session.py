"""A live source running through the referee, so that capture, vision and drawing never wait."""

import contextlib
import enum
import math
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self
from weakref import WeakKeyDictionary

from referee.engine.listener import Listener
from referee.engine.recorder import Recorder
from referee.errors import RefereeError
from referee.game.lock import Round
from referee.ruling.observations import Observations
from referee.ruling.rounds import NOTICE_S
from referee.video.backlog import Backlog
from referee.video.decode.file import VideoFile
from referee.video.frame import Frame
from referee.video.planes import is_turned
from referee.video.recent import FrameRate, RecentFrames
from referee.video.sound import ClockOffset
from referee.video.sources.choice import Source
from referee.video.sources.faults import Fault, SourceLost
from referee.video.sources.live import PATIENCE_S, LiveSource
from referee.video.sources.microphone import Microphone
from referee.video.sources.phone import PhoneCamera, PhoneMicrophone
from referee.words.show import chief_advice

if TYPE_CHECKING:
    from referee.engine.referee import Referee

MakeReferee = Callable[[], "Referee"]
OnFrame = Callable[[Frame, Observations], None]

_BACKLOG_FRAMES = 45
_BACKLOG_BYTES = 100_000_000
_CATCH_UP_S = 0.25
"""A file that falls further behind than this goes on from there, and does not race."""
_BEHIND_S = 0.3
"""A referee that is this far behind a camera reads hands less often."""
_RELEASE_S = 0.3
"""How long closing waits for a camera's last read. A dead stream's can take seconds."""
_PAUSE_POLL_S = 0.02
_LAST_ROUND_S = 10.0
_TIMED_FRAMES = 150
_SEEN_FAULTS = Fault.BLANK, Fault.TURNED


class State(enum.Enum):
    OPENING = "opening"
    RUNNING = "running"
    LOST = "lost"
    """The camera gives no picture. The session goes on by itself once it does."""
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Status:
    state: State
    error: RefereeError | None = None
    """Why: a SourceLost when lost; when ended, None unless it was by a fault."""


class Session:
    """Owns a source and a referee. With no referee it is only a preview.

    After `start`, one thread captures and another feeds the referee, which is also made there,
    as loading it takes a while. That thread calls `on_frame` after each frame, and once more with
    the finished observations at the end of a file. A file plays at its own speed and loses no
    frame, so it gives what `judge` gives. A camera's frames are dropped only when the referee is
    more than a second behind. Without `start`, `advance` does the same on the caller's thread.
    """

    def __init__(
        self,
        source: Source,
        make_referee: MakeReferee | None = None,
        on_frame: OnFrame | None = None,
    ) -> None:
        self.source = source
        self.on_frame = on_frame
        self.frame: Frame | None = None
        """The newest frame, which the referee may not have seen yet."""
        self.first_size: tuple[int, int] | None = None
        self.observations = Observations()
        self.pace = FrameRate()
        self.paused = False
        """Set it to hold a file where it is. A camera runs on."""
        self.awaits_signal = False
        """As the referee's, which it is passed on to."""
        self.holds_shape = False
        """Set it for a game. A picture that is turned, and so moves the seats, counts as lost."""
        self.ends_s = math.inf
        """Set it to end a camera at this time, as a file ends."""
        self.recorder: Recorder | None = None
        self.listener = Listener.to(source) if isinstance(source, VideoFile) else Listener()
        self._clock = ClockOffset(_TIMED_FRAMES)
        self._arrivals_s: WeakKeyDictionary[Frame, float] = WeakKeyDictionary()
        self._listens = False
        self._referee: Referee | None = None
        self.history = RecentFrames()
        self._backlog = Backlog(_BACKLOG_FRAMES, _BACKLOG_BYTES, lossless=self.is_file)
        self._requests: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._status = Status(State.OPENING)
        self._failure: Exception | None = None
        self._arrival_s, self._angle = 0.0, 0
        self._frames: Iterator[Frame] | None = None
        self._ready, self._closing, self._ended = (threading.Event() for _ in range(3))
        self._capturing = threading.Thread(target=self._capture, name="capture", daemon=True)
        self._observing = threading.Thread(target=self._observe, name="vision", daemon=True)
        self.use(make_referee)
        if isinstance(source, LiveSource):
            source.advice = self._advice

    @property
    def is_file(self) -> bool:
        return isinstance(self.source, VideoFile)

    @property
    def now_s(self) -> float:
        """On the frames' clock. It is later than a phone's newest frame, which may be delayed."""
        newest_s, zero_s = self.frame.time_s if self.frame else 0.0, self._clock.seconds
        if zero_s is None or not isinstance(self.source, PhoneCamera):
            return newest_s
        return max(newest_s, round(time.perf_counter() - zero_s, 3))

    @property
    def has_end(self) -> bool:
        return self.is_file or math.isfinite(self.ends_s)

    @property
    def status(self) -> Status:
        """A failure on either thread that is not a RefereeError is raised here."""
        if self._ended.is_set():
            if self._failure is None or isinstance(self._failure, RefereeError):
                return Status(State.ENDED, self._failure)
            raise self._failure
        stalled = self._status.state is State.RUNNING and self._quiet_s() > PATIENCE_S
        if stalled and isinstance(self.source, LiveSource):
            return Status(State.LOST, self.source.silence())
        return self._status

    def frame_at(self, time_s: float) -> Frame | None:
        """The nearest of the frames that the referee saw in the last few seconds."""
        return self.history.at(time_s)

    def use(self, make_referee: MakeReferee | None) -> None:
        """Start afresh with another referee from the next frame, on the same camera and clock."""
        self.holds_shape = False
        self._requests.put(lambda: self._replace_referee(make_referee))

    def ask(self, request: Callable[["Referee"], object]) -> None:
        """Have `request` called with the referee before its next frame, on its own thread."""
        self._requests.put(lambda: self._referee and request(self._referee))

    def record(self, path: Path, *, displace: bool = True) -> Recorder:
        """Record from the referee's next frame, until the recorder or the session is closed."""
        if self.recorder:
            self.recorder.close()
        source = self.source.path if isinstance(self.source, VideoFile) else None
        self.recorder = Recorder(path, source, displace=displace)
        return self.recorder

    def listen(self, *, wanted: bool) -> None:
        """Open or close the microphone, which is the phone's if that is the camera.

        A file's own sound is always heard. A fault goes into the listener's `faults`.
        """
        if self.is_file or wanted == self._listens or self._closing.is_set():
            return
        self._listens, listener, source = wanted, self.listener, self.source
        listener.close()
        try:
            if wanted and isinstance(source, PhoneCamera):
                listener.sound = PhoneMicrophone(source)
            elif wanted:
                listener.sound = Microphone(self._clock)
        except RefereeError as error:
            listener.faults.append(error)
        if listener.sound and not listener.voices:
            listener.voices = listener.stored_voices()

    def hush(self) -> None:
        """Say that the referee itself is speaking now."""
        if not self.is_file and (zero_s := self._clock.seconds) is not None:
            self.listener.hush(time.perf_counter() - zero_s)

    def end_after(self, rounds: Sequence[Round]) -> None:
        """A phone that follows a rounds file ends with its last round."""
        if rounds and isinstance(self.source, PhoneCamera):
            last = rounds[-1]
            self.ends_s = last.start_s + _LAST_ROUND_S
            if last.end_s is not None:
                self.ends_s = last.end_s + NOTICE_S

    def start(self) -> Self:
        self._observing.start()
        self._capturing.start()
        return self

    def advance(self, to_s: float) -> None:
        """In place of `start`: feed frames at full speed until one is at or after `to_s`."""
        self._frames = self._frames or iter(self.source)
        while not self._ended.is_set() and (self.frame is None or self.frame.time_s < to_s):
            if frame := next(self._frames, None):
                self._show(frame)
                self._feed(frame)
            else:
                self._finish()
                self._ended.set()

    def wait(self, timeout_s: float | None = None) -> bool:
        """Whether the session ended within the time. Raises the fault that ended it, if any."""
        ended = self._ended.wait(timeout_s)
        if ended and self._failure:
            raise self._failure
        return ended

    def close(self) -> None:
        """Stop, finish the recording and let go of everything. A second call does nothing."""
        self._closing.set()
        self._backlog.abandon()
        if isinstance(self.source, LiveSource):
            self.source.close()
        if self._observing.is_alive():
            self._observing.join()
        if self._capturing.is_alive():
            self._capturing.join(None if self.is_file else _RELEASE_S)
        self.listener.close()
        if self.recorder:
            self.recorder.close()
        if self._referee:
            self._referee.close()
        self._referee = None
        self.source.close()
        self._ended.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _capture(self) -> None:
        source = self.source
        with self._keeping_failure():
            for item in source.watch() if isinstance(source, LiveSource) else self._paced(source):
                held = self._in_shape(item) if isinstance(item, Frame) else item
                if isinstance(held, SourceLost):
                    self._status = Status(State.LOST, held)
                    continue
                self._show(held)
                if self._ready.is_set() and not self._backlog.put(held):
                    break
                if held.time_s >= self.ends_s:
                    break
        self._backlog.end()

    def _in_shape(self, frame: Frame) -> Frame | SourceLost:
        """Seats are known by their places, so in a game the picture must keep its size."""
        source, size = self.source, (self.frame or frame).size
        if not isinstance(source, LiveSource):
            return frame
        if not (self.holds_shape and self.observations.seats):
            self._angle = source.angle
            return frame
        if is_turned(frame.size, size) or source.angle != self._angle:
            return SourceLost(Fault.TURNED, source.name)
        return frame if frame.size == size else frame.fitted(size)

    def _advice(self) -> str:
        if isinstance(fault := self._status.error, SourceLost) and fault.fault in _SEEN_FAULTS:
            return f"{fault.cause} {fault.remedy}"
        return chief_advice(self.observations.advice)

    def _paced(self, video: VideoFile) -> Iterator[Frame]:
        """A file's frames, each when it is due. The first shows while the referee loads."""
        zero_s = -float("inf")
        for frame in video:
            if not self._ready.is_set():
                self.first_size, self.frame = frame.size, frame
                self._ready.wait()
            while self.paused and not self._closing.wait(_PAUSE_POLL_S):
                pass
            now_s = time.perf_counter()
            if now_s - zero_s - frame.time_s > _CATCH_UP_S:
                zero_s = now_s - frame.time_s
            if self._closing.wait(zero_s + frame.time_s - now_s):
                return
            yield frame

    def _show(self, frame: Frame) -> None:
        self.first_size = self.first_size or frame.size
        self.frame, self._arrival_s = frame, time.perf_counter()
        self._arrivals_s[frame] = self._arrival_s
        self._clock.note(frame.time_s, self._arrival_s)
        self.pace.add(frame.time_s)
        self._status = Status(State.RUNNING)

    def _quiet_s(self) -> float:
        return time.perf_counter() - self._arrival_s

    def _observe(self) -> None:
        with self._keeping_failure():
            self._serve_requests()
            self._ready.set()
            for frame in self._backlog:
                self._feed(frame)
            if not self._closing.is_set():
                self._finish()
        self._backlog.abandon()
        self._ready.set()
        self._ended.set()

    def _feed(self, frame: Frame) -> None:
        self._serve_requests()
        self.history.add(frame)
        sound = self.listener.catch_up(frame.time_s)
        if self.recorder:
            self.recorder.add(frame, sound if self.listener.sound else None)
        if self._referee:
            self._referee.heard = self.listener.heard
            self._referee.awaits_signal = self.awaits_signal
            self._referee.feed(frame, hurried=self._is_behind(frame))
        self._report(frame)

    def _is_behind(self, frame: Frame) -> bool:
        """A file can wait, and so is never hurried. Nor is a phone for coming in bursts."""
        if isinstance(self.source, PhoneCamera):
            return time.perf_counter() - self._arrivals_s.get(frame, math.inf) > _BEHIND_S
        newest = self.frame or frame
        return not self.is_file and newest.time_s - frame.time_s > _BEHIND_S

    def _finish(self) -> None:
        self.listener.finish()
        if self._referee:
            self._referee.heard = self.listener.heard
            self._referee.finish()
        if self.frame:
            self._report(self.frame)

    def _report(self, frame: Frame) -> None:
        if self._referee:
            self.observations = self._referee.observations
        if on_frame := self.on_frame:
            on_frame(frame, self.observations)

    def _serve_requests(self) -> None:
        while not self._requests.empty():
            self._requests.get()()

    def _replace_referee(self, make_referee: MakeReferee | None) -> None:
        old, self._referee = self._referee, None
        if old:
            old.close()
        self.observations = Observations()
        self._referee = make_referee() if make_referee else None

    @contextlib.contextmanager
    def _keeping_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._failure = self._failure or error
