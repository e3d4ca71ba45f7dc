"""What the room's light and a cheap camera do to the picture, and the video file it ends in."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np

from tools.render.motion import Track, Wobble
from tools.render.vectors import Array, Image, placement

NOISE_MARGIN = 128  # each frame takes its noise from a random window on one larger picture


@dataclass(frozen=True)
class Light:
    tint: tuple[float, float, float]  # RGB gain
    falloff: float  # darkening in the corners
    slope: float  # brightening towards the lamp's side
    noise: float  # grey levels
    shutter_s: float


LIGHTS = {
    "day": Light((1.03, 1.03, 1.03), 0.14, 0.05, 2.5, 1 / 100),
    "lamp": Light((1.05, 0.98, 0.88), 0.24, 0.04, 3.0, 1 / 60),
    "cool": Light((0.93, 1.0, 1.06), 0.10, 0.03, 3.0, 1 / 80),
    "window": Light((0.96, 0.96, 0.98), 0.12, 0.24, 3.0, 1 / 60),
    "dim": Light((0.74, 0.62, 0.47), 0.34, 0.08, 5.5, 1 / 30),
}


class Flicker:
    """Auto-exposure that jumps by up to `share` every few seconds, under a lamp that beats."""

    PERIOD_S = 120.0  # the jumps then repeat

    def __init__(self, rng: np.random.Generator, share: float) -> None:
        self._share, self._beat = share, Wobble(rng, 6, 12)
        self._jumps, at_s = Track(gain=1.0), 0.0
        while (at_s := at_s + rng.uniform(0.8, 3.5)) < self.PERIOD_S:
            gain = 1 + rng.uniform(-share, share)
            self._jumps.move(at_s, at_s + rng.uniform(0.03, 0.3), gain=gain)

    def at(self, time_s: float) -> float:
        beat = 0.1 * self._share * float(self._beat.at(time_s)[0])
        return self._jumps.at(time_s % self.PERIOD_S)["gain"] + beat


class Camera:
    def __init__(
        self,
        rng: np.random.Generator,
        size: tuple[int, int],
        light: Light,
        shake_cm: float = 0,
        flicker: float = 0,
    ) -> None:
        self.rng, self.shake_cm = rng, shake_cm
        angle = rng.uniform(0, 2 * np.pi)
        towards_lamp = np.array([np.cos(angle), np.sin(angle)])
        self.lamp = (0.45 + light.slope) * towards_lamp

        columns, rows = size
        x, y = np.meshgrid(np.linspace(-1, 1, columns), np.linspace(1, -1, rows))
        field = (
            1 - light.falloff * (x**2 + y**2) / 2 + light.slope * np.dstack([x, y]) @ towards_lamp
        )
        self._gain = (128 * field[..., None] * (*light.tint[::-1], 1)).round().astype(np.uint8)

        shape = (rows + NOISE_MARGIN, columns + NOISE_MARGIN)
        grain = cv2.GaussianBlur(rng.standard_normal(shape, np.float32), (0, 0), 0.7)
        blotches = cv2.GaussianBlur(rng.standard_normal((*shape, 4), np.float32), (0, 0), 1.8)
        noise = grain[..., None] / grain.std() + 0.5 * blotches / blotches.std()
        self._noise = (light.noise * noise).round().astype(np.int8)
        self._exposure = Wobble(rng, 0.03, 0.25)
        self._drift, self._jitter = Wobble(rng, 0.1, 0.7), Wobble(rng, 1.5, 5)
        self._flicker = Flicker(rng, flicker) if flicker else None

    def shake(self, time_s: float) -> Array:
        """How the table seems to have moved, in the table frame."""
        x, y, roll = self.shake_cm * (self._drift.at(time_s) + 0.15 * self._jitter.at(time_s))
        return placement(x, y, 0.6 * roll)

    def expose(self, frame: Image, time_s: float) -> Image:
        """Turn an evenly lit BGRA frame into what the sensor records."""
        exposure = 1 + 0.025 * self._exposure.at(time_s)[0]
        if self._flicker:
            exposure *= self._flicker.at(time_s)
        lit = cv2.multiply(frame, self._gain, scale=exposure / 128)
        row, column = self.rng.integers(NOISE_MARGIN, size=2)
        noise = self._noise[row : row + len(frame), column : column + frame.shape[1]]
        return cv2.add(lit, noise, dtype=cv2.CV_8U)


@dataclass(frozen=True)
class Encoding:
    size: tuple[int, int]
    fps: int
    kbps: int  # on average
    preset: str  # x264's


def record(frames: Iterable[Image], path: Path, encoding: Encoding) -> None:
    """Encode BGRA frames as H.264."""
    settings = {"preset": encoding.preset, "b": f"{encoding.kbps}k"}
    with av.open(str(path), "w", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", rate=encoding.fps, options=settings)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = encoding.size
        stream.thread_count = 1
        for frame in frames:
            planes: Image = cv2.cvtColor(frame, cv2.COLOR_BGRA2YUV_I420)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        container.mux(stream.encode())
