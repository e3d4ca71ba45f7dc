"""Webcams and built-in cameras, through OpenCV."""

import sys
import threading
import time
from collections.abc import Callable, Generator

from referee.video.colour import Colours, Matrix
from referee.video.frame import Frame
from referee.video.planes import UPRIGHT
from referee.video.sources.capture import open_capture, read_planes, release
from referee.video.sources.devices import Device, backends, list_cameras, number_in
from referee.video.sources.faults import Fault, SourceLost
from referee.video.sources.live import LiveSource
from referee.video.sources.permission import ask_permission, is_denied

_OPENCV_COLOURS = Colours(Matrix.BT601)
_HANDOVER_S = 30.0
"""How long an earlier reader may take to let go. Windows can take 20 s to finish opening."""

_in_use: dict[object, threading.Lock] = {}
"""Two captures of one device stop each other, and a closed one may still be busy opening."""


class Camera(LiveSource):
    """Making it touches no device."""

    def __init__(
        self, index: int, *, mirrored: bool = False, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        super().__init__(str(index), clock)
        self._index = index
        self._orientation = UPRIGHT.mirror() if mirrored else UPRIGHT
        self._device: Device | None = None

    def silence(self) -> SourceLost:
        return SourceLost(Fault.SILENT, self.name)

    def _pictures(self) -> Generator[Frame, None, None]:
        if fault := ask_permission():
            raise SourceLost(fault, self.name)
        listed = (device for device in list_cameras() if device.index == self._index)
        device = self._device = self._device or next(listed, None)
        identity = (device.name, device.path) if device else self._index
        turn = _in_use.setdefault(identity, threading.Lock())
        if not turn.acquire(timeout=_HANDOVER_S):
            raise self.silence()
        try:
            yield from self._captured()
        finally:
            turn.release()

    def _captured(self) -> Generator[Frame, None, None]:
        opened = delivered = False
        for backend in backends():
            if self._closing.is_set():
                return
            number = number_in(backend, self._device) if self._device else self._index
            if number is None or (capture := open_capture(number, backend)) is None:
                continue
            opened = True
            try:
                for planes in read_planes(capture):
                    delivered = True
                    yield Frame(0.0, planes, _OPENCV_COLOURS, self._orientation)
            finally:
                release(capture)
            if delivered:
                break
        raise SourceLost(self._diagnose(opened, delivered), self.name)

    def _diagnose(self, opened: bool, delivered: bool) -> Fault:
        device = self._device
        if device and all(number_in(backend, device) is None for backend in backends()):
            return Fault.UNPLUGGED
        if opened:
            # Linux and Windows let a second program open a camera, and then give it nothing.
            return Fault.SILENT if delivered or sys.platform == "darwin" else Fault.BUSY
        if device is None:
            return Fault.MISSING
        return Fault.DENIED if is_denied(device) else Fault.BUSY
