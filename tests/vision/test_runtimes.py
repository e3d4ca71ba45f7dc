"""The same networks through MediaPipe, LiteRT and OpenCV, and the choice between them."""

import math
import sys
from dataclasses import replace
from importlib.util import find_spec
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.errors import RefereeError
from referee.video.decode.photo import read_photo
from referee.video.frame import Box, Frame
from referee.vision.networks import Follower, landmarker, load_bundle
from referee.vision.networks.runtime import Runtime
from referee.vision.reader import HandReader

WHOLE = Box(120, 120, 240)

needs_litert = pytest.mark.skipif(not find_spec("ai_edge_litert"), reason="needs LiteRT")
needs_mediapipe = pytest.mark.skipif(not find_spec("mediapipe"), reason="needs MediaPipe")


@pytest.fixture(autouse=True)
def unforced(monkeypatch):
    monkeypatch.delenv("REFEREE_RUNTIME", raising=False)


@pytest.fixture(scope="module")
def opencv():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFEREE_RUNTIME", "opencv")
        reader = HandReader(load_bundle())
        assert {choice.runtime for choice in reader.runtimes} == {"OpenCV"}
    with reader:
        yield reader


def uninstall(monkeypatch, *modules):
    for module in modules:
        monkeypatch.setitem(sys.modules, module, None)


def missing_dll(*_, **__):
    raise OSError("Could not find module 'MSVCP140.dll'")


def runtimes_that_read(pixels):
    frame = Frame.from_rgb(pixels)
    with HandReader(load_bundle()) as reader:
        (found,) = reader.find(frame, WHOLE)
        assert str(reader.read([frame], found.box).pose) == "10111"
        return reader.runtimes


@needs_litert
def test_opencv_reads_what_litert_reads(pixels, monkeypatch):
    crop = pixels[8:-8, 8:-8]
    expected = Follower(load_bundle())(crop)
    monkeypatch.setenv("REFEREE_RUNTIME", "opencv")
    follower = Follower(load_bundle())
    marks = follower(crop)
    follower(crop[::-1])  # an answer must outlast the next run
    assert follower.choice.runtime is Runtime.OPENCV
    assert marks.points == pytest.approx(expected.points, abs=1e-4)
    assert marks.appearance == pytest.approx(expected.appearance, abs=1e-3)
    assert marks.presence == pytest.approx(expected.presence, abs=1e-4)
    assert marks.rightness == pytest.approx(expected.rightness, abs=1e-4)


@needs_mediapipe
def test_opencv_finds_what_mediapipe_finds(reader, opencv, stills):
    apart = []
    for frame in map(read_photo, stills.glob("day_*.jpg")):
        (expected,), (found,) = reader.find(frame, WHOLE), opencv.find(frame, WHOLE)
        offsets = np.c_[found.points - expected.points, found.depths - expected.depths]
        apart.append(np.abs(offsets).mean(axis=0) / expected.length_px)
        assert math.dist(found.centre, expected.centre) < 0.1 * expected.length_px
    # They are not equal, as MediaPipe tilts each hand by 27° for its first reading.
    assert (np.median(apart, axis=0) < 0.04).all()


def test_an_opencv_that_keeps_one_output_finds_the_same_palm(opencv, pixels, monkeypatch):
    def read_as_version_5_0(network):
        net = read(network)
        last = net.getUnconnectedOutLayersNames()[-1:]
        return SimpleNamespace(
            getUnconnectedOutLayersNames=lambda: last,
            setInput=net.setInput,
            forward=lambda _: net.forward(last),
        )

    read, frame = cv2.dnn.readNetFromTFLite, Frame.from_rgb(pixels)
    monkeypatch.setattr(cv2.dnn, "readNetFromTFLite", read_as_version_5_0)
    monkeypatch.setenv("REFEREE_RUNTIME", "opencv")
    with HandReader(load_bundle()) as reader:
        (found,), (expected,) = reader.find(frame, WHOLE), opencv.find(frame, WHOLE)
    assert found.points == pytest.approx(expected.points, abs=0.1)


