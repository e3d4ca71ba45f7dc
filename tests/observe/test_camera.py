"""What is measured of the camera's and the hands' movement, on drawn pictures."""

import cv2
import numpy as np
import pytest

from referee.observe.camera.moments import Moments
from referee.observe.hands.gauge import sway
from referee.video.frame import Frame
from referee.vision.hand import Hand

FELT, SKIN = (60, 110, 80), (150, 95, 70)
HAND_PX = 60
SEATS = [(x, y) for x in (90, 230, 400, 550) for y in (70, 290)]
STAR = np.array([(0, -30), (7, -8), (26, -14), (14, 8), (18, 30), (-16, 28), (-25, -6), (-8, -8)])


def table(places):
    pixels = np.full((360, 640, 3), FELT, np.uint8)
    for place in places:
        cv2.fillPoly(pixels, [((STAR + place) * 16).astype(np.int32)], SKIN, cv2.LINE_AA, 4)
    return pixels


def filmed(pictures):
    moments = Moments()
    for index, pixels in enumerate(pictures):
        frame = Frame.from_rgb(pixels, index / 30)
        moments.add(frame, HAND_PX, lambda shape, _: np.zeros(shape, np.uint8))
    return moments


def test_a_knock_is_followed_on_a_bare_table():
    moments = filmed(table(np.add(SEATS, (shift, 0))) for shift in (0, 0, 0, 10, 20, 30, 30))
    assert moments.newest.to_table[:2, 2] == pytest.approx((-30, 0), abs=2)
    assert [moment.blurred for moment in moments.between(-1)][2:] == [False, *[True] * 3, False]


@pytest.mark.parametrize("places", [SEATS, [(260, 290), (380, 290)]], ids=["everyone", "one"])
def test_hands_that_slam_on_a_bare_table_are_no_knock(places):
    inward = np.subtract((320, 180), places) / 20
    moments = filmed(table(places + step * inward) for step in (0, 0, 0, 1, 2, 3, 3))
    assert (moments.newest.to_table == np.eye(3)).all()
    assert not any(moment.blurred for moment in moments.between(-1))


def test_a_hand_wavers_as_much_under_a_lamp_that_rolls_bands():
    def measured(depth):
        def picture(index):
            gain = 1 + depth * np.sin(np.arange(360) / 40 + index / 2)[:, None, None]
            return (table([(320 + max(index - 32, 0) / 4, 180)]) * gain).astype(np.uint8)

        points = np.full((21, 2), (322, 180), np.float32)
        points[[0, 5, 9, 13, 17]] += [(0, 22), (-18, -8), (-5, -12), (6, -10), (18, -6)]
        hand = Hand(points, np.zeros(21, np.float32), 0.5, 1, ())
        return sway(hand, filmed(map(picture, range(40))).between(1.08))

    assert measured(0.15) == pytest.approx(measured(0), rel=0.3)
