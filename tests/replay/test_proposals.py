from dataclasses import replace

import pytest

from referee.game.lock import UNREAD, Reading
from referee.game.pose import BANG, FLAT, Pair
from referee.game.rules import LockMode
from referee.observe.span import Span
from referee.ruling.observations import Flip, Hold, Observations, Seat
from referee.ruling.proposals import propose


def table(*locks_s):
    """Each seat turns its palms up again two seconds after each of its locks."""
    seats = tuple(
        Seat(
            number,
            0.5,
            0.5,
            flips=tuple(Flip(time_s, Pair(UNREAD, UNREAD)) for time_s in times),
            unturned=tuple(map(Span, (0, *(t + 2 for t in times)), (*times, 999))),
        )
        for number, times in enumerate(locks_s, 1)
    )
    return Observations(until_s=999, seats=seats, finished=True)


@pytest.mark.parametrize(
    ("locks_s", "first_locks_s"),
    [
        pytest.param([(5, 15), (6, 14)], [5, 14], id="both lock"),
        pytest.param([(5, 15), (14,)], [5, 14], id="one who did not lock is first next time"),
        pytest.param([(5, 25), (15,)], [5, 15, 25], id="they take turns"),
        pytest.param([(5, 9.5), (6, 10), (9,)], [5, 9], id="quick rounds"),
        pytest.param([(5, 35), (7, 36), (11, 37)], [5, 35], id="a slow player"),
        pytest.param([(0.6,)], [0.6], id="a clip that starts in mid-fold"),
        pytest.param([(), ()], [], id="nobody plays"),
    ],
)
def test_each_round_starts_between_the_last_lock_and_its_own_first(locks_s, first_locks_s):
    proposals = propose(table(*locks_s), LockMode.FLIP)
    assert [proposal.room.end_s for proposal in proposals] == first_locks_s
    assert all(p.room.start_s <= p.round.start_s < p.room.end_s for p in proposals)


def test_the_newest_round_waits_while_the_analysis_runs():
    assert len(propose(replace(table((5, 15)), finished=False), LockMode.FLIP)) == 1


def test_with_no_flips_open_hands_start_a_round():
    holds = tuple(
        Hold(Span(2 * place, 2 * place + 1), Pair(Reading.of(pose), Reading.of(pose)))
        for place, pose in enumerate((FLAT, BANG, BANG, FLAT, BANG, FLAT))
    )
    observations = Observations(seats=(Seat(1, 0.5, 0.5, holds=holds),), finished=True)
    assert [p.round.start_s for p in propose(observations, LockMode.LAST)] == [0, 6]


def test_printed_cards_come_with_their_rounds(observed):
    assert [len(p.round.cards) for p in propose(observed, LockMode.FLIP)] == [1, 2, 3]
