import shutil
from pathlib import Path

import av
import numpy as np
import pytest

from referee.video.decode.file import VideoFile
from referee.video.decode.sound import SAMPLE_RATE, has_sound, sound_chunks
from referee.video.frame import Frame
from referee.video.write.mp4 import VideoWriter
from tests.video.clips import number_of, numbered, read_sound, steady, write_clip

both_kinds = pytest.mark.parametrize("live", [False, True], ids=["export", "live"])


def write(path, times, size=(128, 64), **options):
    with VideoWriter(path, **options) as writer:
        for number, time_s in enumerate(times):
            writer.write(Frame.from_rgb(numbered(number, size), time_s))
    return path


def read(path):
    with VideoFile(path) as video:
        return list(video)


def beep_start_s(sound, rate=SAMPLE_RATE):
    return np.argmax(np.abs(sound[:, 0]) > 4000) / rate


@both_kinds
def test_frames_come_back_with_their_exact_times_and_colours(tmp_path, live):
    times = [0, 1 / 30, 2 / 30, 0.101, 0.5, 7.25, 7.3]
    frames = read(write(tmp_path / "Zoë's game: 100%.mp4", times, live=live))
    assert [(number_of(frame), frame.time_s) for frame in frames] == list(enumerate(times))
    assert frames[0].rgb()[48, 20].tolist() == pytest.approx((200, 60, 40), abs=4)


@both_kinds
def test_repeated_stamps_and_a_late_start_lose_no_frame(tmp_path, live):
    frames = read(write(tmp_path / "a.mp4", [5, 5, 5.1, 5.1, 5.1], live=live))
    assert [frame.time_s for frame in frames] == pytest.approx([0, 0, 0.1, 0.1, 0.1], abs=1e-4)


@both_kinds
def test_the_file_is_a_plain_mp4_as_chat_apps_want_it(tmp_path, live):
    path = write(tmp_path / "a.mp4", [index / 30 for index in range(70)], (129, 65), live=live)
    with av.open(path) as container:
        video = container.streams.video[0]
        codec = video.codec_context
        assert (codec.name, codec.pix_fmt, video.frames) == ("h264", "yuv420p", 70)
        assert (codec.width, codec.height, video.average_rate) == (128, 64, 30)


def test_video_frames_keep_their_colours_and_are_written_upright(tmp_path):
    with (
        VideoFile(write_clip(tmp_path / "in.mp4", steady(3)), mirrored=True) as video,
        VideoWriter(tmp_path / "out.mp4", live=True) as writer,
    ):
        for frame in video:
            writer.write(frame)
    assert read(tmp_path / "out.mp4")[0].rgb()[48, 100].tolist() == pytest.approx(
        (200, 60, 40), abs=4
    )


def test_a_frame_of_another_size_is_fitted_between_bars(tmp_path):
    with VideoWriter(tmp_path / "a.mp4") as writer:
        writer.write(Frame.from_rgb(numbered(0), 0))
        writer.write(Frame.from_rgb(np.full((200, 200, 3), 200, np.uint8), 1))
    assert read(tmp_path / "a.mp4")[1].grey()[32, [8, 64, 120]].tolist() == pytest.approx(
        [0, 200, 0], abs=4
    )


def test_a_recording_that_was_never_closed_plays_up_to_its_last_second(tmp_path):
    with VideoWriter(tmp_path / "a.mp4", live=True) as writer:
        for number in range(100):
            writer.write(Frame.from_rgb(numbered(number), number / 30))
        shutil.copy(tmp_path / "a.mp4", tmp_path / "crashed.mp4")
    numbers = [number_of(frame) for frame in read(tmp_path / "crashed.mp4")]
    assert numbers == list(range(90))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("live", [False, True])
def test_a_disk_that_is_full_from_the_start_is_an_os_error(live):
    writer = VideoWriter(Path("/dev/full"), live=live)
    with pytest.raises(OSError, match="No space left"), writer:
        for number in range(100):
            writer.write(Frame.from_rgb(numbered(number), number / 30))


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
@pytest.mark.parametrize("start_s", [-0.5, 0, 1.25])
def test_sound_is_timed_from_the_first_frame(tmp_path, name, start_s):
    path = write_clip(tmp_path / name, [1000 + ms for ms in steady(75)], beep_s=3)
    with VideoFile(path) as video:
        sound = read_sound(video, start_s, 5, rate=22_050)
    assert sound.shape == (round((5 - start_s) * 22_050), 2)
    assert start_s + beep_start_s(sound, 22_050) == pytest.approx(2, abs=0.005)


def test_a_clip_keeps_its_sound_in_step(tmp_path):
    with (
        VideoFile(write_clip(tmp_path / "in.mp4", steady(100), beep_s=2)) as video,
        VideoWriter(tmp_path / "out.mp4", sound=sound_chunks(video, 1.2)) as writer,
    ):
        for frame in video.between(1.2, 3):
            writer.write(frame)
    with VideoFile(tmp_path / "out.mp4") as clip:
        assert beep_start_s(read_sound(clip, 0, 2)) == pytest.approx(0.8, abs=0.005)
        assert sum(map(len, sound_chunks(clip))) / SAMPLE_RATE == pytest.approx(1.8, abs=0.05)


def test_a_silent_video_gives_silence_and_a_silent_copy(tmp_path):
    with VideoFile(write_clip(tmp_path / "in.mp4", steady(5))) as video:
        assert not read_sound(video, 0, 1).any()
        write(tmp_path / "out.mp4", [0, 1], sound=sound_chunks(video))
    with VideoFile(tmp_path / "out.mp4") as copy:
        assert not has_sound(copy)
