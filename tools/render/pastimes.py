"""What hands do once they have locked: cheer, drink and gesture."""

from collections.abc import Sequence

import numpy as np

from tools.render.acting import SIDES
from tools.render.motion import Track
from tools.render.rules import FINGERS

CHEER_S, DRINK_S, GESTURE_S = 0.95, 2.0, 1.4
GRIP_CM = (5.0, -2.0)  # from a cup to the right palm that holds it


def _fingers(*curls: float) -> dict[str, float]:
    return dict(zip(FINGERS, curls, strict=True))


def cheer(rng: np.random.Generator, hands: Sequence[Track], at_s: float) -> None:
    """Throw both hands up, as fists or open, and pump them."""
    fingers = dict.fromkeys(FINGERS, rng.choice([0.0, 0.95]))
    for side, hand in zip(SIDES, hands, strict=True):
        start_s, lift = at_s + rng.uniform(0, 0.05), rng.uniform(24, 36)
        hand.move(start_s, start_s + 0.2, **fingers)
        attitude = {"tilt": rng.uniform(45, 62), "roll": rng.uniform(10, 80), "heading": -8 * side}
        hand.move(start_s, start_s + 0.35, x=side * rng.uniform(14, 19), y=-6, **attitude)
        hand.move(start_s, start_s + 0.35, lift=lift)
        hand.move(start_s + 0.4, start_s + 0.65, lift=lift - 7)
        hand.move(start_s + 0.65, start_s + 0.9, lift=lift)


def drink(rng: np.random.Generator, hand: Track, cup: Track, at_s: float) -> None:
    """Take the cup to the mouth with the right hand, and put it back."""
    x, y = cup.latest("x"), cup.latest("y")
    at_cup = {"x": x + GRIP_CM[0], "y": y + GRIP_CM[1], "lift": 3, "tilt": 0, "heading": 5}
    grip = _fingers(0.3, 0.42, 0.45, 0.48, 0.52) | {"roll": 86, "pitch": 0, "spread": 0.3}
    hand.move(at_s, at_s + 0.45, **at_cup, **grip)
    lift, mouth_y = rng.uniform(27, 33), rng.uniform(-30, -24)
    raised, lowered = (at_s + 0.5, at_s + 1.0), (at_s + 1.45, at_s + 1.95)
    hand.move(*raised, x=GRIP_CM[0], y=mouth_y + GRIP_CM[1], lift=lift + 3, tilt=40, heading=30)
    cup.move(*raised, x=0, y=mouth_y, lift=lift)
    hand.move(*lowered, **at_cup)
    cup.move(*lowered, x=x, y=y, lift=0)


def gesture(rng: np.random.Generator, hands: Sequence[Track], at_s: float) -> None:
    """Point across the table, raise a thumb, wave, or talk with both hands."""
    uniform = rng.uniform
    # The fingers, the roll, the tilt, and what moves to and fro, by how much.
    fingers, roll, tilt, swung, swing = [
        (_fingers(uniform(0, 0.9), 0, 0.95, 0.95, 0.95), uniform(20, 70), 10, "y", 3),
        (_fingers(0, 1, 1, 1, 1), 88, 15, "lift", 3),
        (_fingers(0, 0, 0, 0, 0), 10, 55, "heading", 16),
        (_fingers(0.1, 0.15, 0.2, 0.25, 0.3), 105, 22, "roll", 50),
    ][rng.integers(4)]
    for hand in hands if swung == "roll" else [hands[int(rng.integers(2))]]:
        raised = {"y": uniform(-2, 7), "lift": uniform(12, 22), "heading": uniform(-25, 25)}
        hand.move(at_s, at_s + 0.4, roll=roll, tilt=tilt, pitch=5, **raised, **fingers)
        middle = hand.latest(swung)
        for beat in range(3):
            beat_s = at_s + 0.42 + 0.32 * beat
            hand.move(beat_s, beat_s + 0.3, **{swung: middle + swing * (-1) ** beat})
