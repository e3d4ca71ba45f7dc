from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.game.cards import parse_cards
from referee.game.corrections import Correction
from referee.game.lock import Lock, Played, Reading, Round, tie_margin_s
from referee.game.pose import FLAT, Pair, Side
from referee.game.rules import BangRule, Player, Rules, Scoring
from referee.game.scoring import score_game
from referee.game.verdict import Verdict

PLAYERS = tuple(Player(seat, f"P{seat}") for seat in (1, 2, 3))
PLAIN = Round(1, 0.0, parse_cards("L-index R-ring R-thumb"))
LONG_BANG = Round(2, 10.0, parse_cards("L-bang L-middle"))
DOUBLE_BANG = Round(2, 10.0, parse_cards("L-bang R-bang"))
DEFAULT = Rules()


def right(round_, time_s, aim=None, aimed=tuple(Side)):
    hands = Pair(*map(Reading.of, round_.target))
    return Lock(time_s, hands, aimed=frozenset(aimed if aim else ()), aim=aim)


def wrong(time_s):
    return Lock(time_s, Pair(Reading.of(FLAT), Reading.of(FLAT)))


def race(*times_s):
    return Played(PLAIN, {seat: right(PLAIN, t) for seat, t in enumerate(times_s, 1)})


def scores(*rounds, rules=DEFAULT, players=PLAYERS, corrections=()):
    return list(score_game(players, rounds, rules, corrections).scores.values())


@pytest.mark.parametrize(
    ("scoring", "expected"), [("race", [1, 3, 0]), ("winner", [0, 3, 0]), ("everyone", [3, 3, 0])]
)
def test_scoring_modes(scoring, expected):
    played = Played(PLAIN, {1: right(PLAIN, 3), 2: right(PLAIN, 2), 3: wrong(1)})
    assert scores(played, rules=Rules(scoring=Scoring(scoring))) == expected


def test_locks_within_the_margin_of_the_first_tie_and_share_the_win():
    result = score_game(PLAYERS, [race(2.0, 2.05, 2.09)], DEFAULT)
    assert [(o.place, o.points) for o in result.rounds[0].outcomes] == [(1, 3), (1, 3), (3, 1)]
    assert result.winners == PLAYERS[:2]


def test_a_slow_camera_widens_the_margin():
    assert tie_margin_s(1 / 60) == 0.05
    assert scores(replace(race(2.0, 2.09, 2.11), tie_s=tie_margin_s(1 / 15))) == [3, 3, 1]


def test_a_head_start_is_taken_off_the_lock_time():
    child = replace(PLAYERS[2], head_start_s=2.0)
    assert scores(race(2, 3, 3.5), players=(*PLAYERS[:2], child)) == [1, 1, 3]


def test_last_out_needs_three_players():
    rules = Rules(last_out=True)
    outcomes = score_game(PLAYERS, [race(4, 2, 3)], rules).rounds[0].outcomes
    assert [outcome.verdict for outcome in outcomes] == ["none", "right", "right"]
    assert scores(race(4, 2), rules=rules, players=PLAYERS[:2]) == [1, 3]


@pytest.mark.parametrize(
    ("round_", "aimed", "bang", "expected"),
    [
        pytest.param(LONG_BANG, Side, "both", [4, 2, 1], id="one hand steals one"),
        pytest.param(DOUBLE_BANG, Side, "both", [5, 1, 1], id="two hands steal two"),
        pytest.param(DOUBLE_BANG, [Side.LEFT], "both", [4, 2, 1], id="only one was aimed"),
        pytest.param(LONG_BANG, [Side.RIGHT], "both", [3, 3, 1], id="the aimed hand is no gun"),
        pytest.param(LONG_BANG, Side, "short", [3, 3, 1], id="only 11000 shoots"),
        pytest.param(DOUBLE_BANG, Side, "off", [3, 3, 1], id="Bang is off"),
    ],
)
def test_bang(round_, aimed, bang, expected):
    shot = Played(round_, {1: right(round_, 12, aim=2, aimed=aimed)})
    assert scores(race(2, 1, 3), shot, rules=Rules(bang=BangRule(bang))) == expected


def test_a_shot_needs_a_right_lock_and_a_pose_alone_is_no_shot():
    misfire = replace(wrong(11), aimed=frozenset(Side), aim=3)
    played = Played(DOUBLE_BANG, {1: misfire, 2: right(DOUBLE_BANG, 12)})
    outcomes = score_game(PLAYERS, [played], DEFAULT).rounds[0].outcomes
    assert [(o.bang_hands, o.bangs, o.aim) for o in outcomes[:2]] == [(0, 0, None), (2, 0, None)]


def test_steals_follow_the_points_in_lock_order_and_stop_at_zero():
    locks = {1: right(DOUBLE_BANG, 12, aim=2), 2: right(DOUBLE_BANG, 13, aim=1)}
    assert scores(Played(DOUBLE_BANG, locks)) == [1, 2, 0]


@given(
    st.dictionaries(st.integers(1, 3), st.tuples(st.floats(11, 15), st.integers(1, 3))),
    st.sampled_from(Scoring),
)
def test_steals_conserve_points(shots, scoring):
    locks = {seat: right(DOUBLE_BANG, time_s, aim) for seat, (time_s, aim) in shots.items()}
    game = race(1, 2), Played(DOUBLE_BANG, locks)
    with_steals = scores(*game, rules=Rules(scoring=scoring))
    assert sum(with_steals) == sum(scores(*game, rules=Rules(scoring=scoring, bang=BangRule.OFF)))
    assert min(with_steals) >= 0


def test_unsure_scores_nothing_until_it_is_settled():
    played = Played(PLAIN, {1: Lock(1.0), 2: right(PLAIN, 2)})
    assert score_game(PLAYERS, [played], DEFAULT).provisional
    assert scores(played) == [0, 3, 0]
    settled = score_game(PLAYERS, [played], DEFAULT, [Correction(1, 1, Verdict.RIGHT)])
    assert (list(settled.scores.values()), settled.provisional) == ([3, 1, 0], False)
    assert settled.rounds[0].outcomes[0].call.verdict is Verdict.UNSURE


@pytest.mark.parametrize(
    ("corrections", "expected"),
    [
        ([Correction(1, 2, first=True)], [1, 3, 0]),
        ([Correction(1, 1, first=False)], [1, 3, 0]),
        ([Correction(1, 3, Verdict.RIGHT)], [3, 1, 1]),
        ([Correction(1, 3, Verdict.RIGHT), Correction(1, 3, lock_s=0.5)], [1, 1, 3]),
        ([Correction(1, 1, Verdict.WRONG), Correction(1, 1, Verdict.RIGHT)], [3, 1, 0]),
    ],
)
def test_people_have_the_last_word(corrections, expected):
    assert scores(race(1, 2), corrections=corrections) == expected


def test_people_can_say_that_both_hands_shot():
    game = race(1, 2, 3), Played(DOUBLE_BANG, {2: right(DOUBLE_BANG, 12, 1, [Side.LEFT])})
    assert scores(*game, corrections=[Correction(2, 2, shot=True)]) == [1, 5, 1]


def test_people_can_add_or_redirect_a_shot():
    game = race(1, 2, 3), Played(LONG_BANG, {2: right(LONG_BANG, 12)})
    shot = Correction(2, 2, shot=True, aim=1)
    assert scores(*game, corrections=[shot]) == [2, 4, 1]
    assert scores(*game, corrections=[shot, Correction(2, 2, aim=3)]) == [3, 4, 0]
