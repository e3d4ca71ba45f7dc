"""One opening of a camera by OpenCV: its size and format, and its pictures."""

import contextlib
import time
from collections.abc import Generator

import cv2
import numpy as np

from referee.video.limits import WORKING_SIDE_PX
from referee.video.planes import Pixels, resized

_FULL_HD, _HD = (1920, 1080), (1280, 720)
_RATE_FPS = 30
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_FAILED_READS = 5
_FAILED_READ_PAUSE_S = 0.05


def open_capture(number: int, backend: int) -> cv2.VideoCapture | None:
    """Ask for 1080p at 30 frames a second, which over USB needs MJPG, or else for 720p."""
    if backend == cv2.CAP_DSHOW:
        return _open_directshow(number)
    if capture := _open(number, backend):
        chooses_format = backend == cv2.CAP_V4L2
        for width, height in (_FULL_HD, _HD):
            if chooses_format:
                _set(capture, cv2.CAP_PROP_FOURCC, _MJPG)
            _set(capture, cv2.CAP_PROP_FRAME_WIDTH, width)
            _set(capture, cv2.CAP_PROP_FRAME_HEIGHT, height)
            _set(capture, cv2.CAP_PROP_FPS, _RATE_FPS)
            if not chooses_format or _get(capture, cv2.CAP_PROP_FOURCC) == _MJPG:
                break
    return capture


def release(capture: cv2.VideoCapture) -> None:
    with contextlib.suppress(cv2.error):
        capture.release()


def read_planes(capture: cv2.VideoCapture) -> Generator[tuple[Pixels, ...], None, None]:
    """YUV pictures, until several reads in a row fail. A camera's first reads often do."""
    failures = 0
    while failures < _FAILED_READS:
        try:
            succeeded, pixels = capture.read()
            planes = _planes(np.asarray(pixels, np.uint8)) if succeeded else None
        except cv2.error:
            planes = None
        if planes:
            failures = 0
            yield planes
        else:
            failures += 1
            time.sleep(_FAILED_READ_PAUSE_S)


def _open_directshow(number: int) -> cv2.VideoCapture | None:
    """Each `set` would restart the device and could drop its format, so all is given at once."""
    capture = _open_mjpg(number, *_FULL_HD)
    is_raw = capture and _get(capture, cv2.CAP_PROP_FOURCC) != _MJPG
    if capture and is_raw and _get(capture, cv2.CAP_PROP_FRAME_WIDTH) > _HD[0]:
        release(capture)
        return _open_mjpg(number, *_HD)
    return capture


def _open_mjpg(number: int, width: int, height: int) -> cv2.VideoCapture | None:
    size = cv2.CAP_PROP_FRAME_WIDTH, width, cv2.CAP_PROP_FRAME_HEIGHT, height
    return _open(number, cv2.CAP_DSHOW, *size, cv2.CAP_PROP_FOURCC, _MJPG)


def _open(number: int, backend: int, *settings: int) -> cv2.VideoCapture | None:
    with contextlib.suppress(cv2.error):
        capture = cv2.VideoCapture(number, backend, settings)
        if capture.isOpened():
            return capture
        capture.release()
    return None


def _set(capture: cv2.VideoCapture, setting: int, value: int) -> None:
    """A camera that refuses a setting is used as it is."""
    with contextlib.suppress(cv2.error):
        capture.set(setting, value)


def _get(capture: cv2.VideoCapture, setting: int) -> float:
    with contextlib.suppress(cv2.error):
        return capture.get(setting)
    return 0.0


def _planes(pixels: Pixels) -> tuple[Pixels, ...]:
    """YUV takes half the memory of BGR, and is what a recording holds."""
    bgr = np.dstack([pixels] * 3) if pixels.ndim == 2 else pixels
    scale = min(1.0, WORKING_SIDE_PX / max(bgr.shape[:2]))
    height, width = (round(side * scale) // 2 * 2 for side in bgr.shape[:2])
    yuv = np.asarray(cv2.cvtColor(resized(bgr, (width, height)), cv2.COLOR_BGR2YUV_I420), np.uint8)
    return (yuv[:height], *yuv[height:].reshape(2, height // 2, width // 2))
