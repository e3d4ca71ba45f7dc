import pytest

from referee.game.lock import Lock, Reading
from referee.game.pose import Finger, Pair, Pose, Side
from referee.game.verdict import Verdict, call_lock


def lock(text):
    """`?` is a finger in doubt."""
    chance = {"0": 0.01, "1": 0.99, "?": 0.6}
    return Lock(1.0, Pair(*(Reading(tuple(map(chance.get, hand))) for hand in text.split())))


def target(text):
    return Pair(*map(Pose.parse, text.split()))


@pytest.mark.parametrize(
    ("shown", "due", "verdict"),
    [
        pytest.param("10111 00000", "10111 00000", "right", id="both hands match"),
        pytest.param("10111 11111", "10111 00000", "flat", id="a flat hand for a fist"),
        pytest.param("11111 11111", "00000 00000", "flat", id="two flat hands for two fists"),
        pytest.param("10011 11111", "10111 00000", "wrong", id="flat is not the only fault"),
        pytest.param("11111 00000", "10111 00000", "wrong", id="flat where no fist was due"),
        pytest.param("00000 10111", "10111 00000", "wrong", id="hands swapped"),
        pytest.param("101?1 00000", "10111 00000", "unsure", id="a doubt that decides"),
        pytest.param("101?1 01000", "10111 00000", "wrong", id="a doubt that does not matter"),
        pytest.param("10111 ?1111", "10111 00000", "unsure", id="flat or wrong"),
    ],
)
def test_verdict(shown, due, verdict):
    assert call_lock(lock(shown), target(due)).verdict == verdict


def test_no_lock_is_none_and_an_unseen_lock_is_unsure():
    due = target("10111 00000")
    assert call_lock(None, due).verdict is Verdict.NONE
    assert call_lock(Lock(1.0, seen=False), due).verdict is Verdict.UNSURE


def test_a_call_names_its_faults_and_doubts():
    call = call_lock(lock("101?1 01000"), target("10111 00000"))
    assert call.faults == ((Side.RIGHT, Finger.INDEX),)
    assert call.doubts == ((Side.LEFT, Finger.RING),)
    assert call.certainty > 0.99


def test_a_finger_that_is_left_out_is_not_judged():
    left_out = frozenset({(Side.LEFT, Finger.RING), (Side.RIGHT, Finger.INDEX)})
    assert call_lock(lock("101?1 01000"), target("10111 00000"), left_out).verdict == "right"