def test_opencv_finds_each_of_several_hands_once_and_none_on_a_bare_table(opencv, pixels):
    four = np.vstack([np.hstack([pixels, pixels[:, ::-1]])] * 2)
    hands = opencv.find(Frame.from_rgb(four), Box(240, 240, 480))
    assert sorted((hand.side, hand.centre[0] > 240) for hand in hands) == (
        [("left", True)] * 2 + [("right", False)] * 2
    )
    assert opencv.find(Frame.from_rgb(np.full_like(pixels, 140)), WHOLE) == []


@pytest.mark.parametrize("name", ["reader", "opencv"])
@pytest.mark.parametrize(
    "area", [WHOLE, Box(100, 140, 330, angle=0.9), Box(140, 110, 300, -0.7, mirrored=True)]
)
def test_a_palm_gives_the_box_in_which_its_hand_is_read(request, name, area, pixels):
    reader, frame = request.getfixturevalue(name), Frame.from_rgb(pixels)
    ((box, score),) = reader.palms(frame, area)
    hand = reader.read([frame], box)
    assert score > 0.7 and hand.presence > 0.9
    assert (hand.side, hand.face) == ("right", "back")
    assert math.dist((box.x, box.y), (hand.box.x, hand.box.y)) < 0.1 * box.size
    assert abs(math.remainder(box.angle - hand.box.angle, math.tau)) < 0.25
    assert box.size == pytest.approx(hand.box.size, rel=0.25)
    assert reader.palms(frame, replace(area, x=2000)) == []


@needs_litert
def test_without_mediapipe_both_networks_run_on_litert(pixels, monkeypatch):
    uninstall(monkeypatch, "mediapipe")
    finding, reading = runtimes_that_read(pixels)
    assert finding.runtime is reading.runtime is Runtime.LITERT
    assert finding.faults == {Runtime.MEDIAPIPE: None}


@needs_mediapipe
def test_without_litert_mediapipe_still_finds_the_hands(pixels, monkeypatch):
    uninstall(monkeypatch, "ai_edge_litert.interpreter")
    finding, reading = runtimes_that_read(pixels)
    assert (finding.runtime, reading.runtime) == (Runtime.MEDIAPIPE, Runtime.OPENCV)


def test_libraries_that_fail_only_when_they_are_used_are_passed_over(pixels, monkeypatch):
    vision = SimpleNamespace(
        HandLandmarkerOptions=lambda *_, **__: None,
        HandLandmarker=SimpleNamespace(create_from_options=missing_dll),
    )
    mediapipe = SimpleNamespace(tasks=SimpleNamespace(vision=vision, BaseOptions=dict))
    monkeypatch.setattr(landmarker, "import_mediapipe", lambda: mediapipe)
    monkeypatch.setitem(
        sys.modules, "ai_edge_litert.interpreter", SimpleNamespace(Interpreter=missing_dll)
    )
    finding, reading = runtimes_that_read(pixels)
    assert finding.runtime is reading.runtime is Runtime.OPENCV
    assert list(finding.faults) == [Runtime.MEDIAPIPE, Runtime.LITERT]
    assert "MSVCP140" in reading.faults[Runtime.LITERT]


@pytest.mark.parametrize("value", ["opencv", "OpenCV "])
def test_opencv_can_be_forced(pixels, monkeypatch, value):
    monkeypatch.setenv("REFEREE_RUNTIME", value)
    finding, reading = runtimes_that_read(pixels)
    assert finding.runtime is reading.runtime is Runtime.OPENCV
    assert finding.faults == reading.faults == {}


def test_an_unknown_runtime_is_refused_with_the_known_ones(monkeypatch):
    monkeypatch.setenv("REFEREE_RUNTIME", "gpu")
    with pytest.raises(RefereeError, match=r"REFEREE_RUNTIME is 'gpu'.*litert or opencv"):
        HandReader(load_bundle())
