import cv2
import numpy as np
import pytest

from referee.video.decode.photo import read_photo
from referee.video.frame import Frame
from referee.vision.search import read_picture


def read(reader, pixels):
    hands = read_picture(reader, Frame.from_rgb(pixels))
    return [f"{hand.side} {hand.face} {hand.pose}" for hand in hands]


@pytest.mark.parametrize("pose", [f"{number:05b}" for number in range(32)])
def test_every_pose_is_read(reader, stills, pose):
    (path,) = stills.glob(f"day_*_{pose}.jpg")
    (hand,) = read_picture(reader, read_photo(path))
    assert str(hand.pose) == pose


@pytest.mark.parametrize("pose", ["00000", "10111", "11000", "01111"])
def test_a_dark_hand_on_walnut_in_dim_light_is_read(reader, stills, pose):
    (hand,) = read_picture(reader, read_photo(stills / f"dim_left_back_{pose}.jpg"))
    assert str(hand.pose) == pose


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda p: p, id="as it is"),
        pytest.param(np.rot90, id="on its side"),
        pytest.param(lambda p: np.rot90(p, 2), id="upside down"),
        pytest.param(lambda p: p // 4, id="darkened"),
        pytest.param(lambda p: cv2.resize(p, None, fx=0.6, fy=0.6), id="shrunk"),
        pytest.param(lambda p: p[35:190, 45:185], id="cropped tightly"),
        pytest.param(lambda p: np.pad(p, ((900, 400), (300, 1700), (0, 0))), id="in a large photo"),
    ],
)
def test_a_changed_picture_reads_the_same(reader, pixels, change):
    assert read(reader, change(pixels)) == ["right back 10111"]


def test_a_mirror_image_is_the_other_hand(reader, pixels):
    assert read(reader, pixels[:, ::-1]) == ["left back 10111"]


def test_many_hands_of_one_side_are_each_found_once(reader, pixels):
    assert read(reader, np.tile(pixels, (2, 4, 1))) == ["right back 10111"] * 8


def test_the_largest_hand_comes_first(reader, pixels):
    large = cv2.resize(pixels[:, ::-1], (400, 400))
    picture = np.hstack([np.pad(pixels, ((0, 160), (0, 0), (0, 0))), large])
    assert read(reader, picture) == ["left back 10111", "right back 10111"]


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (240, 320)])
@pytest.mark.parametrize("levels", [1, 30, 256])
def test_a_picture_of_nothing_has_no_hand(reader, shape, levels):
    noise = np.random.default_rng(0).integers(levels, size=(*shape, 3), dtype=np.uint8)
    assert read(reader, noise) == []


def test_two_real_left_hands(reader, shared):
    photo = read_photo(shared / "videos/stills/two_left_hands.jpg")
    assert read(reader, photo.rgb()) == ["left back 11111"] * 2
