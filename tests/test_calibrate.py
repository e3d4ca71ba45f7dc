import json
from pathlib import Path

import pytest

from referee import judge_video
from referee.cli.main import main
from referee.engine.calibrate import STEP_S, Calibrator
from referee.engine.setup import Setup
from referee.game.lock import Reading
from referee.game.pose import Finger, Pair, Side
from referee.records.profiles import load_profile, profile_names
from referee.table.observations import Observations, Seat

CLIP = Path(__file__).parent / "footage" / "mid_fold.mp4"
TRUTH = json.loads(CLIP.with_suffix(".truth.json").read_text())
STIFF, MISSING = (Side.LEFT, Finger.RING), (Side.LEFT, Finger.LITTLE)


def test_a_file_gives_the_seats_and_a_finger_is_left_out(capsys):
    options = "--camera", str(CLIP), "--leave-out", "Ana:right thumb"
    assert main(["calibrate", "kitchen", *options]) == 0
    assert "--profile" in capsys.readouterr().out
    for seat, true in zip(load_profile("kitchen").seats, TRUTH["seats"], strict=True):
        assert seat == pytest.approx((true["x"], true["y"]), abs=0.05)
    cards = " ".join([*TRUTH["rounds"][0]["cards"], "R-thumb"])
    result = judge_video(CLIP, cards=cards, players=["Ana", "Bo"], profile="kitchen")
    assert [player["verdict"] for player in result["rounds"][0]["players"]] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["../up"], "can't name a profile"),
        (["--leave-out", "L-ring"], "names no player"),
        (["--teach", "Zed"], "Zed has no seat"),
    ],
)
def test_a_mistake_saves_nothing(capsys, options, message):
    assert main(["calibrate", "--camera", str(CLIP), *options]) == 2
    assert message in capsys.readouterr().err
    assert profile_names() == ["overhead", "laptop"]


def test_a_stiff_finger_is_taught_and_a_missing_one_is_named():
    calibrator = Calibrator(Setup(names=("Ana",)), ["Ana"])
    opened, folded = (0.9999,) * 4 + (0.5,), (0.001,) * 3 + (0.7, 0.5)
    steps = 0
    while not calibrator.done:
        steps += 1
        left = Reading(folded if calibrator.folding else opened, ((0.4, 0.6), (0.5, 0.7)))
        right = Reading((0.001 if calibrator.folding else 0.999,) * 5, left.points)
        seats = (Seat(1, 0.5, 0.7, Pair(left, right)),)
        calibrator.follow(Observations((640, 480), steps / 10, seats=seats))
    assert steps / 10 == pytest.approx(2 * STEP_S, abs=0.3)
    result = calibrator.result()
    ana = result.profile.players["Ana"]
    assert (list(ana.shifts), result.alike) == ([STIFF], {"Ana": [MISSING]})
    assert ana.corrected(STIFF, 0.7) < 0.05 < 0.95 < ana.corrected(STIFF, 0.9999)
