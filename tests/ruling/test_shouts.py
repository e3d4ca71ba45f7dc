"""What a shout may decide."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.game.asks import About, Ask
from referee.game.cards import parse_cards
from referee.game.lock import Reading, Round
from referee.game.pose import Pair, Side
from referee.game.removal import played_without
from referee.game.rules import BangRule, Player, Rules
from referee.game.shouts import Heard, SeatShout, Shout
from referee.observe.span import Span
from referee.ruling.observations import Aim, Flip, Observations, Seat
from referee.ruling.rounds import play_round, rule

NAMES = "Ana", "Bo", "Cy"
PLACES = (0.5, 0.9), (0.5, 0.1), (0.95, 0.6)
ONE_GUN, TWO_GUNS = (Round(1, 10, parse_cards(cards), 20) for cards in ("L-bang", "L-bang R-bang"))
AT_BO = Aim(Side.LEFT, Span(13, 13.8), (500, 850), 0.0)
NEEDS_SHOUT = Rules(needs_shout=True)


def table(*shouts, seats=2, round_=ONE_GUN, aims=(), from_s=None, **heard):
    """Everyone locks right: Ana at 14 s, and each of the others 2 s later."""
    hands = Pair(*map(Reading.of, round_.target))
    flips = [Flip(14, hands, aims=aims, from_s=from_s), Flip(16, hands), Flip(18, hands)]
    seated = (Seat(n + 1, *PLACES[n], flips=(flips[n],)) for n in range(seats))
    heard = Heard(**{"shouts": shouts, "listened": ((0, 30),), "taught": NAMES} | heard)
    players = [Player(number, name) for number, name in enumerate(NAMES[:seats], 1)]
    return Observations((1000, 1000), 30, tuple(seated), heard=heard), players, round_


def ruled(*shouts, rules=None, **more):
    seen, players, round_ = table(*shouts, **more)
    return rule(seen, [round_], players, rules or Rules()).rounds[0]


def shots(played):
    """For each seat: its bangs, its victim, and whether it is asked about."""
    return [(o.bangs, o.aim, Ask(About.SHOT, o.seat) in played.asks) for o in played.outcomes]


NOTHING, ASKED = (0, None, False), (0, None, True)
SURE = Shout(13, "ana", 0.97)


@pytest.mark.parametrize(
    ("shouts", "more", "expected"),
    [
        pytest.param([], {}, [NOTHING, NOTHING], id="silence is no shot"),
        pytest.param([SURE], {}, [(1, 2, False), NOTHING], id="a sure shout hits the only other"),
        pytest.param([SURE], {"seats": 1}, [(1, None, False)], id="a solo shot has no victim"),
        pytest.param(
            [SURE], {"seats": 3}, [(1, None, True), NOTHING, NOTHING], id="people say whom"
        ),
        pytest.param(
            [SURE], {"round_": TWO_GUNS}, [(1, 2, True), NOTHING], id="people say how many"
        ),
        pytest.param([Shout(13, "Ana", 0.94)], {}, [ASKED, NOTHING], id="an unsure one asks"),
        pytest.param([Shout(13, "Ana", 0.5)], {}, [ASKED, ASKED], id="a vague one may be anyone's"),
        pytest.param([Shout(13, "Di", 0.99)], {}, [ASKED, ASKED], id="so may one of no seat"),
        pytest.param([Shout(15, None, 0.9)], {}, [NOTHING, ASKED], id="only later locks are asked"),
        pytest.param(
            [Shout(14.5, "Ana", 1)], {}, [NOTHING, NOTHING], id="after the lock is too late"
        ),
        pytest.param([Shout(14.1, "Ana", 1)], {}, [ASKED, NOTHING], id="with the lock is asked"),
        pytest.param([Shout(13.8, "Ana", 1)], {"from_s": 13.7}, [ASKED, NOTHING], id="hidden lock"),
        pytest.param([Shout(9.9, "Ana", 1)], {}, [NOTHING, NOTHING], id="before the deal"),
        pytest.param(
            [SURE],
            {"round_": replace(ONE_GUN, pauses=((12, 13.5),))},
            [NOTHING, NOTHING],
            id="in a pause",
        ),
        pytest.param([SURE], {"rules": Rules(bang=BangRule.OFF)}, [NOTHING] * 2, id="no Bang"),
        pytest.param([], {"aims": (AT_BO,)}, [(1, 2, False), NOTHING], id="silence takes nothing"),
        pytest.param(
            [Shout(13, None, 0.9)],
            {"aims": (AT_BO,), "taught": ()},
            [(1, 2, False), NOTHING],
            id="a shout that goes with an aim asks nobody else",
        ),
        pytest.param(
            [Shout(11, None, 0.9), Shout(13, None, 0.9)],
            {"aims": (AT_BO,), "taught": ()},
            [(1, 2, False), ASKED],
            id="but a second one does",
        ),
        pytest.param(
            [Shout(13, "Bo", 0.4)],
            {"aims": (AT_BO,)},
            [(1, 2, False), ASKED],
            id="and so does one that is rather another's",
        ),
        pytest.param(
            [SURE],
            {"aims": (AT_BO,), "seats": 3},
            [(1, 2, False), NOTHING, NOTHING],
            id="the aim gives the victim",
        ),
    ],
)
def test_a_shout(shouts, more, expected):
    assert shots(ruled(*shouts, **more)) == expected


@pytest.mark.parametrize(
    ("shouts", "heard", "expected"),
    [
        pytest.param([], {}, NOTHING, id="a taught player's silence takes the shot away"),
        pytest.param([Shout(13, "Bo", 1)], {}, NOTHING, id="another's shout is no help"),
        pytest.param([Shout(13, None, 0.8)], {}, (1, 2, False), id="any shout will do with an aim"),
        pytest.param([], {"taught": ()}, ASKED, id="an untaught shout may have been missed"),
        pytest.param([], {"listened": ((0, 12), (13, 30))}, ASKED, id="so may one in a gap"),
    ],
)
def test_the_house_rule(shouts, heard, expected):
    assert shots(ruled(*shouts, rules=NEEDS_SHOUT, aims=(AT_BO,), **heard))[0] == expected


def test_with_no_sound_the_house_rule_changes_nothing():
    seen, players, round_ = table(aims=(AT_BO,))
    deaf = replace(seen, heard=None)
    assert rule(deaf, [round_], players, NEEDS_SHOUT) == rule(deaf, [round_], players, Rules())


def test_players_of_one_name_share_no_sure_shout():
    seen, players, round_ = table(SURE)
    twins = [replace(player, name="Ana") for player in players]
    assert shots(rule(seen, [round_], twins, Rules()).rounds[0]) == [ASKED, ASKED]


def test_a_bang_lock_waits_for_the_ear():
    seen, players, round_ = table(pending_s=15.0)
    assert list(play_round(seen, replace(round_, end_s=None), players, Rules()).locks) == [1]


def test_shouts_follow_their_seats_when_one_is_removed():
    seen, players, round_ = table(SURE, Shout(15, "Cy", 1), seats=3)
    played = played_without(play_round(seen, round_, players, Rules()), 1)
    assert played.shouts == (SeatShout(13, None), SeatShout(15, 2, is_sure=True))


unsure = st.builds(
    Shout, st.floats(9, 21), st.sampled_from([*NAMES, None]), st.floats(0, math.nextafter(0.95, 0))
) | st.builds(Shout, st.floats(9, 21), st.sampled_from(["Di", None]), st.floats(0, 1))


@given(st.lists(unsure, max_size=5), st.integers(1, 3), st.booleans(), st.booleans())
def test_a_shout_that_is_not_sure_never_moves_a_point(shouts, seats, is_aimed, has_two):
    more = {"seats": seats, "aims": (AT_BO,) * is_aimed, "round_": (ONE_GUN, TWO_GUNS)[has_two]}
    assert ruled(*shouts, **more).outcomes[0].bangs == ruled(**more).outcomes[0].bangs
    assert [o.points for o in ruled(*shouts, **more).outcomes] == [
        o.points for o in ruled(**more).outcomes
    ]
