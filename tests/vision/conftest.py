from pathlib import Path

import pytest

from referee.video.decode.photo import read_photo
from referee.vision.networks import load_bundle
from referee.vision.reader import HandReader


@pytest.fixture(scope="session")
def reader():
    with HandReader(load_bundle()) as reader:
        yield reader


@pytest.fixture(scope="session")
def stills():
    """Rendered hands, named light_side_face_pose.jpg, that were not used in training."""
    return Path(__file__).with_name("stills")


@pytest.fixture
def pixels(stills):
    """The back of a right hand whose index is folded, about 125 px long."""
    return read_photo(stills / "day_right_back_10111.jpg").rgb()
