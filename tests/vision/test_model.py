"""The finger model, on the committed readings of real and rendered hands."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.game.lock import SURE
from referee.vision.fingers import open_fingers, shipped_model
from tools.train.evaluate import CERTAIN, holds_right, judged, plain_real, tip_above_joint
from tools.train.fit import train
from tools.train.readings import Readings


@pytest.fixture(scope="module")
def readings():
    return Readings.load()


@pytest.fixture(scope="module")
def trial(readings):
    return judged(shipped_model(), plain_real(readings))


def test_the_shipped_model_reads_the_real_photos(trial):
    photo = trial.hands.is_photo
    assert trial.right[photo].mean() > 0.97 > tip_above_joint(trial.hands)[photo].mean()


def test_it_reads_the_holds_in_real_videos(trial):
    assert sum(holds_right(trial)) >= 72


def test_its_certainty_is_earned(trial):
    certain = trial.certainty >= CERTAIN
    assert certain.mean() > 0.8
    assert trial.right[certain].mean() > 0.99


def test_it_is_seldom_sure_and_wrong_about_rendered_pairs(readings):
    hands = readings[readings.is_pair & (readings.presence > 0.5)]
    errors = np.abs(shipped_model()(hands.points, hands.traits) - hands.labels)
    assert (errors < 1 - SURE).mean() > 0.9
    assert (errors > SURE).mean(axis=0).max() < 0.025


def test_landmarks_alone_read_most_hands(readings):
    hands = plain_real(readings)
    opens = shipped_model()(hands.points, None) > 0.5
    assert (opens == hands.labels)[hands.labels >= 0].mean() > 0.98


def test_training_carries_over_to_a_source_that_was_left_out(readings):
    unseen = readings.source == "webcam-counts"
    model = train(readings[~unseen], steps=600)
    assert judged(model, plain_real(readings[unseen])).right.mean() > 0.95


def test_a_seed_gives_one_model(readings):
    few = readings[np.arange(0, len(readings), 20)]
    first, again, other = (train(few, seed, steps=20).appearance.hidden for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@given(st.integers(0, 9999), st.floats(0, math.tau), st.floats(20, 2000), st.sampled_from([1, -1]))
def test_rotation_scale_and_side_change_nothing(readings, row, angle, scale, flip):
    points = readings.points[row]
    cos, sin = math.cos(angle), math.sin(angle)
    moved = (points * (flip, 1)) @ np.array([[cos, sin], [-sin, cos]]) * scale + 300
    assert open_fingers(moved) == pytest.approx(open_fingers(points), abs=0.01)


def test_landmarks_on_one_spot_still_give_probabilities():
    assert all(0 <= chance <= 1 for chance in open_fingers(np.zeros((21, 2), np.float32)))
