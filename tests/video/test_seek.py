import itertools
import random

import numpy as np
import pytest

from referee.video.decode.file import VideoFile
from referee.video.decode.seek import Seeker
from tests.video.clips import number_of, steady, write_clip

COUNT = 150
UNEVEN = list(itertools.accumulate(random.Random(1).choices([17, 33, 50, 400], k=COUNT)))
REPEATED = [index // 5 * 200 for index in range(COUNT)]


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(("a.mp4", UNEVEN, "libx264", None), id="variable rate with B-frames"),
        pytest.param(("a.mov", steady(COUNT), "libx265", None), id="HEVC with open groups"),
        pytest.param(("a.webm", REPEATED, "libvpx", {"live": "1"}), id="repeats and no index"),
        pytest.param(("a.ts", steady(COUNT), "libx264", None), id="transport stream"),
        pytest.param(("a.h264", steady(COUNT), "libx264", None), id="no stamps"),
    ],
)
def clip(request, tmp_path_factory):
    name, stamps, codec, layout = request.param
    path = write_clip(tmp_path_factory.mktemp("seek") / name, stamps, codec, layout=layout)
    with VideoFile(path) as video:
        times = [frame.time_s for frame in video]
    assert len(times) == COUNT
    return path, times


def test_any_walk_lands_on_the_frames_of_a_straight_read(clip):
    path, times = clip
    chance, index = random.Random(2), 0
    with Seeker(path, cache_bytes=0) as seeker:
        for _ in range(80):
            if chance.random() < 0.4:
                time_s = chance.choice([chance.choice(times), chance.uniform(-1, times[-1] + 1)])
                frame = seeker.seek(time_s)
                index = sum(at_s <= max(time_s, 0) for at_s in times) - 1
            else:
                steps = chance.randint(-7, 7)
                frame = seeker.step(steps)
                index = min(max(index + steps, 0), COUNT - 1)
            assert (number_of(frame), frame.time_s) == (index, times[index])
            assert seeker.at_end == (index == COUNT - 1)


def test_stepping_back_from_the_end_meets_every_frame(clip):
    with Seeker(clip[0], cache_bytes=100_000) as seeker:
        numbers = [number_of(seeker.seek(1e9))] + [number_of(seeker.step(-1)) for _ in range(COUNT)]
    assert numbers == [*reversed(range(COUNT)), 0]


def test_a_span_has_exactly_its_frames(clip):
    path, times = clip
    with VideoFile(path) as video:
        numbers = [number_of(frame) for frame in video.between(times[60], times[90])]
    assert numbers == list(range(60, 90))


@pytest.mark.parametrize(
    "name", ["container_chrome_no_duration.webm", "container_firefox_no_duration.webm"]
)
def test_stepping_back_through_a_browser_recording(shared, name):
    with VideoFile(shared / "videos" / name) as video:
        expected = [(frame.time_s, frame.grey(8)) for frame in video]
    with Seeker(shared / "videos" / name, cache_bytes=30_000_000) as seeker:
        seeker.seek(1e9)
        for time_s, grey in reversed(expected):
            assert seeker.frame.time_s == time_s
            assert np.array_equal(seeker.frame.grey(8), grey)
            seeker.step(-1)
