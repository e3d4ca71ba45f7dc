"""Real hands, and a hard rendered game, from the footage beside the project."""

import json

import pytest

from referee import judge_video
from referee.cli.main import main


@pytest.mark.parametrize("name", ["real_flip", "real_solo"])
def test_real_hands_are_judged_wholly_right(name, shared, capsys):
    truth = json.loads((shared / "games" / f"{name}.truth.json").read_text(encoding="utf-8"))
    assert main(["judge", str(shared / "games" / truth["video"]), "--json", *truth["options"]]) == 0
    result = json.loads(capsys.readouterr().out)
    for got, want in zip(result["rounds"], truth["rounds"], strict=True):
        (player,), (true,) = got["players"], want["players"]
        assert all(player[key] == true[key] for key in ("verdict", "left", "right", "points"))
        assert not true["lock_s"] or player["lock_s"] == pytest.approx(true["lock_s"], abs=0.1)


def test_real_hands_that_move_blocks_lock_nothing(shared):
    assert judge_video(shared / "videos" / "table_blocks_no_pose.mp4")["locks"] == []


def test_dark_hands_on_a_dark_table_are_never_miscalled(shared):
    truth = json.loads((shared / "hard" / "dimwood.truth.json").read_text(encoding="utf-8"))
    result = judge_video(shared / "hard" / "dimwood.mp4")
    pairs = [
        (player["verdict"], true["verdict"])
        for got, want in zip(result["rounds"], truth["rounds"], strict=True)
        for player, true in zip(got["players"], want["players"], strict=True)
    ]
    assert all(verdict in (true, "unsure") for verdict, true in pairs)
    assert sum(verdict == true for verdict, true in pairs) >= 0.8 * len(pairs)
    assert "dark" in result["advice"]


def test_real_fists_that_drift_on_are_timed_by_their_turn(shared, capsys):
    """The labels have the fists turning to their palms from 12.3 to 12.6 s."""
    video = shared / "games" / "real_solo.mp4"
    arguments = "--cards", "L-open R-open", "--locked-face", "palm", "--json"
    assert main(["judge", str(video), *arguments]) == 0
    (player,) = json.loads(capsys.readouterr().out)["rounds"][0]["players"]
    assert (player["verdict"], player["lock_s"]) == ("right", pytest.approx(12.6, abs=0.1))
