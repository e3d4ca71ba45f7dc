"""Habits and mishaps: the hands do what the truth says. No picture is drawn."""

import json
import shlex
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.render import film, suites
from tools.render.habits import Habit, clash, deal_habits
from tools.render.hidden import decides
from tools.render.mishaps import Mishap, as_played
from tools.render.options import parser
from tools.render.rules import FINGERS, Hands, verdict_of
from tools.render.scene import Scene
from tools.render.seats import clearest_aim
from tools.render.truth import truth_of
from tools.render.vectors import heading_of, wrapped

SMALL = "--size 64 36"
SOLO = "--seats 0 --width-cm 140 --inset-cm 25 --distance 0.8 --cards 'L-index R-ring' --play right"
seeds = st.integers(0, 2**32)
tables = st.sampled_from([suites.BRISK4, suites.BRISK5, suites.BRISK6])
few = settings(max_examples=10, deadline=None, derandomize=True)


def stage(options):
    return Scene(parser().parse_args(["game.mp4", *shlex.split(f"{options} {SMALL}")]))


def truth(scene):
    played = as_played(scene.rounds, scene.incidents)
    return truth_of(scene.seat_positions(), played, scene.fps, scene.notes())


def locks(scene):
    for round_ in as_played(scene.rounds, scene.incidents):
        for play in round_.plays:
            if play.locked:
                yield round_, play, [arm.track for arm in scene.players[play.seat]]


def lies_turned(hand):
    return hand["roll"] < 45 and hand["lift"] < 1.6 and hand["y"] > -15


@few
@given(seeds, tables, st.sampled_from(["brisk", "mishaps"]))
def test_hands_lie_in_the_true_pose_from_the_true_time(seed, table, play):
    for _, lock, tracks in locks(stage(f"{table} --seed {seed} --play {play} --mishaps any")):
        for track, pose in zip(tracks, lock.locked, strict=True):
            for after_s in 0.17, 0.4:  # a slam has bounced by then
                hand = track.at(lock.lock_s + after_s)
                assert lies_turned(hand)
                for finger, digit in zip(FINGERS, pose, strict=True):
                    assert hand[finger] > 0.69 if digit == "0" else hand[finger] < 0.28


@few
@given(seeds, tables)
def test_nobody_locks_before_the_true_time(seed, table):
    for round_, lock, tracks in locks(stage(f"{table} --seed {seed}")):
        # Hands that rested backs up have left the table half a second after the cards.
        for time_s in np.arange(round_.start_s + 0.6, lock.lock_s - 0.16, 0.1):
            assert not all(lies_turned(track.at(time_s)) for track in tracks)


@few
@given(seeds, tables)
def test_palms_of_different_seats_never_land_on_each_other(seed, table):
    scene = stage(f"{table} --seed {seed}")
    for round_ in scene.rounds:
        palms = np.array(
            [
                [arm.palm_to_room(play.lock_s + 0.2)[:2, 3] for arm in scene.players[play.seat]]
                for play in round_.plays
            ]
        )
        for seat, own in enumerate(palms):
            others = np.delete(palms, seat, axis=0).reshape(-1, 1, 2)
            assert np.linalg.norm(others - own, axis=-1).min() > 9


@given(seeds, st.integers(1, 6))
def test_dealt_habits_suit_one_person(seed, players):
    assert not any(map(clash, deal_habits(np.random.default_rng(seed), ["any"], players)))


@few
@given(seeds)
def test_a_seed_gives_one_game(seed):
    options = f"--seats 0 --seed {seed} --habits any --mishaps any --rounds 1"
    assert truth(stage(options)) == truth(stage(options))


@pytest.mark.parametrize("mishap", ["bump", "reaim", "focus", "bands", "poster"])
def test_a_mishap_of_the_picture_changes_neither_seats_nor_play(mishap):
    plain, spoiled = (stage(f"--habits any --rounds 2 --mishaps {m}") for m in ("none", mishap))
    assert spoiled.rounds == plain.rounds
    assert spoiled.seat_positions() == plain.seat_positions()


def test_hovering_hands_have_turned_before_they_lock():
    scene = stage(f"{SOLO} --habits hovers")
    for arm in scene.players[0]:
        hand = arm.track.at(scene.rounds[0].plays[0].lock_s - 0.5)
        assert hand["roll"] < 20
        assert hand["lift"] > 7


def test_a_gun_that_points_at_nobody_steals_nothing():
    scene = stage(
        "--seats 0 120 240 --cards R-bang R-bang --acts 2:plain 1:shoots_wide --habits none"
    )
    shooter = truth(scene)["rounds"][1]["players"][0]
    assert (shooter["bangs"], shooter["aim"], shooter["points"]) == (1, None, 1)
    gun = scene.players[0][1].track.at(shooter["lock_s"] - 0.7)
    pointing = gun["heading"] + gun["bend"] + 7
    assert pointing == pytest.approx(clearest_aim(scene.seats, 0)[0], abs=4)
    for other in scene.seats[1:]:
        assert abs(wrapped(pointing - heading_of(scene.seats[0].sees(other)))) > 25


