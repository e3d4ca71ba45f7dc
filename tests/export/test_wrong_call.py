import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.export.wrong_call import WrongCall
from referee.game.corrections import Correction
from referee.game.lock import Played
from referee.game.rules import Rules
from referee.game.scoring import score_game
from referee.game.verdict import Verdict
from referee.records.results import result_json
from referee.records.rounds import read_rounds
from referee.records.truth import truth_json
from tests.draw.games import plain_frame
from tests.game.test_asks import placed, race, ruled
from tests.game.test_scoring import DOUBLE_BANG, PLAYERS, right, wrong
from tools.bench.comparison import Tally

SEATED = [replace(player, x=player.seat / 4) for player in PLAYERS]


def counts(played, *corrections):
    """How the camera's own result fares against the corrected one."""
    tally, truth = Tally(), truth_json(ruled(played, *corrections), SEATED, Rules(), 0.0)
    tally.add_game(truth, result_json(score_game(SEATED, [played], Rules()), None))
    return +tally.counts


@given(
    st.permutations([1, 2, 3]), st.lists(st.integers(10, 30), min_size=3, max_size=3, unique=True)
)
def test_the_truth_has_the_winner_that_people_named(places, tenths):
    played = race(*(tenth / 10 for tenth in tenths))
    same_winner = places.index(1) == tenths.index(min(tenths))
    found = counts(played, *placed(*places))
    assert (bool(found["races_right"]), not found["silent"]) == (same_winner, same_winner)


def test_an_error_that_was_asked_about_is_not_silent():
    order = counts(race((2.0, 2.4), 2.2), *placed(1, 2))
    assert (order["orders_asked"], order["silent"]) == (1, 0)
    gun = right(DOUBLE_BANG, 12, aim=2)
    for doubt in (False, True):
        played = Played(DOUBLE_BANG, {1: replace(gun, shot_in_doubt=doubt)})
        shot = counts(played, Correction(2, 1, aim=3))
        assert (shot["shots_right"], shot["shots_asked"], shot["silent"]) == (0, doubt, not doubt)


def film(start_s, end_s):
    return (plain_frame(time_s=n / 5, size=(64, 36)) for n in range(5 * start_s, 5 * end_s))


@pytest.fixture
def call():
    played = Played(replace(DOUBLE_BANG, end_s=15.0), {1: wrong(12), 2: right(DOUBLE_BANG, 13)})
    said = Correction(2, 1, Verdict.RIGHT), Correction(2, 2, Verdict.WRONG)
    return WrongCall(ruled(played, *said), SEATED, Setup())


def test_the_files_count_from_the_clips_start(call):
    assert call.span_s == (5, 18)
    folder = call.save(film(5, 18), lambda _: None)
    (round_,) = read_rounds(folder / f"{folder.name}.rounds.csv")
    assert (round_.number, round_.start_s, round_.end_s) == (2, 5, 10)
    (true,) = json.loads((folder / f"{folder.name}.truth.json").read_text())["rounds"]
    assert [(p["verdict"], p["lock_s"], p["left"], p["points"]) for p in true["players"]] == [
        ("right", 7, "11000", 2),
        ("wrong", 8, None, 0),
        ("none", None, None, 0),
    ]


def test_a_clip_that_lacks_its_locks_is_refused_and_leaves_nothing(call, home):
    with pytest.raises(RefereeError, match="too long"):
        call.save(film(13, 18), lambda _: None)
    assert not list((home / "wrong-calls").iterdir())


def test_a_data_folder_that_cannot_be_written_is_named(call, home):
    home.write_text("in the way")
    with pytest.raises(RefereeError, match="Can't write"):
        call.save(film(5, 18), lambda _: None)
