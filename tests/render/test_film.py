"""The renderer's scripts and truth, which need no OpenGL."""

import json
import shlex
from itertools import pairwise

import pytest

from tools.render import film, samples
from tools.render.seats import numbering


@pytest.fixture
def truth_of(tmp_path):
    def stage(options):
        video = tmp_path / "game.mp4"
        film.main([str(video), "--size", "64", "36", *shlex.split(options), "--no-video"])
        return json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))

    return stage


def column(round_, key):
    return [player[key] for player in round_["players"]]


@pytest.mark.parametrize(
    ("places", "order"),
    [
        pytest.param(
            [(0.5, 0.2), (0.9, 0.5), (0.5, 0.8), (0.1, 0.5)], [2, 3, 0, 1], id="clockwise"
        ),
        pytest.param([(0.32, 0.8), (0.7, 0.8)], [1, 0], id="the right one of two about as near"),
        pytest.param([(0.4, 0.8), (0.7, 0.8)], [0, 1], id="the nearer one otherwise"),
    ],
)
def test_seats_are_numbered_from_the_bottom_centre(places, order):
    assert numbering(places) == order


def test_the_order_of_the_bearings_changes_nothing(truth_of):
    assert truth_of("--seats 240 0 120") == truth_of("--seats 0 120 240")


def test_a_script_fixes_times_and_cards_and_acts_fix_the_play(truth_of, tmp_path):
    script = tmp_path / "script.csv"
    script.write_text("start,cards\n5,L-index\n14.5,L-ring R-bang\n", encoding="utf-8")
    acts = "--acts '1:plain 2:flat_hand' '2:shoots:1 1:one_off'"
    first, second = truth_of(f"--script {shlex.quote(str(script))} {acts}")["rounds"]
    assert (second["start"], second["cards"]) == (14.5, ["L-ring", "R-bang"])
    assert column(first, "verdict") == ["right", "flat"]
    assert column(second, "verdict") == ["wrong", "right"]
    assert column(second, "aim") == [None, 1]
    assert column(second, "points") == [-1, 3]


def test_a_race_too_close_to_call_is_a_tie(truth_of):
    cards = "'L-index R-ring' " * 3
    rounds = truth_of(f"--cards {cards} --races-ms 0 50 60 --play right")["rounds"]
    locks_s = [sorted(column(round_, "lock_s")) for round_ in rounds]
    assert [second - first for first, second in locks_s] == pytest.approx([0, 0.05, 0.06])
    assert [sorted(column(round_, "points")) for round_ in rounds] == [[2, 2], [2, 2], [1, 2]]


@pytest.mark.parametrize(("fps", "least_s"), [(15, 2 / 15), (60, 0.1)])
def test_invented_locks_are_far_enough_apart_to_be_told(truth_of, fps, least_s):
    rounds = truth_of(f"--rounds 10 --seats 0 90 180 270 --fps {fps}")["rounds"]
    locks_s = sorted(time_s for round_ in rounds for time_s in column(round_, "lock_s") if time_s)
    closest_s = min(later - earlier for earlier, later in pairwise(locks_s))
    assert least_s - 1e-9 <= closest_s < least_s + 0.01


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--cards L-toe", "no card L-toe"),
        ("--acts 1:juggles", "SEAT:ACT"),
        ("--acts 3:plain", "seats 1 to 2"),
        ("--cards L-index --acts 1:shoots", "no Bang pose"),
        ("--rounds 2 --pause-s 0", "round 2 starts too soon"),
    ],
)
def test_an_impossible_game_is_refused(truth_of, capsys, options, message):
    with pytest.raises(SystemExit, match="2"):
        truth_of(options)
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("video", samples.commands(), ids=lambda video: video.stem)
def test_committed_truth_is_what_the_samples_command_writes(truth_of, video):
    committed = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))
    assert truth_of(samples.commands()[video]) | {"video": video.name} == committed
