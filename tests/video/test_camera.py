import itertools
import sys
import threading
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.engine.session import Session
from referee.i18n import set_language
from referee.video.frame import Frame
from referee.video.sources.camera import Camera
from referee.video.sources.devices import list_cameras
from referee.video.sources.faults import Fault, SourceLost
from tests.video.clips import number_of, numbered
from tests.video.webcam import MJPG, MacPermission, Webcam, counting, plug_in


@pytest.fixture(autouse=True)
def without_waiting(monkeypatch):
    monkeypatch.setattr("referee.video.sources.capture._FAILED_READ_PAUSE_S", 0)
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


def refuse(*_):
    raise cv2.error("refused")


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


@pytest.mark.parametrize("method", ["set", "get", "release"])
def test_a_camera_that_raises_over_its_settings_is_used_as_it_is(camera, method):
    webcam = Webcam(pictures=iter([numbered(4)]))
    setattr(webcam, method, refuse)
    items = camera(webcam).watch()
    assert (number_of(next(items)), next(items).fault) == (4, Fault.SILENT)


def test_a_camera_that_raises_as_it_opens_is_a_fault_with_a_name(camera):
    webcam = Webcam()
    webcam.open = refuse
    assert next(camera(webcam).watch()).fault is Fault.BUSY


def test_a_grey_camera_works(camera):
    assert number_of(next(iter(camera(Webcam(pictures=iter([numbered(6)[..., 1]])))))) == 6


def test_a_camera_that_is_still_opening_is_not_opened_again(monkeypatch):
    monkeypatch.setattr("referee.engine.session._RELEASE_S", 0)
    (webcam,) = plug_in(monkeypatch, Webcam())
    webcam.free.clear()
    shown = threading.Event()
    with Session(Camera(0)).start() as first:
        while not webcam.openings:
            first.wait(0.01)
    with Session(Camera(0)).start() as given_up:
        given_up.wait(0.1)
    with Session(Camera(0), on_frame=lambda *_: shown.set()).start() as last:
        last.wait(0.1)
        webcam.free.set()
        assert shown.wait(30)
    assert (webcam.openings, webcam.clashed) == (2, False)


def showing(number, name, **traits):
    return Webcam(name, itertools.repeat(numbered(number)), **traits)


def listed_and_shown():
    return [(d.index, d.name, number_of(next(iter(Camera(d.index))))) for d in list_cameras()]


def test_windows_lists_what_only_directshow_knows_after_the_rest(monkeypatch):
    obs = showing(7, "OBS", backends=[cv2.CAP_DSHOW])
    twins = showing(8, "USB", path="left"), showing(9, "USB", path="right")
    plug_in(monkeypatch, obs, *twins, platform="win32")
    assert listed_and_shown() == [(0, "USB", 8), (1, "USB", 9), (2, "OBS", 7)]


def test_windows_falls_back_on_directshow_and_finds_the_same_camera_there(monkeypatch):
    twins = showing(8, "USB", path="left"), showing(9, "USB", path="right")
    plug_in(monkeypatch, *twins, platform="win32")
    capture = cv2.VideoCapture
    monkeypatch.setattr(
        "cv2.VideoCapture",
        lambda index, backend, settings: capture(
            index if backend == cv2.CAP_DSHOW else 99, backend, settings
        ),
    )
    assert listed_and_shown() == [(0, "USB", 8), (1, "USB", 9)]


@pytest.mark.parametrize(("has_mjpg", "openings", "height"), [(True, 1, 1080), (False, 2, 720)])
def test_directshow_gets_size_and_format_as_it_opens(monkeypatch, has_mjpg, openings, height):
    webcam = Webcam(has_mjpg=has_mjpg, backends=[cv2.CAP_DSHOW])
    plug_in(monkeypatch, webcam, platform="win32")
    next(iter(Camera(0)))
    assert (webcam.openings, webcam.changes, webcam.clashed) == (openings, 0, False)
    assert webcam.settings[cv2.CAP_PROP_FRAME_HEIGHT] == height
    assert (webcam.settings[cv2.CAP_PROP_FOURCC] == MJPG) is has_mjpg


def test_arm_windows_lists_cameras_through_ffmpeg(monkeypatch):
    plug_in(monkeypatch, showing(7, "OBS"), showing(8, "Front"), platform="win32")
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    found = [
        SimpleNamespace(name=f"@device_{name}", description=name, media_types=media)
        for name, media in (("OBS", []), ("Front", ["video"]), ("Microphone", ["audio"]))
    ]
    monkeypatch.setattr("av.enumerate_input_devices", {"dshow": found}.get)
    assert listed_and_shown() == [(0, "OBS", 7), (1, "Front", 8)]


def test_a_camera_opens_by_its_number_where_none_can_be_listed(monkeypatch):
    plug_in(monkeypatch, showing(7, "Front"), platform="win32")
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    monkeypatch.setattr("av.enumerate_input_devices", lambda _format: [])
    assert (list_cameras(), number_of(next(iter(Camera(0))))) == ([], 7)


def test_macos_asks_once_and_starts_no_camera_until_it_is_allowed_and_read(monkeypatch):
    (webcam,) = plug_in(monkeypatch, Webcam(), platform="darwin")
    mac = MacPermission(monkeypatch, MacPermission.UNDECIDED)
    items = Camera(0).watch()
    assert [next(items).fault, next(items).fault] == [Fault.ASKING] * 2
    mac.statuses = [mac.DENIED]
    assert next(items).fault is Fault.DENIED
    mac.statuses = [mac.ALLOWED]
    Camera(0).close()
    assert (mac.prompts, webcam.openings) == (1, 0)
    assert (number_of(next(items)), webcam.openings) == (0, 1)
