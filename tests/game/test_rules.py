"""Targets and deals."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.game.cards import CARDS, parse_cards
from referee.game.deck import COPIES, deal_game, is_rude
from referee.game.pose import FLAT, Pose
from referee.game.target import Effect, explain, target_of

cards = st.sampled_from(CARDS)
deals = st.lists(cards, max_size=12)


@pytest.mark.parametrize(
    ("names", "left", "right"),
    [
        ("L-index", "10111", "00000"),
        ("L-index L-ring R-thumb", "10101", "01111"),
        ("L-index L-index R-little", "00000", "11110"),
        ("L-bang L-middle R-bang", "11100", "11000"),
        ("L-bang L-open R-ring", "00000", "11101"),
        ("L-open L-thumb L-open R-open", "01111", "00000"),
        ("L-bang L-bang L-little R-thumb R-index R-bang", "11110", "00000"),
        pytest.param("R-ring R-ring R-ring", "00000", "11101", id="three times folds"),
        pytest.param("L-ring L-open L-open L-open", "00000", "00000", id="a third open hand"),
        pytest.param("L-open L-ring", "00000", "00000", id="an open hand cancels later folds"),
    ],
)
def test_target(names, left, right):
    assert [str(pose) for pose in target_of(parse_cards(names))] == [left, right]


@given(deals, st.randoms(use_true_random=False))
def test_card_order_never_matters(deal, rng):
    assert target_of(rng.sample(deal, len(deal))) == target_of(deal)


@given(deals, cards)
def test_a_card_added_twice_changes_nothing(deal, twin):
    assert target_of([twin, *deal, twin]) == target_of(deal)


@given(deals)
def test_a_target_is_never_a_flat_hand(deal):
    assert FLAT not in list(target_of(deal))


def test_each_card_gets_its_reason():
    steps = explain(parse_cards("L-bang L-middle L-open L-thumb L-open"))
    assert [(step.effect, str(step.pose)) for step in steps] == [
        (Effect.FOLDS, "11000"),
        (Effect.REOPENS, "11100"),
        (Effect.CANCELS, "11111"),
        (Effect.CANCELLED, "11111"),
        (Effect.RESTORES, "01100"),
    ]


def test_all_32_poses_print_as_they_parse():
    texts = [f"{number:05b}" for number in range(32)]
    assert [str(Pose.parse(text)) for text in texts] == texts
    with pytest.raises(RefereeError, match="five digits"):
        Pose.parse("1011")


@given(st.integers(0, 10**6))
def test_a_game_comes_from_one_deck(seed):
    game = deal_game(seed)
    assert game == deal_game(seed)
    assert [len(deal) for deal in game] == list(range(1, 11))
    assert max(Counter(card for deal in game for card in deal).values()) == COPIES
    assert not any(map(is_rude, game))


def test_a_setting_allows_the_lone_middle_finger():
    assert any(is_rude(deal) for seed in range(30) for deal in deal_game(seed, allow_rude=True))
