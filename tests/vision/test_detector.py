"""Decoding the palm detector's outputs, with outputs that are written by hand."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.vision.networks.detector import LEAST_SCORE, decode

FINE = 2 * (24 * 6 + 12)
"""The first guess of the fine grid's cell whose middle is at (100, 52) of 192 pixels."""
COARSE = 2 * 24 * 24 + 6 * (12 * 9 + 2)
"""That of the coarse grid's cell at (40, 152)."""


def decoded(*guesses):
    """Each guess is an anchor, a score, a shift to the right, and the way its fingers point."""
    offsets, log_odds = np.zeros((2016, 18), np.float32), np.full((2016, 1), -500, np.float32)
    for anchor, score, shift, pointing in guesses:
        offsets[anchor, :4] = shift, 0, 20, 20
        offsets[anchor, 8:10] = pointing
        log_odds[anchor] = math.log(score / (1 - score))
    return [
        pytest.approx((192 * box.x, 192 * box.y, 192 * box.size, box.angle, score), abs=1e-3)
        for box, score in decode(offsets, log_odds)
    ]


def test_a_box_is_moved_towards_the_fingers_and_turned_their_way():
    assert decoded((FINE, 0.6, 0, (0, -9)), (COARSE, 0.9, 0, (9, 0))) == [
        (50, 152, 52, math.pi / 2, 0.9),
        (100, 42, 52, 0, 0.6),
    ]


def test_guesses_at_one_palm_are_averaged_by_score():
    assert decoded((FINE, 0.4, 3, (0, -9)), (FINE + 1, 0.8, 0, (0, -9))) == [(101, 42, 52, 0, 0.8)]


def test_a_faint_guess_is_no_palm():
    assert decoded((FINE, 0.29, 0, (0, -9))) == []


@given(st.integers(0, 2**32), st.sampled_from([1e-30, 1, 50]))
def test_any_output_gives_real_boxes_the_surest_first(seed, spread):
    rng = np.random.default_rng(seed)
    offsets = rng.normal(0, spread, (2016, 18)).astype(np.float32)
    palms = decode(offsets, rng.normal(-5, 2, (2016, 1)).astype(np.float32))
    scores = [score for _, score in palms]
    assert scores == sorted(scores, reverse=True)
    assert all(score >= LEAST_SCORE for score in scores)
    assert all(box.size > 0 and np.isfinite(box.matrix).all() for box, _ in palms)
