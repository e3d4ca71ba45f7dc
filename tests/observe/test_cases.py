"""Short rendered clips, one for each thing that is or is not a lock, judged from their pixels."""

import json

import pytest

from referee import judge_video
from tests import FOOTAGE

JUDGED = ("verdict", "left", "right", "bang_hands", "bangs", "aim")
COVERED = {("crossing", 2), ("touching", 2)}
"""All through the hold, another hand lies over a folded index finger, or over an open thumb."""


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("stale_lock", id="hands still turned over are no lock"),
        pytest.param("hesitates", id="hesitating palm up is no lock"),
        pytest.param("double_bang", id="holding a double Bang is no lock"),
        pytest.param("dealing", id="dealing cards is no lock"),
        pytest.param("side_fist", id="a fist may land on its side"),
        pytest.param("returns_turned", id="hands may leave and come back turned over"),
        pytest.param("hidden", id="a hidden seat is unsure"),
        pytest.param("early_hand", id="turning one hand early is no shot"),
        pytest.param("thumb_up_gun", id="a gun may be held thumb up"),
        pytest.param("bystander", id="a bystander gets no seat"),
        pytest.param("mid_fold", id="a clip may start in mid-fold"),
        pytest.param("laptop", id="players may face a laptop"),
        pytest.param("crossing", id="a seat survives hands that cross, reach and shift"),
        pytest.param("fidget", id="locked hands may fidget"),
        pytest.param("touching", id="a thumb may lie beside the other hand, but not under it"),
    ],
)
def test_case(name):
    result, truth = judged(name)
    assert len(result["seats"]) == len(truth["seats"])
    for got, want in zip(result["rounds"], truth["rounds"], strict=True):
        for player, true in zip(got["players"], want["players"], strict=True):
            if (name, true["seat"]) in COVERED:
                assert player["verdict"] == "unsure"
            else:
                assert_agrees(player, true, scored=name not in dict(COVERED))


def judged(name):
    truth = json.loads((FOOTAGE / f"{name}.truth.json").read_text(encoding="utf-8"))
    profile = "laptop" if "laptop" in truth["options"] else None
    return judge_video(FOOTAGE / f"{name}.mp4", profile=profile), truth


def assert_agrees(player, true, scored):
    if true["verdict"] == "unsure":
        assert player["verdict"] == "unsure"
        return
    keys = (*JUDGED, "points") if scored else JUDGED
    assert {key: player[key] for key in keys} == {key: true[key] for key in keys}
    assert player["lock_s"] == pytest.approx(true["lock_s"], abs=0.08)
