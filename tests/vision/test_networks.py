import zipfile
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest

from referee.errors import RefereeError
from referee.video.frame import Box, Frame
from referee.vision import networks
from referee.vision.networks import load_bundle
from referee.vision.reader import HandReader

WHOLE = Box(120, 120, 240)


def repacked(change):
    """The bundle, with its detector and landmark network passed through `change`."""
    original, packed = zipfile.ZipFile(BytesIO(load_bundle())), BytesIO()
    names = original.namelist()
    with zipfile.ZipFile(packed, "w") as bundle:
        for name, network in zip(names, change(*map(original.read, names)), strict=False):
            bundle.writestr(name, network)
    return packed.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(lambda: b"", id="empty"),
        pytest.param(lambda: b"a shopping list", id="text"),
        pytest.param(lambda: load_bundle()[:100_000], id="cut off"),
        pytest.param(lambda: load_bundle().replace(b"conv2d", b"c0nv2d"), id="damaged"),
        pytest.param(lambda: repacked(lambda a, b: [a]), id="one network"),
        pytest.param(lambda: repacked(lambda a, b: [a, b[:5000]]), id="half a network"),
        pytest.param(lambda: repacked(lambda a, b: [a[:5000], b]), id="half a detector"),
        pytest.param(lambda: repacked(lambda a, b: [a, a]), id="another network"),
        pytest.param(lambda: repacked(lambda a, b: [b, b]), id="another detector"),
    ],
)
@pytest.mark.parametrize("runtime", ["mediapipe", "litert", "opencv"])
def test_a_bad_model_is_refused_with_a_remedy(tmp_path, monkeypatch, content, runtime):
    monkeypatch.setenv("REFEREE_RUNTIME", runtime)
    path = tmp_path / "hands.task"
    path.write_bytes(content())
    with pytest.raises(RefereeError, match="--model"):
        HandReader(load_bundle(path))


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(RefereeError, match=r"absent\.task"):
        load_bundle(tmp_path / "absent.task")


@pytest.mark.parametrize("runtime", ["", "opencv"])
def test_an_unknown_landmark_network_is_read_by_its_landmarks_alone(pixels, monkeypatch, runtime):
    monkeypatch.setenv("REFEREE_RUNTIME", runtime)
    monkeypatch.setattr(networks.follower, "_KNOWN_WEIGHTS_CRC", 0)
    assert networks.Follower(load_bundle())(pixels[8:-8, 8:-8]).appearance is None
    frame = Frame.from_rgb(pixels)
    with HandReader(load_bundle()) as reader:
        assert str(reader.read([frame], reader.find(frame, WHOLE)[0].box).pose) == "10111"


@pytest.mark.parametrize("mirrored", [False, True])
def test_finding_and_reading_agree(reader, pixels, mirrored):
    frame = Frame.from_rgb(pixels)
    (found,) = reader.find(frame, WHOLE)
    read = reader.read([frame], replace(found.box, mirrored=mirrored))
    assert (read.side, read.face) == (found.side, found.face) == ("right", "back")
    assert np.abs(read.points - found.points).mean() < 0.04 * found.length_px


def test_a_closed_reader_does_not_answer_that_there_are_no_hands(pixels):
    with HandReader(load_bundle()) as reader:
        reader.close()
    with pytest.raises(ValueError, match="closed"):
        reader.find(Frame.from_rgb(pixels), WHOLE)
