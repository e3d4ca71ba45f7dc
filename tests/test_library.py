"""The public surface, which later releases must keep."""

import inspect
import subprocess
import sys

import pytest
from PIL import Image

import referee
from referee.video.decode.file import VideoFile
from tests import FOOTAGE


def test_the_public_names_and_their_arguments():
    assert referee.__all__ == ["RefereeError", "judge_video", "read_image", "solve"]
    arguments = list(inspect.signature(referee.judge_video).parameters)
    assert arguments[:6] == ["path", "rounds", "cards", "players", "profile", "mirrored"]


def test_solving_loads_nothing_heavy():
    program = "import sys, referee; referee.solve('L-ring'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split()
    assert not {"mediapipe", "pygame", "cv2", "av", "numpy"} & set(loaded)


@pytest.mark.parametrize(
    ("video", "players", "message"),
    [("", (), "is a folder"), (FOOTAGE / "mid_fold.mp4", "A,B,C,D,E,F,G", "7 players")],
)
def test_bad_input_raises_our_own_error(video, players, message):
    with pytest.raises(referee.RefereeError, match=message):
        referee.judge_video(video, players=players)


def test_solve_takes_text_or_a_list():
    assert referee.solve(["left index", "R-bang"]) == referee.solve("L-index R-bang")
    with pytest.raises(referee.RefereeError):
        referee.solve([])


def test_read_image(tmp_path):
    with VideoFile(FOOTAGE / "hesitates.mp4") as video:
        Image.fromarray(next(iter(video)).rgb()).save(tmp_path / "palms.png")
    hands = sorted(referee.read_image(tmp_path / "palms.png"), key=lambda hand: hand["x"])
    assert [(hand["side"], hand["face"], hand["pose"]) for hand in hands] == [
        ("left", "palm", "11111"),
        ("right", "palm", "11111"),
    ]
