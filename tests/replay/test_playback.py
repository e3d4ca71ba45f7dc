from contextlib import closing
from itertools import accumulate, cycle, islice

import pygame
import pytest

from referee.ui.replay.playback import Playback
from tests.video.clips import number_of, steady, write_clip


def settle(playback, now_s=0.0):
    playback.update(now_s)
    while playback.busy:
        playback.update(now_s)
    return number_of(playback.frame)


@pytest.fixture
def playback(driver, tmp_path):
    write_clip(tmp_path / "clip.mp4", steady(50), beep_s=0.1)
    with closing(Playback(tmp_path / "clip.mp4", driver.app.sounds)) as playback:
        yield playback


@pytest.mark.parametrize(
    ("name", "codec", "gaps_ms"),
    [
        pytest.param("clip.mp4", "libx264", (40,), id="steady"),
        pytest.param("clip.mp4", "libx264", (10, 90, 33, 250), id="variable"),
        pytest.param("clip.webm", "libvpx", (40, 0, 70), id="repeated stamps"),
    ],
)
def test_steps_back_and_forth_land_on_the_same_frames(driver, tmp_path, name, codec, gaps_ms):
    write_clip(tmp_path / name, list(accumulate(islice(cycle(gaps_ms), 119), initial=0)), codec)
    with closing(Playback(tmp_path / name, driver.app.sounds)) as playback:
        playback.seek(3.5)
        expected = settle(playback)
        for step in [-1] * 30 + [1] * 35 + [-1] * 5:
            playback.step(step)
            expected += step
            assert settle(playback) == expected


def test_quick_steps_are_all_taken(playback):
    for _ in range(9):
        playback.step(1)
    assert settle(playback) == 9
    assert playback.time_s == playback.frame.time_s


@pytest.mark.parametrize(("slow", "frame"), [(False, 20), (True, 5)])
def test_it_plays_by_the_clock(playback, slow, frame):
    playback.set_slow(slow)
    playback.toggle()
    for tick in range(10):
        playback.update(tick * 0.09)
    playback.pause()
    assert settle(playback, 0.81) == frame


def test_it_stops_at_the_end_and_then_starts_over(playback):
    playback.toggle()
    tick = 0
    while playback.playing:
        playback.update((tick := tick + 1) / 10)
    assert settle(playback) == 49
    playback.toggle()
    assert playback.time_s == 0


def test_sound_plays_only_while_the_picture_does(playback):
    playback.toggle()
    playback.update(0.0)
    channel = pygame.Channel(0)
    assert pygame.sndarray.array(channel.get_sound()).max() > 1000
    playback.update(0.01)
    playback.pause()
    assert not channel.get_busy()
