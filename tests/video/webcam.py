"""Cameras in software, behind the two calls by which the product reaches real ones."""

import itertools
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2

from tests.video.clips import numbered

MJPG, YUYV = (cv2.VideoWriter.fourcc(*code) for code in ("MJPG", "YUYV"))


def counting():
    return (numbered(number % 256) for number in itertools.count())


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

    def isOpened(self):
        self.in_use = self.opens
        return self.opens

    def set(self, setting, value):
        # As under DirectShow, setting the size drops the format.
        self.settings[setting] = value
        if setting == cv2.CAP_PROP_FRAME_HEIGHT or not self.has_mjpg:
            self.settings[cv2.CAP_PROP_FOURCC] = YUYV

    def get(self, setting):
        return float(self.settings[setting])

    def read(self):
        self.now_s += 0.1
        rgb = next(self.pictures, None)
        return (False, None) if rgb is None else (True, rgb[..., ::-1].copy())

    def release(self):
        self.in_use = False


def plug_in(monkeypatch, *webcams):
    """Make these the computer's only cameras. Change the returned list to unplug one."""
    plugged = list(webcams)

    def enumerate_cameras(_backend):
        return [SimpleNamespace(index=i, name=c.name, path=c.path) for i, c in enumerate(plugged)]

    def capture(index, _backend):
        return plugged[index] if index < len(plugged) else Webcam(opens=False)

    monkeypatch.setattr("referee.video.sources.camera.enumerate_cameras", enumerate_cameras)
    monkeypatch.setattr("cv2.VideoCapture", capture)
    return plugged
