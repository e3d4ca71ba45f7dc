"""Things in the picture that are not playing: a bystander's hand, and a lid that hides a seat."""

from collections.abc import Sequence

import numpy as np

from tools.render.acting import hand_track
from tools.render.arm import Rig
from tools.render.motion import Track
from tools.render.room import overlay
from tools.render.rules import FINGERS
from tools.render.script import Act, Round
from tools.render.seats import Seat
from tools.render.table import Brush
from tools.render.vectors import Array, Image, placement, rigid

LID_CM, LID_PIXELS_PER_CM = (56, 40), 8
LID_HEIGHT_CM, LID_AWAY_CM, LID_SLIDE_S = 14.0, -90.0, 0.5


def bystander(rng: np.random.Generator, length_s: float) -> Track:
    """One hand that rests, wanders and turns over now and then."""
    track, at_s = hand_track(), 0.0
    while (at_s := at_s + rng.uniform(1.2, 2.4)) < length_s:
        x, y, heading = rng.uniform(-1, 1, 3) * (7, 3, 20)
        curls = dict.fromkeys(FINGERS, rng.uniform(0, 0.5))
        roll = rng.choice([5.0, 165.0])
        track.move(at_s, at_s + 0.6, x=x, y=y, heading=heading, roll=roll, **curls)
    return track


class Lid:
    """The lid of a box, held over a seat from just after the cards until the next round."""

    def __init__(self, seat: Seat, number: int, rounds: Sequence[Round]) -> None:
        self.seat, self.track = seat, Track(y=LID_AWAY_CM)
        for round_, following in zip(rounds, [*rounds[1:], None], strict=True):
            if round_.plays[number].act is Act.HIDDEN:
                self.track.move(round_.start_s + 0.4, round_.start_s + 0.4 + LID_SLIDE_S, y=0)
                if following:
                    leave_s = following.start_s
                    self.track.move(leave_s, leave_s + LID_SLIDE_S, y=LID_AWAY_CM)
        columns, rows = np.multiply(LID_CM, LID_PIXELS_PER_CM)
        self.picture = np.zeros((rows, columns, 4), np.uint8)
        self.to_pixels = placement(columns / 2, rows / 2, 0, LID_PIXELS_PER_CM)
        brush = Brush(self.picture, self.to_pixels)
        brush.box(0, 0, LID_CM, (52, 72, 110))
        brush.box(0, 0, (48, 32), (70, 98, 140))
        brush.disc(0, 0, 8, (220, 196, 110))

    def paint(self, frame: Image, time_s: float, rig: Rig, shake: Array) -> None:
        y = self.track.at(time_s)["y"]
        if y > LID_AWAY_CM + 1:
            height_cm = -LID_HEIGHT_CM if self.seat.upright else LID_HEIGHT_CM
            to_room = self.seat.hands_to_room @ rigid(np.eye(3), (0, y, height_cm))
            to_frame = shake @ rig.lens.homography(to_room) @ np.linalg.inv(self.to_pixels)
            overlay(frame, self.picture, to_frame)
