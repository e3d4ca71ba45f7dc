"""One arm on the table: follows its track, trembles, and is redrawn only when it changes shape."""

import numpy as np

from tools.render.hand import PALM_CENTRE_CM, Posture
from tools.render.looks import Look
from tools.render.motion import Track, Wobble
from tools.render.rules import FINGERS
from tools.render.seats import Seat
from tools.render.shade import Sprite, Staging, Studio
from tools.render.vectors import Array, placement, turn

CAMERA_HEIGHT_CM = 140.0
# One standard deviation in x (cm), y (cm) and heading (degrees), for a hand in the air.
SWAY = np.array([0.35, 0.35, 1.2])
TREMOR = np.array([0.035, 0.035, 0.2])


class Arm:
    def __init__(
        self, rng: np.random.Generator, track: Track, seat: Seat, look: Look, right: bool
    ) -> None:
        self.track, self.seat, self.look, self.right = track, seat, look, right
        self._sway, self._tremor = Wobble(rng, 0.15, 0.9), Wobble(rng, 5, 10)
        self._drawn: tuple[Posture, Sprite] | None = None

    def lift_cm(self, time_s: float) -> float:
        return self.track.at(time_s)["lift"]

    def palm_to_table(self, time_s: float) -> Array:
        now = self.track.at(time_s)
        freedom = 0.08 + 0.92 * min(now["lift"] / 4, 1)
        sway = SWAY * self._sway.at(time_s) * freedom
        tremor = TREMOR * self._tremor.at(time_s) * freedom**0.3
        x, y, heading = sway + tremor + (now["x"], now["y"], now["heading"])
        nearness = CAMERA_HEIGHT_CM / (CAMERA_HEIGHT_CM - now["lift"])
        return self.seat.to_table @ placement(x, y, heading, nearness)

    def to_table(self, time_s: float) -> Array:
        return self.palm_to_table(time_s) @ placement(0, -PALM_CENTRE_CM * self.look.size)

    def sprite(self, time_s: float, studio: Studio, lamp: Array, shutter_s: float) -> Sprite:
        now = self.track.at(time_s)
        curls = tuple(now[finger] for finger in FINGERS)
        posture = Posture(curls, now["roll"], now["bend"], now["pitch"], now["spread"])
        if self._drawn is None or self._drawn[0] != posture:
            to_arm = turn(2, -self.seat.heading - now["heading"])[:2, :2]
            camera = to_arm @ (-self.seat.x, -self.seat.y) / CAMERA_HEIGHT_CM
            staging = Staging(tuple(to_arm @ lamp), tuple(camera), now["lift"])
            self._drawn = posture, studio.draw(posture, self.right, self.look, staging)

        before, after = self.track.at(time_s - shutter_s / 2), self.track.at(time_s + shutter_s / 2)
        moved = {name: abs(after[name] - before[name]) for name in now}
        curled = max(moved[finger] for finger in FINGERS)
        hand_cm = np.array([3.0 * np.radians(moved["roll"]), 2.5 * curled])
        return self._drawn[1].smeared(np.array([moved["x"], moved["y"]]), hand_cm)
