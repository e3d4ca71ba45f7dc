import io
import os
import struct
import threading
import wave
from fractions import Fraction
from struct import pack

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from referee.errors import RefereeError
from referee.video.decode.ahead import Ahead
from referee.video.decode.file import VideoFile
from referee.video.frame import FrameSource
from tests.video.clips import cut, number_of, numbered, steady, write_clip

RED = pytest.approx((200, 60, 40), abs=5)


def read(path, **options):
    with VideoFile(path, **options) as video:
        return list(video), video


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        pytest.param("Zoë's 100%d game.mp4", "libx264", {}, id="awkward name"),
        pytest.param("a.mov", "libx265", {"pix_fmt": "yuv420p10le"}, id="10-bit HEVC"),
        pytest.param("a.webm", "libvpx", {"layout": {"live": "1"}}, id="WebM with no duration"),
        pytest.param("a.mkv", "libx264", {"pix_fmt": "yuv444p"}, id="full chroma"),
        pytest.param("a.mov", "mjpeg", {"pix_fmt": "yuvj422p"}, id="full range"),
        pytest.param("a.mov", "png", {"pix_fmt": "rgb24"}, id="RGB"),
        pytest.param("a.ts", "libx264", {}, id="transport stream"),
        pytest.param("a.mp4", "libx264", {"size": (2560, 1280)}, id="larger than full HD"),
    ],
)
def test_every_kind_of_file_gives_its_frames_timed_from_the_first(tmp_path, name, codec, options):
    stamps = [90_000 + ms for ms in (0, 40, 80, 200, 240, 280)]
    frames, video = read(write_clip(tmp_path / name, stamps, codec, **options))
    assert [number_of(frame) for frame in frames] == list(range(6))
    assert [frame.time_s for frame in frames] == [0, 0.04, 0.08, 0.2, 0.24, 0.28]
    assert frames[0].rgb(128)[48, 20].tolist() == RED
    assert video.size == frames[0].size == ((1920, 960) if "size" in options else (128, 64))
    assert (video.duration_s, video.warnings) == (pytest.approx(0.32, abs=0.1), [])


def test_tags_that_are_not_utf_8_do_not_keep_a_file_from_opening(tmp_path):
    path = write_clip(tmp_path / "a.mp4", steady(2))
    tagged = path.read_bytes()
    assert b"VideoHandler" in tagged
    path.write_bytes(tagged.replace(b"VideoHandler", "Vidéo caméra".encode("cp1252")))
    assert [number_of(frame) for frame in read(path)[0]] == [0, 1]


def test_pixels_that_are_not_square_are_made_so(tmp_path):
    path = write_clip(tmp_path / "a.mp4", steady(2), sample_aspect_ratio=Fraction(3, 4))
    assert read(path)[0][1].size == (96, 64)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(
    ("matrix", "turn"),
    [
        pytest.param((0, 1, -1, 0), lambda rgb: np.rot90(rgb, -1), id="clockwise"),
        pytest.param((0, -1, 1, 0), np.rot90, id="anticlockwise"),
        pytest.param((-1, 0, 0, -1), lambda rgb: np.rot90(rgb, 2), id="upside down"),
        pytest.param((-1, 0, 0, 1), np.fliplr, id="flipped"),
        pytest.param((0, 1, 1, 0), lambda rgb: rgb.swapaxes(0, 1), id="flipped on its side"),
    ],
)
def test_the_display_matrix_is_applied_before_mirroring(tmp_path, matrix, turn, mirrored):
    def packed(a, b, c, d):
        return struct.pack(">9i", a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30)

    path = write_clip(tmp_path / "a.mp4", steady(2))
    before, _, after = path.read_bytes().rpartition(packed(1, 0, 0, 1))
    path.write_bytes(before + packed(*matrix) + after)
    expected = np.fliplr(turn(numbered(1))) if mirrored else turn(numbered(1))
    assert np.abs(read(path, mirrored=mirrored)[0][1].rgb() - expected.astype(int)).mean() < 4


