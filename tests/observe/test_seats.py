import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.game.pose import Side
from referee.observe.seats.pairing import pair_up
from referee.ruling.numbering import seat_order
from referee.vision.hand import Hand


def hand(x, side, y=500.0, heading=0.0):
    """A palm 100 px long, with no fingers to speak of."""
    points = np.zeros((21, 2))
    points[1:] = (0, -100)
    points[[5, 17], 0] = (-30, 30)
    cos, sin = math.cos(heading), math.sin(heading)
    points = points @ np.array([[cos, sin], [-sin, cos]]) + (x, y)
    rightness = {"L": 0.1, "R": 0.9, "?": 0.5}[side]
    return Hand(points.astype(np.float32), np.zeros(21, np.float32), rightness, 1.0, (1.0,) * 5)


def paired(hands, facing=False):
    pairs = pair_up(hands, facing)
    return sorted((hands.index(pair[Side.LEFT]), hands.index(pair[Side.RIGHT])) for pair in pairs)


def test_neighbours_hands_are_not_paired_though_they_are_nearest():
    row = [hand(0, "L"), hand(280, "R"), hand(450, "L"), hand(730, "R")]
    assert paired(row) == [(0, 1), (2, 3)]
    assert paired(row, facing=True) == [(2, 1)]


def test_geometry_decides_when_the_network_wavers():
    assert paired([hand(250, "?"), hand(0, "?")]) == [(1, 0)]
    assert paired([hand(250, "?", heading=math.pi), hand(0, "?", heading=math.pi)]) == [(0, 1)]


@pytest.mark.parametrize("other", [hand(900, "R"), hand(250, "R", heading=math.pi)])
def test_hands_far_apart_or_face_to_face_are_no_pair(other):
    assert paired([hand(0, "L"), other]) == []


def test_of_two_seats_at_the_bottom_the_right_one_is_first():
    assert seat_order([(0.35, 0.85), (0.5, 0.1), (0.67, 0.83)]) == [2, 0, 1]
    assert seat_order([(0.45, 0.85), (0.5, 0.1), (0.8, 0.83)]) == [0, 1, 2]


@given(st.permutations(range(6)))
def test_seats_go_clockwise_in_whatever_order_they_were_found(order):
    angles = [n * math.pi / 3 for n in order]
    ring = [(0.5 - 0.4 * math.sin(angle), 0.5 + 0.4 * math.cos(angle)) for angle in angles]
    assert [order[index] for index in seat_order(ring)] == list(range(6))


def test_a_player_alone_may_hold_their_hands_wide_and_either_way_round():
    assert paired([hand(800, "L"), hand(0, "R")], facing=None) == [(0, 1)]


def test_a_table_off_centre_is_numbered_clockwise():
    assert seat_order([(0.25, 0.9), (0.05, 0.5), (0.25, 0.1), (0.45, 0.48)]) == [0, 1, 2, 3]


@pytest.mark.parametrize("y", [0.45, 0.55])
def test_a_row_at_a_laptop_keeps_its_order_at_any_height(y):
    assert seat_order([(0.2, y), (0.5, y), (0.8, y)]) == [1, 0, 2]
