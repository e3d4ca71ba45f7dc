"""A phone's browser as the camera. The web server fills a `PhoneFeed`, and the camera reads it."""

import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

from referee.video.frame import Frame
from referee.video.sound import SoundPiece
from referee.video.sources.faults import Fault, SourceLost
from referee.video.sources.live import PATIENCE_S, LiveSource
from referee.video.sources.phone_clock import PhoneClock

PHONE = "phone"
"""As for `--camera`."""

_MOST_PICTURES, _MOST_SOUNDS = 64, 128
_POLL_S = 0.1


def is_phone(choice: str | None) -> bool:
    return (choice or "").strip().lower() == PHONE


@dataclass(frozen=True, slots=True)
class PhonePicture:
    frame: Frame
    angle: int = 0
    """How far the phone's screen was turned, in degrees."""


class PhoneLost(SourceLost):
    def __init__(self, address: str) -> None:
        super().__init__(Fault.PHONE_AWAY, PHONE)
        self.address = address
        """With its key, to be shown as a code. It is no part of the message."""


class PhoneFeed:
    """It outlasts cameras and pages. What comes while no camera is open is dropped."""

    def __init__(self) -> None:
        self.clock = PhoneClock()
        self.address = ""
        self.camera: PhoneCamera | None = None

    @property
    def is_wanted(self) -> bool:
        return self.camera is not None

    def add(
        self, pictures: Sequence[PhonePicture], sounds: Sequence[SoundPiece], sent_s: float
    ) -> None:
        """All times are the phone's."""
        clock, camera = self.clock, self.camera
        clock.check(sent_s, time.perf_counter())
        for picture in pictures:
            if (time_s := clock.stamp(picture.frame.time_s)) is not None and camera:
                camera.take(replace(picture, frame=picture.frame.at(time_s)))
        for sound in sounds if camera else ():
            assert camera
            camera.sounds.append(replace(sound, time_s=clock.ours(sound.time_s)))


class PhoneCamera(LiveSource):
    """Its frames carry the times of their capture, counted from the first."""

    def __init__(self, feed: PhoneFeed, *, mirrored: bool = False) -> None:
        super().__init__(PHONE)
        self._feed, self._mirrored = feed, mirrored
        self._waiting: deque[PhonePicture] = deque(maxlen=_MOST_PICTURES)
        self._arrived = threading.Event()
        self.sounds: deque[SoundPiece] = deque(maxlen=_MOST_SOUNDS)
        self.wants_sound = False
        """Whether the page is to open its microphone."""
        self.has_sent = False
        feed.camera = self

    @property
    def address(self) -> str:
        return self._feed.address

    def take(self, picture: PhonePicture) -> None:
        self._waiting.append(picture)
        self.has_sent = True
        self._arrived.set()

    def take_sounds(self) -> list[SoundPiece]:
        """Those that have come since the last call."""
        pieces = [self.sounds.popleft() for _ in range(len(self.sounds))]
        origin_s = self._origin_s
        return [] if origin_s is None else [replace(p, time_s=p.time_s - origin_s) for p in pieces]

    def silence(self) -> SourceLost:
        return PhoneLost(self.address)

    def close(self) -> None:
        super().close()
        if self._feed.camera is self:
            self._feed.camera = None

    def _captured_s(self, frame: Frame, _arrived_s: float) -> float:
        return frame.time_s

    def _pictures(self) -> Generator[Frame, None, None]:
        """It waits for the first picture for as long as people need to scan the code."""
        last_s = self._clock()
        while not self._closing.is_set():
            self._arrived.clear()
            while self._waiting:
                picture, last_s = self._waiting.popleft(), self._clock()
                frame, self.angle = picture.frame, picture.angle
                turned = frame.orientation.mirror() if self._mirrored else frame.orientation
                yield replace(frame, orientation=turned)
            if not self.has_sent:
                last_s = self._clock()
            if not self._arrived.wait(_POLL_S) and self._clock() - last_s > PATIENCE_S:
                return


class PhoneMicrophone:
    """The page is asked for sound from its making until `close`."""

    is_live = True

    def __init__(self, camera: PhoneCamera) -> None:
        self._camera, camera.wants_sound = camera, True
        camera.sounds.clear()

    def take(self, until_s: float) -> list[SoundPiece]:
        return self._camera.take_sounds()

    def close(self) -> None:
        self._camera.wants_sound = False