def test_recordings_joined_end_to_end_keep_time_rising(tmp_path):
    path = write_clip(tmp_path / "a.ts", steady(50))
    path.write_bytes(path.read_bytes() * 2)
    assert [frame.time_s for frame in read(path)[0]] == [ms / 1000 for ms in steady(100)]


@pytest.mark.parametrize(
    ("name", "layout"), [("a.mp4", {"movflags": "faststart"}), ("a.mkv", None)]
)
def test_a_cut_off_file_is_read_as_far_as_it_goes(tmp_path, name, layout):
    frames, video = read(cut(write_clip(tmp_path / name, steady(200), layout=layout), 0.7))
    assert [number_of(frame) for frame in frames[:60]] == list(range(60))
    assert len(video.warnings) == 1
    assert f"cut off after {frames[-1].time_s:.1f} s" in video.warnings[0]


def write_sound(path):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        pytest.param(lambda path: None, "There is no file", id="missing"),
        pytest.param(lambda path: path.mkdir(), "is a folder", id="folder"),
        pytest.param(lambda path: path.touch(), "is empty", id="empty"),
        pytest.param(
            lambda path: path.write_text("start,cards\n" * 99, encoding="utf-8"),
            "not a video",
            id="text",
        ),
        pytest.param(write_sound, "sound but no picture", id="sound"),
        pytest.param(lambda path: Image.new("L", (9, 9)).save(path, "JPEG"), "a photo", id="photo"),
        pytest.param(lambda path: cut(write_clip(path, steady(50)), 0.5), "cut off", id="no index"),
        pytest.param(
            lambda path: write_clip(path, [minute * 60_000 for minute in range(243)]),
            "limit of 4 hours",
            id="too long",
        ),
        pytest.param(
            getattr(os, "mkfifo", None),
            "a pipe",
            id="pipe",
            marks=pytest.mark.skipif(os.name == "nt", reason="Windows has no such pipes"),
        ),
    ],
)
def test_a_bad_file_is_refused_on_opening(tmp_path, make, cause):
    make(tmp_path / "a.mp4")
    with pytest.raises(RefereeError, match=cause):
        VideoFile(tmp_path / "a.mp4")


def test_a_file_that_hides_its_length_is_still_refused_on_opening(tmp_path):
    stamps = [minute * 60_000 for minute in range(243)]
    with pytest.raises(RefereeError, match="limit of 4 hours"):
        VideoFile(write_clip(tmp_path / "a.webm", stamps, "libvpx", layout={"live": "1"}))


def test_video_past_8k_is_refused(tmp_path):
    path = tmp_path / "a.y4m"
    path.write_bytes(b"YUV4MPEG2 W10240 H4320 F30:1 C420jpeg\nFRAME\n" + bytes(1000))
    with pytest.raises(RefereeError, match="10240×4320, past the limit of 8K"):
        VideoFile(path)


def test_a_size_that_the_decoder_refuses_is_named_too(tmp_path):
    picture = io.BytesIO()
    Image.new("L", (9000, 5000)).save(picture, "JPEG")
    with av.open(tmp_path / "a.avi", "w") as container:
        stream = container.add_stream("mjpeg", 30, width=16, height=16, pix_fmt="yuvj420p")
        packet = av.Packet(picture.getvalue())
        packet.stream, packet.pts = stream, 0
        container.start_encoding()
        container.mux(packet)
    data = (tmp_path / "a.avi").read_bytes()
    (tmp_path / "a.avi").write_bytes(data.replace(pack("<2I", 16, 16), pack("<2I", 9000, 5000)))
    with pytest.raises(RefereeError, match="9000×5000, past the limit of 8K"):
        VideoFile(tmp_path / "a.avi")


