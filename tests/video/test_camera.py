import itertools
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.i18n import set_language
from referee.video.frame import Frame
from referee.video.sources.camera import Camera, list_cameras
from referee.video.sources.faults import Fault, SourceLost
from tests.video.clips import number_of, numbered
from tests.video.webcam import MJPG, Webcam, counting, plug_in


@pytest.fixture(autouse=True)
def on_linux_and_without_waiting(monkeypatch):
    monkeypatch.setattr("referee.video.sources.camera.sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr("referee.video.sources.camera._FAILED_READ_PAUSE_S", 0)
    monkeypatch.setattr("referee.video.sources.live._RETRY_S", 0)


@pytest.fixture
def camera(monkeypatch):
    def plugged(webcam, **options):
        plug_in(monkeypatch, webcam)
        return Camera(0, clock=lambda: webcam.now_s, **options)

    return plugged


def test_frames_are_stamped_on_arrival_from_the_first_good_one(camera):
    webcam = Webcam(pictures=itertools.chain([None, numbered(0) * 0], counting()))
    frames = list(itertools.islice(camera(webcam, mirrored=True), 3))
    assert [frame.time_s for frame in frames] == [0, 0.1, 0.2]
    assert frames[0].rgb()[48, 100].tolist() == pytest.approx((200, 60, 40), abs=3)
    assert not webcam.in_use


@pytest.mark.parametrize(("has_mjpg", "height"), [(True, 1080), (False, 720)])
def test_full_hd_is_asked_for_only_with_mjpg(camera, has_mjpg, height):
    webcam = Webcam(has_mjpg=has_mjpg)
    next(iter(camera(webcam)))
    assert webcam.settings[cv2.CAP_PROP_FRAME_HEIGHT] == height
    assert (webcam.settings[cv2.CAP_PROP_FOURCC] == MJPG) is has_mjpg


def flat(*colour):
    noise = np.random.default_rng(0)
    return (noise.integers(0, 8, (64, 128, 3), np.uint8) + np.uint8(colour) for _ in range(999))


@pytest.mark.parametrize(
    ("webcam", "fault"),
    [
        pytest.param(Webcam(opens=False), Fault.BUSY, id="does not open"),
        pytest.param(Webcam(pictures=iter([])), Fault.BUSY, id="opens and gives nothing"),
        pytest.param(Webcam(opens=False, path="out of reach"), Fault.DENIED, id="denied"),
        pytest.param(Webcam(pictures=flat(0, 0, 0)), Fault.BLANK, id="covered"),
        pytest.param(Webcam(pictures=flat(0, 135, 0)), Fault.BLANK, id="green"),
        pytest.param(Webcam(pictures=itertools.repeat(numbered(1))), Fault.FROZEN, id="frozen"),
        pytest.param(Webcam(pictures=iter([numbered(1)])), Fault.SILENT, id="stops"),
    ],
)
def test_each_fault_is_named_and_never_passes_for_a_hold(camera, webcam, fault):
    frames = []
    with pytest.raises(SourceLost) as loss:
        frames.extend(camera(webcam))
    assert loss.value.fault is fault
    assert len(frames) <= 1
    assert not webcam.in_use


def test_a_dim_picture_is_not_blank(camera):
    assert next(iter(camera(Webcam(pictures=iter([numbered(5) // 16]))))).time_s == 0


def test_a_covered_lens_pauses_the_frames_and_not_the_clock(camera):
    pictures = itertools.chain([numbered(1)], itertools.islice(flat(0, 0, 0), 29), counting())
    items = list(itertools.islice(camera(Webcam(pictures=pictures)).watch(), 14))
    assert {item.fault for item in items if isinstance(item, SourceLost)} == {Fault.BLANK}
    assert [item.time_s for item in items if isinstance(item, Frame)][:2] == [0, 3]


def test_an_unplugged_camera_is_waited_for_by_name_while_another_takes_its_number(monkeypatch):
    usb = Webcam("USB", iter([numbered(7)]))
    plugged = plug_in(monkeypatch, usb, Webcam("Built-in"))
    assert [(device.index, device.name) for device in list_cameras()] == [
        (0, "USB"),
        (1, "Built-in"),
    ]
    items = Camera(0).watch()
    assert number_of(next(items)) == 7
    plugged.remove(usb)
    assert [next(items).fault, next(items).fault] == [Fault.UNPLUGGED] * 2
    plugged.append(Webcam("USB", iter([numbered(9)])))
    assert number_of(next(items)) == 9


def test_a_missing_camera_is_explained_in_english_and_in_the_screens_language(monkeypatch):
    plug_in(monkeypatch)
    set_language("fr")
    loss = next(Camera(3).watch())
    assert str(loss) == "Camera 3 was not found. Plug it in, or choose another camera."
    assert loss.cause == "La caméra 3 est introuvable."


def test_windows_falls_back_on_directshow(monkeypatch):
    plug_in(monkeypatch, Webcam())
    backends = {cv2.CAP_MSMF: Webcam(opens=False), cv2.CAP_DSHOW: Webcam()}
    monkeypatch.setattr("cv2.VideoCapture", lambda _index, backend: backends[backend])
    monkeypatch.setattr("referee.video.sources.camera.sys.platform", "win32")
    assert number_of(next(iter(Camera(0)))) == 0
    assert backends[cv2.CAP_DSHOW].settings[cv2.CAP_PROP_FOURCC] == MJPG
