"""Which fingers are open, from a hand's landmarks."""

import numpy as np

from referee.vision.hand import LITTLE_KNUCKLE, WRIST, Points


def open_fingers(points: Points) -> tuple[float, ...]:
    """The probability that each finger is open, from how far its tip reaches."""
    anchors = points[[LITTLE_KNUCKLE, WRIST, WRIST, WRIST, WRIST]]
    tips = np.linalg.norm(points[[4, 8, 12, 16, 20]] - anchors, axis=1)
    joints = np.linalg.norm(points[[2, 6, 10, 14, 18]] - anchors, axis=1) + 1e-6
    margin = np.clip(tips / joints - 1.08, -1, 1)
    return tuple((1 / (1 + np.exp(-25 * margin))).tolist())
