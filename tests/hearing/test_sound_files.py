import numpy as np
import pytest

from referee.hearing.files import shouts_in
from referee.hearing.samples import RATE
from referee.video.decode.sound import mono_chunks
from tests.hearing.speech import ANA, BO, GAP_S, in_a_row, say, taught
from tools.hearing.recordings import write_sound, write_video

SECOND = 16 * 1024
"""About a second, in whole frames of AAC."""
BEEP = np.pad(np.sin(np.arange(800) / 3) / 2, (RATE // 2, SECOND - RATE // 2 - 800))
"""It sounds after 0.5 s."""


def beeps_s(path):
    loud_s = np.concatenate(
        [t + np.flatnonzero(np.abs(piece) > 0.2) / RATE for t, piece in mono_chunks(path, RATE)]
    )
    return loud_s[np.diff(loud_s, prepend=-1) > 0.2].tolist()


@pytest.mark.parametrize(
    ("name", "rate", "layout", "gain"),
    [
        ("telephone.wav", 8000, "mono", 1),
        ("studio.flac", 96_000, "stereo", 1),
        ("song.mp3", 44_100, "stereo", 1),
        ("memo.aiff", 44_100, "mono", 1),
        ("memo.m4a", 48_000, "mono", 1),
        ("message.opus", 48_000, "mono", 1),
        ("very quiet.wav", RATE, "mono", 0.01),
        ("clipped.wav", RATE, "mono", 8),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_shouts(tmp_path, name, rate, layout, gain):
    voices = [taught("Ana", ANA, "Bang"), taught("Bo", BO, "Bang")]
    sound = in_a_row(say(BO, "Bang!"), say(ANA, "Bang!"))
    shouts = shouts_in(
        write_sound(tmp_path / name, (gain * sound).clip(-1, 1), rate, layout), voices
    )
    assert [shout.player for shout in shouts] == ["Bo", "Ana"]
    assert [shout.time_s for shout in shouts] == pytest.approx([GAP_S, 2 * GAP_S], abs=0.1)


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".ts"])
@pytest.mark.parametrize(
    ("first_frame_s", "pieces_s"),
    [
        pytest.param(0, [1.5], id="the sound starts late"),
        pytest.param(1.3, [0, 1.024], id="the picture starts late"),
        pytest.param(0, [0, 1.5, 6], id="the sound has gaps"),
        pytest.param(0.5, [0.5, 3600.25], id="after an hour"),
    ],
)
def test_sound_is_on_the_frames_clock(tmp_path, suffix, first_frame_s, pieces_s):
    pieces = [(time_s, BEEP) for time_s in pieces_s]
    video = write_video(tmp_path / f"phone{suffix}", pieces, (first_frame_s, 3))
    due_s = [time_s + 0.5 - first_frame_s for time_s in pieces_s]
    assert beeps_s(video) == pytest.approx([each for each in due_s if each > 0], abs=0.08)


def test_recordings_of_two_kinds_that_were_joined_are_heard_in_turn(tmp_path):
    parts = [write_sound(tmp_path / "part.aac", BEEP, rate).read_bytes() for rate in (RATE, RATE)]
    parts.append(write_sound(tmp_path / "part.aac", BEEP, RATE, "stereo").read_bytes())
    (joined := tmp_path / "joined.aac").write_bytes(b"".join(parts))
    assert np.diff(beeps_s(joined)) == pytest.approx([1.09, 1.09], abs=0.05)


def test_a_file_that_is_cut_off_is_heard_as_far_as_it_goes(tmp_path):
    path = write_sound(tmp_path / "cut.flac", np.tile(BEEP, 4))
    path.write_bytes(path.read_bytes()[:-1500])
    assert beeps_s(path)[:2] == pytest.approx([0.5, 1.524], abs=0.01)


def test_a_video_without_sound_has_no_shouts(tmp_path):
    assert shouts_in(write_video(tmp_path / "mute.mp4", None, (0, 1)), ()) == ()
