"""Rendered hands for training: all 32 poses, as untidy as real ones, in every kind of picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.video.frame import Box, Frame
from tools.render.camera import LIGHTS
from tools.render.hand import PALM_UP, Posture, curls_of
from tools.render.looks import SKIN_TONES, Look
from tools.render.seats import Seat
from tools.render.shade import Sprite, Staging, Studio
from tools.render.stills import POSES
from tools.render.table import SURFACES, Table
from tools.render.vectors import Array, Image, placement

PIXELS, VIEW_CM, WRIST_CM = 320, 40.0, 7.5
PICTURES_PER_HAND = 3
BOX_CM = 27.0
# Every pose, and whether it lies on its side. The game asks for fists most of all.
_TURNS = [(pose, False) for pose in (*POSES, "00000", "00000")] + [("00000", True)]


@dataclass(frozen=True)
class Still:
    frame: Frame
    box: Box
    """About where the hand is."""
    pose: str
    view: str


@dataclass(frozen=True)
class Batch:
    hands: int
    tones: Sequence[int]
    surfaces: Sequence[str]
    lights: Sequence[str]
    most_slant: float
    """Degrees from straight down."""


_LIGHTS = ("day", "lamp", "cool", "window", "dim", "dim")
BATCHES = (
    Batch(3500, range(len(SKIN_TONES)), SURFACES, _LIGHTS, 55),
    # Dark hands on dark tables are the hardest, and get more than their share.
    Batch(1050, (2, 3, 3, 4, 4, 5, 5), ("walnut", "walnut", "oak", "slate"), ("dim",), 30),
)


def stills(rng: np.random.Generator, batch: Batch) -> Iterator[Still]:
    studio, middle = Studio(PIXELS / VIEW_CM), [Seat(0, 0, 0)]  # clutter keeps clear of seats
    tables = [Table(rng, name, (PIXELS, PIXELS), VIEW_CM, middle) for name in batch.surfaces]
    neighbour = None
    for number in range(batch.hands):
        pose, on_side = _TURNS[number % len(_TURNS)]
        view = "side" if on_side else "back" if rng.random() < 0.65 else "palm"
        towards, slant = rng.uniform(0, 360), math.radians(rng.triangular(0, 0, batch.most_slant))
        camera = math.tan(slant) * placement(0, 0, towards)[:2, 0]
        staging = Staging(tuple(rng.normal(0, 0.45, 2)), tuple(camera), rng.exponential(1.5))
        look = Look.random(rng, int(rng.choice(batch.tones)))
        sprite = studio.draw(_posture(rng, pose, view), rng.random() < 0.5, look, staging)
        # A sheared hand, squashed along the shear, is that hand seen from a slant.
        squash = np.diag([math.cos(slant), 1, 1])
        slanted = placement(0, 0, towards) @ squash @ placement(0, 0, -towards)
        for _ in range(PICTURES_PER_HAND):
            table = tables[rng.integers(len(tables))]
            picture, angle = _compose(rng, table, sprite, neighbour, slanted)
            pixels = int(PIXELS * rng.triangular(0.4, 1, 1))
            box = Box(pixels / 2, pixels / 2, pixels * BOX_CM / VIEW_CM, angle)
            yield Still(spoiled(rng, picture, pixels, batch.lights), box, pose, view)
        neighbour = sprite


def _posture(rng: np.random.Generator, pose: str, view: str) -> Posture:
    folded = np.array(curls_of(pose))
    beside_a_fold = np.append(0, np.convolve(folded[1:], [1, 0, 1], "same") > 0)
    slack = rng.uniform(0, 1, 5) * rng.choice([0.3, 1])
    curls = np.where(folded, 1 - 0.25 * slack, (0.12 + 0.16 * beside_a_fold) * slack)
    thumb_in = 0.0
    if pose.startswith("11") and rng.random() < 0.4:
        thumb_in = rng.uniform(0.3, 1)  # beside an open index, a straight thumb is open
    elif pose.startswith("000") and rng.random() < 0.3:
        curls[0], thumb_in = rng.uniform(0.15, 0.4), 1.0  # along a fist, it is folded
    roll = {"back": 0, "side": 75, "palm": PALM_UP}[view]
    return Posture(
        curls=tuple(curls),
        roll=roll + rng.normal(0, 12),
        bend=rng.normal(0, 10),
        pitch=rng.normal(0, 9),
        spread=rng.uniform(0.1, 1.25),
        knuckles=rng.uniform(0.15, 0.8) if rng.random() < 0.35 else 1.0,
        drag=rng.uniform(0.5, 3) if rng.random() < 0.5 else 1.0,
        thumb_in=thumb_in,
    )


def _compose(
    rng: np.random.Generator, table: Table, sprite: Sprite, neighbour: Sprite | None, slanted: Array
) -> tuple[Image, float]:
    """The hand on the table in RGB, and where its fingers point."""
    picture = table.picture.copy()
    if rng.random() < 0.4:
        dye = (*(rng.uniform(0.3, 1.2) * rng.uniform(0.7, 1.2, 3)), 1)
        picture = cv2.multiply(picture, np.array(dye))
    turned = placement(0, 0, rng.uniform(0, 360)) @ np.diag([*rng.uniform(0.92, 1.08, 2), 1])
    arm = table.to_pixels @ turned @ slanted @ placement(0, -WRIST_CM)
    if neighbour and rng.random() < 0.4:
        across = rng.choice([-1, 1]) * rng.uniform(15, 22)
        neighbour.paste(picture, arm @ placement(across, rng.normal(0, 3), rng.normal(0, 8)))
    sprite.paste(picture, arm)
    x, y = arm[:2, 1]
    return cv2.cvtColor(picture, cv2.COLOR_BGRA2RGB), math.atan2(x, -y)


def spoiled(
    rng: np.random.Generator, picture: Image, pixels: int, lights: Sequence[str] = _LIGHTS
) -> Frame:
    """What a cheap camera and a video codec leave of a picture."""
    light = LIGHTS[str(rng.choice(lights))]
    picture = cv2.resize(picture, (pixels, pixels), interpolation=cv2.INTER_AREA)
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + rng.exponential(0.4))
    gain = np.array(light.tint, np.float32) * np.float32(rng.uniform(0.65, 1.2))
    noise = light.noise * rng.uniform(0.3, 1.3) * rng.standard_normal(picture.shape, np.float32)
    exposed = np.clip(picture * gain + noise, 0, 255).astype(np.uint8)
    quality = (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95)))
    jpeg = cv2.imencode(".jpg", exposed[..., ::-1], quality)[1]
    return Frame.from_rgb(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)))
