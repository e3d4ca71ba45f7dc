"""Cameras in software, behind the calls by which the product reaches real ones."""

import itertools
import sys
import threading
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2

from tests.video.clips import numbered

MJPG, YUYV = (cv2.VideoWriter.fourcc(*code) for code in ("MJPG", "YUYV"))


def counting():
    return (numbered(number % 256) for number in itertools.count())


def _set_event():
    event = threading.Event()
    event.set()
    return event


@dataclass
class Webcam:
    """Answers as `cv2.VideoCapture` does. A picture of None is a failed read."""

    name: str = "Webcam"
    pictures: object = field(default_factory=counting)
    path: str = __file__
    opens: bool = True
    has_mjpg: bool = True
    settings: dict = field(default_factory=dict)
    in_use: bool = False
    now_s: float = 100.0
    backends: tuple | None = None
    """Those that list it; None for all."""
    free: threading.Event = field(default_factory=_set_event)
    """Clear it to hold up the opening."""
    openings: int = 0
    changes: int = 0
    clashed: bool = False
    """Whether it was ever opened while in use."""

    def open(self, settings):
        self.openings += 1
        self.clashed |= self.in_use
        self.in_use = self.opens
        self.free.wait()
        self._apply(dict(zip(settings[::2], settings[1::2], strict=True)))
        return self

    def isOpened(self):
        return self.opens

    def set(self, setting, value):
        self.changes += 1
        self._apply({setting: value})

    def get(self, setting):
        return float(self.settings.get(setting, 0))

    def _apply(self, settings):
        self.settings |= settings
        if not self.has_mjpg:
            self.settings[cv2.CAP_PROP_FOURCC] = YUYV

    def read(self):
        self.now_s += 0.1
        rgb = next(self.pictures, None)
        return (
            (False, None)
            if rgb is None
            else (True, rgb[..., ::-1].copy() if rgb.ndim == 3 else rgb)
        )

    def release(self):
        self.in_use = False


def plug_in(monkeypatch, *webcams, platform="linux"):
    """Make these the computer's only cameras. Change the returned list to unplug one."""
    plugged = list(webcams)

    def known_to(backend):
        return [webcam for webcam in plugged if backend in (webcam.backends or [backend])]

    def enumerate_cameras(backend):
        return [
            SimpleNamespace(index=index, name=webcam.name, path=f"{webcam.path}#{{{backend}}}")
            for index, webcam in enumerate(known_to(backend))
        ]

    def capture(index, backend, settings):
        known = known_to(backend)
        return known[index].open(settings) if index < len(known) else Webcam(opens=False)

    lister = SimpleNamespace(enumerate_cameras=enumerate_cameras)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", lister)
    monkeypatch.setattr("referee.video.sources.camera._in_use", {})
    monkeypatch.setattr("cv2.VideoCapture", capture)
    run_on(monkeypatch, platform)
    return plugged


def run_on(monkeypatch, platform):
    for module in ("camera", "devices", "permission"):
        system = SimpleNamespace(platform=platform)
        monkeypatch.setattr(f"referee.video.sources.{module}.sys", system)


class MacPermission:
    """Answers as AVFoundation does. `statuses` are given in turn, and the last for ever."""

    UNDECIDED, DENIED, ALLOWED = 0, 2, 3

    def __init__(self, monkeypatch, *statuses):
        self.statuses, self.prompts = list(statuses), 0
        module = SimpleNamespace(AVCaptureDevice=self, AVMediaTypeVideo="vide")
        monkeypatch.setitem(sys.modules, "AVFoundation", module)
        monkeypatch.setattr("referee.video.sources.permission._asked", threading.Event())

    def authorizationStatusForMediaType_(self, _media):
        return self.statuses.pop(0) if len(self.statuses) > 1 else self.statuses[0]

    def requestAccessForMediaType_completionHandler_(self, _media, _handler):
        self.prompts += 1
