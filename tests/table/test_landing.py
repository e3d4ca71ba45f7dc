"""Timing by motion, on a drawn shape that narrows as a turning hand does."""

import cv2
import numpy as np
import pytest

from referee.table.landing import Landing
from referee.table.reel import Spool
from referee.video.frame import Box, Frame

REST_S = 0.91


def landing(fps=30, turns=True, shake_px=0.0, flicker=0.0, repeated=False):
    spool, rng = Spool(), np.random.default_rng(0)
    for index in range(round(1.6 * fps)):
        shown_s = (index - index % 2 * repeated) / fps
        share = np.clip((shown_s - REST_S) / 0.3 + 1, 0, 1) * turns
        width = 20 + 45 * share * share * (3 - 2 * share)
        picture = np.full((240, 320, 3), 70, np.uint8)
        centre = np.array([160, 120]) + shake_px * np.sin(np.array([5, 7]) * shown_s)
        ellipse = (centre * 16).astype(int).tolist(), (int(width * 16), 70 * 16)
        cv2.ellipse(picture, *ellipse, 0, 0, 360, (200, 160, 130), -1, cv2.LINE_AA, 4)
        lit = picture * (1 + flicker * np.sin(40 * shown_s)) + rng.normal(0, 3, picture.shape)
        spool.add(Frame.from_rgb(lit.clip(0, 255).astype(np.uint8), index / fps))
    timing = Landing([Box(160, 120, 200)], 0.0)
    timing.extend(spool.cut())
    return timing


@pytest.mark.parametrize(
    "camera", [{}, {"fps": 15}, {"fps": 60}, {"shake_px": 5}, {"flicker": 0.15}], ids=str
)
def test_the_end_of_a_turn_is_timed_to_a_frame(camera):
    assert landing(**camera).rest_s(0) == pytest.approx(REST_S, abs=0.035)


def test_a_repeated_frame_is_no_stop():
    assert landing(repeated=True).rest_s(0) == pytest.approx(REST_S, abs=0.09)


def test_shake_and_flicker_alone_are_no_landing():
    assert landing(turns=False, shake_px=5, flicker=0.15).rest_s(0) is None
