"""The referee fed a video at its own speed."""

import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.engine.referee import Referee
from referee.engine.session import Session
from referee.engine.setup import Setup
from referee.game.rules import HOLD_S
from referee.ruling.observations import Observations
from referee.video.decode.file import VideoFile
from referee.video.frame import Frame


@dataclass(frozen=True)
class Live:
    hands: float
    """The mean number in view."""
    delay_s: float
    """From the end of a hold until its lock is reported, at the 95th percentile."""
    observations: Observations


def run_live(video: Path) -> Live:
    zero_s: list[float] = []  # the clock's reading at the first frame
    delays_s: dict[tuple[float, float, float], float] = {}
    hands = []

    def note(frame: Frame, observations: Observations) -> None:
        hands.append(sum(hand is not None for seat in observations.seats for hand in seat.hands))
        now_s = time.perf_counter() - zero_s[0]
        for seat in observations.seats:
            for flip in (flip for flip in seat.flips if flip.counts):
                delays_s.setdefault((seat.x, seat.y, flip.time_s), now_s - flip.time_s - HOLD_S)

    def make_referee() -> Referee:
        referee = Referee(Setup())
        zero_s.append(time.perf_counter())  # a file starts to play when its referee is ready
        return referee

    with Session(VideoFile(video), make_referee, note) as session:
        session.start().wait()
        delay_s = float(np.quantile([*delays_s.values()] or [np.nan], 0.95))
        return Live(float(np.mean(hands)), delay_s, session.observations)
