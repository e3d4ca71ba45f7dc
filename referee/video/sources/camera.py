"""Webcams and built-in cameras, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from referee.video.colour import Colours, Matrix
from referee.video.frame import Frame, Pixels
from referee.video.limits import WORKING_SIDE_PX
from referee.video.planes import UPRIGHT, resized
from referee.video.sources.faults import Fault, SourceLost
from referee.video.sources.live import LiveSource

# DirectShow opens sooner than Media Foundation, but can be far slower: it is the fallback.
_BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}
_FULL_HD, _HD = (1920, 1080), (1280, 720)
_RATE_FPS = 30
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_FAILED_READS = 5
_FAILED_READ_PAUSE_S = 0.05
_OPENCV_COLOURS = Colours(Matrix.BT601)
_WINDOWS_CONSENT = (
    r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
)


@dataclass(frozen=True, slots=True)
class Device:
    index: int
    """What `--camera` takes."""
    name: str
    path: str


def list_cameras() -> list[Device]:
    """The cameras that are plugged in. It is quick, and switches none of them on."""
    return _devices(_backends()[0])


class Camera(LiveSource):
    """Make it on the main thread, where macOS can ask for permission."""

    def __init__(
        self, index: int, *, mirrored: bool = False, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        super().__init__(str(index), clock)
        self._index = index
        self._orientation = UPRIGHT.mirror() if mirrored else UPRIGHT
        self._device: Device | None = None
        if sys.platform == "darwin":
            cv2.VideoCapture(index, cv2.CAP_AVFOUNDATION).release()

    def silence(self) -> SourceLost:
        return SourceLost(Fault.SILENT, self.name)

    def _pictures(self) -> Generator[Frame, None, None]:
        opened = delivered = False
        listed = (device for device in list_cameras() if device.index == self._index)
        self._device = self._device or next(listed, None)
        for backend in _backends():
            if (number := self._number(backend)) is None:
                continue
            capture = cv2.VideoCapture(number, backend)
            try:
                if capture.isOpened():
                    opened = True
                    _configure(capture, backend)
                    for bgr in _read(capture):
                        delivered = True
                        yield Frame(0.0, _planes(bgr), _OPENCV_COLOURS, self._orientation)
            finally:
                capture.release()
            if delivered:
                break
        raise SourceLost(self._diagnose(opened, delivered), self.name)

    def _number(self, backend: int) -> int | None:
        """Numbers move when cameras come and go, so one that was once listed is found by name."""
        known = self._device
        if known is None:
            return self._index
        namesakes = [device for device in _devices(backend) if device.name == known.name]
        namesakes.sort(key=lambda device: device.path != known.path)
        return namesakes[0].index if namesakes else None

    def _diagnose(self, opened: bool, delivered: bool) -> Fault:
        if self._number(_backends()[0]) is None:
            return Fault.UNPLUGGED
        if opened:
            # Linux and Windows let a second program open a camera, and then give it nothing.
            return Fault.SILENT if delivered or sys.platform == "darwin" else Fault.BUSY
        if self._device is None:
            return Fault.MISSING
        return Fault.DENIED if _is_denied(self._device) else Fault.BUSY


def _backends() -> tuple[int, ...]:
    return _BACKENDS.get(sys.platform, (cv2.CAP_V4L2,))


def _devices(backend: int) -> list[Device]:
    try:
        found = enumerate_cameras(backend)
    except (OSError, RuntimeError):
        return []
    devices = [Device(info.index, info.name, info.path or "") for info in found]
    return sorted(devices, key=lambda device: device.index)


def _is_denied(device: Device) -> bool:
    if sys.platform == "win32":
        import winreg

        def denies(key_path: str) -> bool:
            try:
                with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key_path) as key:
                    return bool(winreg.QueryValueEx(key, "Value")[0] == "Deny")
            except OSError:
                return False

        return denies(_WINDOWS_CONSENT) or denies(rf"{_WINDOWS_CONSENT}\NonPackaged")
    # macOS shares cameras between programs, so there only a refusal keeps one from opening.
    return sys.platform == "darwin" or not os.access(device.path, os.R_OK | os.W_OK)


def _configure(capture: cv2.VideoCapture, backend: int) -> None:
    """Ask for 1080p at 30 frames a second, which over USB needs MJPG."""
    chooses_format = backend in (cv2.CAP_V4L2, cv2.CAP_DSHOW)
    for width, height in (_FULL_HD, _HD):
        if chooses_format:
            capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        capture.set(cv2.CAP_PROP_FPS, _RATE_FPS)
        if not chooses_format or _keeps_mjpg(capture):
            return


def _keeps_mjpg(capture: cv2.VideoCapture) -> bool:
    """DirectShow drops the format when the size is set after it."""
    if capture.get(cv2.CAP_PROP_FOURCC) != _MJPG:
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
    return capture.get(cv2.CAP_PROP_FOURCC) == _MJPG


def _read(capture: cv2.VideoCapture) -> Generator[Pixels, None, None]:
    """BGR pictures, until several reads in a row fail. A camera's first reads often do."""
    failures = 0
    while failures < _FAILED_READS:
        try:
            succeeded, bgr = capture.read()
        except cv2.error:
            succeeded = False
        if succeeded:
            failures = 0
            yield np.asarray(bgr, np.uint8)
        else:
            failures += 1
            time.sleep(_FAILED_READ_PAUSE_S)


def _planes(bgr: Pixels) -> tuple[Pixels, ...]:
    """YUV takes half the memory of BGR, and is what a recording holds."""
    scale = min(1.0, WORKING_SIDE_PX / max(bgr.shape[:2]))
    height, width = (round(side * scale) // 2 * 2 for side in bgr.shape[:2])
    yuv = np.asarray(cv2.cvtColor(resized(bgr, (width, height)), cv2.COLOR_BGR2YUV_I420), np.uint8)
    return (yuv[:height], *yuv[height:].reshape(2, height // 2, width // 2))
