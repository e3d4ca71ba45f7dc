import numpy as np
import pytest

from referee.game.cards import parse_cards
from referee.game.lock import Played, Round
from referee.game.rules import Rules
from referee.game.scoring import score_game
from referee.video.decode.sound import SAMPLE_RATE
from referee.video.write.mp4 import VideoWriter
from tests.draw.games import lock, plain_frame, table


@pytest.fixture(scope="session")
def recording(tmp_path_factory):
    """Six seconds at five frames a second, with a beep from 1 to 1.5 s and from 4 to 4.5 s."""
    path = tmp_path_factory.mktemp("recording") / "soirée.mp4"
    times = np.arange(6 * SAMPLE_RATE) / SAMPLE_RATE
    beeps = 12000 * np.sin(2 * np.pi * 440 * times) * ((times - 1) % 3 < 0.5)
    with VideoWriter(path, sound=[np.stack([beeps, beeps], 1).astype(np.int16)]) as writer:
        for index in range(30):
            writer.write(plain_frame((8 * index, 90, 90), index / 5, (160, 90)))
    return path


@pytest.fixture(scope="session")
def game():
    """Two rounds of that recording. The second starts 0.4 s after the first one's verdicts."""
    al, eve = players = table(["<b>Al</b>", "=1+1"])
    one, two = Round(1, 0.4, parse_cards("L-ring")), Round(2, 3.0, parse_cards("R-ring L-thumb"))
    rounds = [
        Played(one, {1: lock(al, 1.6, one.target), 2: lock(eve, 2.0, ("11111", "00000"))}),
        Played(two, {1: lock(al, 4.6, two.target), 2: lock(eve, 4.4, two.target)}),
    ]
    return score_game(players, rounds, Rules())
