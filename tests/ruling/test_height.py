"""Whether hands came down, from readings whose figures were taken from rendered games."""

from dataclasses import replace

from referee.game.lock import Reading
from referee.game.pose import Side
from referee.observe.span import Span
from referee.observe.trace import Glimpse, HeldHand, HoldQuestion
from referee.ruling.height import Descent, descent
from referee.ruling.rests import Rest, is_helping


def held(sway, spread=40, off_centre=300, turn=1.1, before=None):
    glimpse = Glimpse(0, (0, 0), 100, spread, off_centre, 0, turn, 0, (0, 0), (0, 0), (1,) * 5)
    return HeldHand(Reading(), glimpse, sway=sway, before=before)


def went(**now):
    hands = dict.fromkeys(Side, held(**now, before=held(0.03, turn=0.85)))
    return descent(hands, HoldQuestion(1, Span(1, 2), (), 0.5))


def test_hands_that_a_slanted_camera_saw_foreshortened_grow_as_they_land():
    assert went(sway=0.004, spread=45, off_centre=260, turn=1.05) is Descent.MAYBE
    assert went(sway=0.004, spread=45, off_centre=260, turn=0.85) is Descent.NONE


def test_guns_that_are_drawn_back_to_land_have_not_risen():
    assert went(sway=0.0095, spread=43, off_centre=325) is not Descent.ROSE
    assert went(sway=0.03, spread=43, off_centre=325) is Descent.ROSE


def test_a_hand_that_is_raised_to_point_was_lifted_from_its_lock():
    lock = Rest.of(1, dict.fromkeys(Side, held(0.014)), {})
    pointing = Rest.of(3, {Side.LEFT: held(0.008), Side.RIGHT: held(0.16, turn=0.68)}, {})
    assert pointing.was_lifted_from(lock)
    assert not lock.was_lifted_from(pointing)


def test_a_hand_that_bends_the_fingers_of_the_other_has_not_locked():
    def hands(sway):
        under = replace(held(sway).glimpse, place=(0, 41), plain=False)
        return {Side.LEFT: held(sway), Side.RIGHT: replace(held(sway), glimpse=under)}

    assert is_helping(hands(0.05))
    assert not is_helping(hands(0.004))
