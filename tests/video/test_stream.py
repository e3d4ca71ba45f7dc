import itertools
import traceback

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.video.decode.file import VideoFile
from referee.video.sources.camera import Camera
from referee.video.sources.choice import open_source
from referee.video.sources.faults import Fault, SourceLost
from referee.video.sources.stream import Stream
from tests.video.clips import number_of, numbered, steady, write_clip
from tests.video.network_camera import network_camera
from tests.video.phone import BOUNDARY, HEADERS, Phone, self_signed
from tests.video.webcam import counting, plug_in

LOGIN = "zoë:s3@cr/et#?"


@pytest.fixture
def phone():
    with Phone(counting(), rate_fps=200) as phone:
        yield phone


def fault_of(address):
    with pytest.raises(SourceLost) as loss:
        next(iter(open_source(address)))
    return loss.value


@pytest.mark.parametrize(
    "form", ["http://{}/video", " HTTP://{}/video\n", "{}/video", "http://{}", "{}/"]
)
def test_an_address_works_as_people_type_it(phone, form):
    frames = list(itertools.islice(open_source(form.format(f"127.0.0.1:{phone.port}")), 5))
    numbers = [number_of(frame) for frame in frames]
    assert numbers == list(range(numbers[0], numbers[0] + 5))
    assert frames[0].rgb()[48, 20].tolist() == pytest.approx((200, 60, 40), abs=4)


def test_frames_are_stamped_on_arrival_and_not_at_the_invented_25_a_second():
    with Phone(counting(), rate_fps=4) as phone:
        frames = list(itertools.islice(open_source(phone.url), 5))
    assert frames[0].time_s == 0
    assert frames[-1].time_s > 4 / 25


def counts_up(address):
    numbers = [number_of(frame) for frame in itertools.islice(open_source(address), 5)]
    return numbers == list(range(numbers[0], numbers[0] + 5))


def test_a_certificate_that_the_camera_signed_itself_is_accepted(tmp_path):
    tls = self_signed(tmp_path)
    with Phone(counting(), rate_fps=200, tls=tls) as phone:
        assert counts_up(phone.url)
    with network_camera(tls=tls) as address:
        assert counts_up(address)


def test_a_title_that_is_not_utf8_does_no_harm():
    with network_camera("Caméra".encode("latin-1")) as address:
        assert counts_up(address)


@pytest.mark.parametrize(
    "part",
    [
        pytest.param(lambda jpeg: HEADERS % len(jpeg) + jpeg + b"\r\n" + BOUNDARY, id="last"),
        pytest.param(lambda jpeg: jpeg + b"\r\n" + BOUNDARY + HEADERS % 0, id="picture first"),
        pytest.param(lambda jpeg: jpeg, id="none"),
    ],
)
@pytest.mark.parametrize("path", ["/video", ""])
def test_the_first_boundary_may_be_missing(part, path):
    with Phone(counting(), rate_fps=200, part=part) as phone:
        assert counts_up(f"127.0.0.1:{phone.port}{path}")


def test_a_single_photo_is_not_a_stream(phone):
    assert fault_of(f"127.0.0.1:{phone.port}/photo.jpg").fault is Fault.NOT_A_STREAM


def test_a_turned_phone_keeps_its_shape_and_a_smaller_picture_its_place():
    sizes = [(128, 64)] * 8 + [(64, 32)] * 8 + [(64, 128)] * 8 + [(128, 64)] * 8
    with Phone(itertools.starmap(numbered, enumerate(sizes)), rate_fps=200) as phone:
        seen = {number_of(f): f.size for f in itertools.islice(open_source(phone.url), 28)}
    assert [seen[n] for n in (4, 12, 20, 26)] == [(128, 64), (128, 64), (64, 128), (128, 64)]


def test_a_password_needs_no_escaping(phone):
    phone.login = LOGIN
    assert next(iter(open_source(f"http://{LOGIN}@127.0.0.1:{phone.port}/video"))).time_s == 0


def test_each_fault_is_named_and_none_shows_the_password(phone):
    server = f"http://zoe:s3cret@127.0.0.1:{phone.port}"
    losses = [fault_of(f"{server}/wrong?password=s3cret")]
    phone.login = LOGIN
    losses.append(fault_of(f"{server}/video"))
    phone.stop()
    losses += [fault_of(f"{server}/video"), fault_of(server.replace("http", "rtsp"))]
    assert [loss.fault for loss in losses] == [
        Fault.NOT_A_STREAM,
        Fault.STREAM_LOCKED,
        Fault.STREAM_DOWN,
        Fault.STREAM_DOWN,
    ]
    for loss in losses:
        assert "s3cret" not in "".join(traceback.format_exception(loss, limit=0))


def test_a_stalled_stream_times_out(phone, monkeypatch):
    monkeypatch.setattr("referee.video.sources.stream._READ_TIMEOUT_S", 0.3)
    with pytest.raises(SourceLost, match="does not answer"):
        for _ in open_source(phone.url):
            phone.stalled = True


def test_the_systems_proxy_never_sees_the_stream(phone, monkeypatch):
    with Phone([]) as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.port}")
        monkeypatch.delenv("no_proxy", raising=False)
        assert next(iter(open_source(phone.url))).time_s == 0


@given(password=st.text(st.characters(codec="ascii", categories=("L", "N", "P", "S"))))
def test_a_stream_is_named_by_its_host_alone(password):
    assert Stream(f"rtsp://me:x{password}@camera.test:554/live").name == "camera.test:554"
    assert Stream(f"rtsp://camera.test/user=me&password={password}").name == "camera.test"


@pytest.mark.parametrize(
    "address", ["ftp://me:s3cret@camera.test/", "http://me:s3cret@", "http:/me:s3cret@camera.test"]
)
def test_a_bad_address_is_refused_without_being_repeated(address):
    with pytest.raises(RefereeError, match="starts with http") as refusal:
        open_source(address)
    assert "s3cret" not in str(refusal.value)


def test_a_number_is_a_camera_and_anything_else_a_file(tmp_path, monkeypatch):
    plug_in(monkeypatch)
    assert isinstance(open_source("1"), Camera)
    with open_source(write_clip(tmp_path / "1.mp4", steady(1))) as source:
        assert isinstance(source, VideoFile)
    with pytest.raises(RefereeError, match="There is no file"):
        open_source("game.mp4")
