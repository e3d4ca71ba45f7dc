"""Mishaps of the camera: it is moved, it hunts for focus, or a lamp rolls bands over it."""

from collections.abc import Sequence

import cv2
import numpy as np

from tools.render.lens import Lens
from tools.render.mishaps import CAMERA_MOVES_S, Incident, Mishap
from tools.render.motion import Track
from tools.render.vectors import Image

SHIFT = (0.04, 0.12)  # of the picture, from where it lay at the roll call
MOST_TURN, MOST_ZOOM = 6.0, 0.08
BLUR_CM = (0.4, 1.0)  # one standard deviation on the table, at the worst moment
BANDS_IN_PICTURE, BAND_HZ = (1.5, 4.0), (0.5, 5.0)
BAND_DEPTH, DEEPEST_BAND = (0.05, 0.27), 0.2  # about one lamp in three is as bad as can be
FADE_S = 0.2


class CameraMishaps:
    def __init__(
        self, rng: np.random.Generator, incidents: Sequence[Incident], lens: Lens, per_cm: float
    ) -> None:
        self._lens, self._per_cm = lens, per_cm
        self._aim = Track(x=0, y=0, degrees=0, zoom=1)
        self._latest = self._aim.at(0), lens
        self._optics = Track(blur_cm=0, depth=0)
        self._bands, self._band_hz = rng.uniform(*BANDS_IN_PICTURE), rng.uniform(*BAND_HZ)
        for incident in incidents:
            start_s, end_s = incident.start_s, incident.end_s
            if incident.mishap in CAMERA_MOVES_S:
                self._move(rng, incident)
            elif incident.mishap is Mishap.FOCUS:
                # Past the sharp point and back.
                shares = (1, rng.uniform(0.2, 0.5), rng.uniform(0.6, 1), 0)
                times_s, blur_cm = np.linspace(start_s, end_s, 5), rng.uniform(*BLUR_CM)
                for step, share in enumerate(shares):
                    self._optics.move(times_s[step], times_s[step + 1], blur_cm=share * blur_cm)
            elif incident.mishap is Mishap.BANDS:
                depth = min(rng.uniform(*BAND_DEPTH), DEEPEST_BAND)
                self._optics.move(start_s - FADE_S, start_s, depth=depth)
                self._optics.move(end_s, end_s + FADE_S, depth=0)

    def _move(self, rng: np.random.Generator, incident: Incident) -> None:
        angle, shift = rng.uniform(0, 2 * np.pi), rng.uniform(*SHIFT)
        x, y = shift * np.cos(angle), shift * np.sin(angle)
        degrees, zoom = rng.uniform(-1, 1, 2) * (MOST_TURN, MOST_ZOOM) + (0, 1)
        self._aim.move(incident.start_s, incident.end_s, x=x, y=y, degrees=degrees, zoom=zoom)
        if incident.mishap is Mishap.BUMP:  # the mount rings
            for swing, share in enumerate((-0.2, 0.08)):
                at_s = incident.end_s + 0.12 * swing
                self._aim.nudge(at_s, at_s + 0.12, x=share * x, y=share * y)

    def lens_at(self, time_s: float) -> Lens:
        """The same object for as long as the camera stands still."""
        if (aim := self._aim.at(time_s)) != self._latest[0]:
            self._latest = aim, self._lens.turned(**aim)
        return self._latest[1]

    def spoil(self, frame: Image, time_s: float, shutter_s: float) -> Image:
        """Add the blur and the bands to a BGRA frame."""
        before, after = (self._aim.at(time_s + side * shutter_s / 2) for side in (-1, 1))
        smear = [
            int(abs(after[axis] - before[axis]) * pixels / 2) * 2 + 1
            for axis, pixels in zip("xy", self._lens.size, strict=True)
        ]
        if max(smear) > 1:
            frame = cv2.blur(frame, smear)
        now = self._optics.at(time_s)
        if (sigma := now["blur_cm"] * self._per_cm) > 0.3:
            frame = cv2.GaussianBlur(frame, (0, 0), sigma)
        if now["depth"] > 0.001:
            turns = self._bands * np.linspace(0, 1, len(frame)) - self._band_hz * time_s
            gains = (128 * (1 + now["depth"] * np.sin(2 * np.pi * turns))).round().astype(np.uint8)
            bands = np.repeat(gains, frame[0].size).reshape(frame.shape)
            frame = cv2.multiply(frame, bands, scale=1 / 128)
        return frame