@pytest.mark.parametrize(
    ("mishap", "verdict", "hid"),
    [
        ("none", "right", False),
        ("focus", "right", False),
        ("head_long", "right", True),
        ("head_long_mend", "wrong", True),
        ("stranger_beside", "right", False),
        ("stranger_hand", "none", False),
        ("stranger_pair", "none", False),
    ],
)
def test_the_truth_is_what_the_player_played(mishap, verdict, hid):
    (round_,) = truth(stage(f"{SOLO} --habits slams --mishaps {mishap}"))["rounds"]
    (player,) = round_["players"]
    assert (round_["mishap"] or "none") == mishap
    assert (player["verdict"], player.get("hid_finger", False)) == (verdict, hid)
    assert player["habits"] == ([] if verdict == "none" else ["slams"])


def test_fingers_beyond_the_picture_are_hidden():
    (round_,) = truth(stage(f"{SOLO} --habits apart --width-cm 30 --inset-cm 4"))["rounds"]
    assert round_["players"][0]["hid_finger"]


def test_a_hand_hides_the_fingers_under_it():
    scene = stage(f"{SOLO} --habits none")
    left, right = (arm.track for arm in scene.players[0])
    lock_s = scene.rounds[0].plays[0].lock_s
    right.shift(0, 1, x=left.at(lock_s)["x"] - right.at(lock_s)["x"], y=7, lift=3)
    assert scene.notes().hid_finger == {(0, 0)}


poses = st.text("01", min_size=5, max_size=5)
hands = st.builds(Hands, poses, poses.filter(lambda pose: pose != "11111"))
fingers = st.sets(st.tuples(st.integers(0, 1), st.integers(0, 4)), max_size=4)


@given(fingers, hands, hands)
def test_hidden_fingers_decide_when_no_fault_is_in_view(hidden, locked, target):
    faults = {(s, f) for s, f in np.ndindex(2, 5) if locked[s][f] != target[s][f]}
    if hidden and faults <= hidden:
        assert decides(hidden, locked, target)
    elif "00000" not in target:
        assert verdict_of(locked, target) != "flat"
        assert not decides(hidden, locked, target)


def test_low_resolution_is_a_mishap_of_every_round():
    scene = stage(f"{SOLO} --low-resolution")
    assert (scene.size, scene.fps) == ((640, 360), 15)
    assert truth(scene)["rounds"][0]["mishap"] == "low_resolution"


def test_the_truth_file_names_each_seats_habits(tmp_path):
    video = tmp_path / "game.mp4"
    options = f"{SMALL} --rounds 1 --habits loose+cheers none --no-video"
    film.main([str(video), *options.split()])
    seats = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))["seats"]
    assert [seat["habits"] for seat in seats] == [["cheers", "loose"], []]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--habits juggles", "HABIT+HABIT"),
        ("--habits touching+apart", "can't combine"),
        ("--habits any any any", "at most 2 seats"),
        ("--rounds 1 --mishaps bump bump", "at most 1 rounds"),
        ("--laptop 1 --habits any", "need a table"),
    ],
)
def test_impossible_habits_and_mishaps_are_refused(tmp_path, capsys, options, message):
    with pytest.raises(SystemExit, match="2"):
        film.main([str(tmp_path / "game.mp4"), *f"{SMALL} {options} --no-video".split()])
    assert message in capsys.readouterr().err


def staged(suite):
    return [stage(f"--rounds {suites.ROUNDS} {game}") for game in suites.SUITES[suite].values()]


@pytest.mark.parametrize(
    ("suite", "least_locks", "least_each", "least_shots"),
    [("habits", 300, 20, 30), ("habits-dev", 100, 1, 10)],
)
def test_the_habits_suites_hold_every_habit(suite, least_locks, least_each, least_shots):
    scenes = staged(suite)
    plays = [(round_, play) for scene in scenes for round_, play, _ in locks(scene)]
    shown = Counter(
        habit for scene in scenes for seat in scene.shown.values() for r in seat for habit in r
    )
    assert len(plays) >= least_locks
    assert min(shown[habit] for habit in Habit) >= least_each
    assert sum(p.shoots and p.locked == r.target for r, p in plays) >= least_shots
    assert {verdict_of(p.locked, r.target) for r, p in plays} == {"right", "wrong", "flat"}


@pytest.mark.parametrize(("suite", "least_locks"), [("mishaps", 150), ("mishaps-dev", 60)])
def test_the_mishaps_suites_spoil_every_round(suite, least_locks):
    scenes = staged(suite)
    assert sum(1 for scene in scenes for _ in locks(scene)) >= least_locks
    assert {m for s in scenes if not s.options.low_resolution for m in s.mishaps} == set(Mishap)


def test_no_two_suites_share_a_seed():
    used = [
        {parser().parse_args(["game.mp4", *game.split()]).seed for game in suite.values()}
        for suite in suites.SUITES.values()
    ]
    assert len(set().union(*used)) == sum(map(len, used))