def test_a_path_is_never_a_protocol_and_a_file_never_a_playlist(tmp_path):
    path = write_clip(tmp_path / "a.ts", steady(5))
    with pytest.raises(RefereeError, match="There is no file"):
        VideoFile(f"concat:{path}")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile a.ts\n", encoding="utf-8")
    with pytest.raises(RefereeError, match="not a video"):
        VideoFile(tmp_path / "list.mp4")


@pytest.fixture(scope="module", params=["a.mp4", "a.mkv", "a.ts"])
def whole(request, tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("whole") / request.param, steady(15), beep_s=0.5)


@settings(max_examples=settings().max_examples // 2)
@given(damage=st.lists(st.tuples(st.integers(0, 99_999), st.binary(min_size=1)), max_size=8))
def test_damage_gives_frames_in_order_or_the_products_own_error(whole, damage):
    content = bytearray(whole.read_bytes())
    for place, junk in damage:
        start = place % len(content)
        content[start : start + len(junk)] = junk
    path = whole.with_stem("damaged")
    path.write_bytes(content)
    try:
        frames, video = read(path)
    except RefereeError:
        return
    times = [frame.time_s for frame in frames]
    assert times == sorted(times)
    assert {frame.size for frame in frames} == {video.size}
    assert frames[-1].rgb(32).ndim == 3


@pytest.mark.parametrize(
    ("name", "size", "count", "last_s"),
    [
        ("container_android_4k60_rotated.mp4", (1080, 1920), 18, 0.283),
        ("container_chrome_no_duration.webm", (640, 480), 185, 7.552),
        ("container_firefox_no_duration.webm", (640, 480), 240, 8.59),
        ("container_hevc_hdr10_vfr.mp4", (1920, 1080), 28, 0.984),
        ("container_iphone_hevc_10bit_rotated.mov", (720, 1280), 4, 0.1),
        ("container_rotated_phone.mp4", (352, 640), 406, 13.502),
    ],
)
def test_files_from_real_phones_and_browsers(shared, name, size, count, last_s):
    with VideoFile(shared / "videos" / name) as video:
        times = [frame.time_s for frame in video]
    assert (video.size, len(times), video.warnings) == (size, count, [])
    assert (times[0], times[-1]) == pytest.approx((0, last_s), abs=0.001)


def test_reading_ahead_gives_every_frame_and_joins_its_thread_when_left_early(tmp_path):
    path, threads = write_clip(tmp_path / "a.mp4", steady(60)), set(threading.enumerate())
    with Ahead(VideoFile(path)) as frames:
        assert [number_of(frame) for frame in frames] == list(range(60))
    with Ahead(VideoFile(path)) as frames:
        next(iter(frames))
    assert set(threading.enumerate()) <= threads


def test_reading_ahead_raises_an_error_after_the_frames_before_it(tmp_path):
    class Breaking(FrameSource):
        def __iter__(self):
            yield from read(write_clip(tmp_path / "a.mp4", steady(3)))[0]
            raise RefereeError("broken")

    seen = []
    with pytest.raises(RefereeError, match="broken"), Ahead(Breaking()) as frames:
        seen.extend(frames)
    assert len(seen) == 3


@pytest.mark.parametrize(("size", "columns"), [((64, 128), (48, 79)), ((64, 32), (0, 127))])
def test_a_picture_that_changes_size_midway_keeps_its_shape(tmp_path, size, columns):
    parts = (
        write_clip(tmp_path / "a.ts", steady(5)),
        write_clip(tmp_path / "b.ts", steady(5), size=size),
    )
    joined = tmp_path / "joined.ts"
    joined.write_bytes(b"".join(part.read_bytes() for part in parts))
    with VideoFile(joined) as video:
        frames = list(video)
    assert {frame.size for frame in frames} == {(128, 64)}
    lit = frames[-1].grey().max(axis=0).nonzero()[0]
    assert (lit[0], lit[-1]) == columns
    assert any("is turned at" in warning for warning in video.warnings) is (size[0] < size[1])
