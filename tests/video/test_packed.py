import numpy as np
import pytest

from referee.video.frame import Frame
from referee.video.packed import Packed, PackedFrames

NOISE = Frame.from_rgb(np.random.default_rng(1).integers(0, 255, (36, 64, 3), np.uint8))


def held(kept, seconds, **cap):
    frames = PackedFrames(lossless=True, **cap)
    frames.kept = kept
    for time_s in range(seconds):
        frames.add(NOISE.at(time_s))
    frames.close()
    return [frame.time_s for frame in frames.between(0, seconds)]


def test_the_kept_span_and_the_last_seconds_stay():
    assert held((3, 5), 40) == [3, 4, 5, *range(27, 40)]


@pytest.mark.parametrize(("kept", "left"), [((3, 5), [3, 4, 5, 39]), ((3, 99), [36, 37, 38, 39])])
def test_past_the_cap_the_oldest_go_but_the_kept_span_goes_last(kept, left):
    assert held(kept, 40, most_bytes=4 * Packed.of(NOISE).nbytes) == left


def test_a_large_frame_comes_back_smaller_in_its_own_colours():
    frame = Packed.of(
        Frame.from_rgb(np.full((1080, 1920, 3), (200, 90, 30), np.uint8), 2)
    ).unpacked()
    assert (frame.size, frame.time_s) == ((1280, 720), 2)
    assert frame.rgb()[9, 9] == pytest.approx((200, 90, 30), abs=3)
