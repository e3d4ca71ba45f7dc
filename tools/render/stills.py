"""Render labelled stills: 32 poses x left, right x palm, back x skin tones x angles."""

import argparse
import csv
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from tools.render.camera import LIGHTS, Camera
from tools.render.hand import PALM_UP, Posture, curls_of
from tools.render.looks import SKIN_TONES, Look
from tools.render.seats import Seat
from tools.render.shade import Staging, Studio
from tools.render.table import SURFACES, Table
from tools.render.vectors import Image, placement, turn

POSES = [f"{number:05b}" for number in range(32)]
VIEW_CM = 36.0
WRIST_CM = 8.0  # from the centre of the picture
COLUMNS = ("path", "hand", "pose", "view", "tone", "angle", "surface")


def stills(
    rng: np.random.Generator,
    pixels: int,
    tones: Sequence[int],
    angles: Sequence[int],
    light: str,
    surfaces: Sequence[str] = SURFACES,
) -> Iterator[tuple[dict[str, object], Image]]:
    size = (pixels, pixels)
    studio, camera = Studio(pixels / VIEW_CM), Camera(rng, size, LIGHTS[light])
    middle = [Seat(0, 0, 0)]  # clutter keeps clear of seats
    tables = {surface: Table(rng, surface, size, VIEW_CM, middle) for surface in surfaces}
    for labels in product(("left", "right"), POSES, ("palm", "back"), tones, angles):
        hand, pose, view, tone, angle = labels
        posture = Posture(
            curls=tuple(abs(curl - rng.uniform(0, 0.08)) for curl in curls_of(pose)),
            roll=PALM_UP * (view == "palm") + rng.uniform(-15, 15),
            bend=rng.uniform(-10, 10),
            pitch=rng.uniform(-8, 8),
            spread=rng.uniform(0.6, 1.1),
        )
        staging = Staging(tuple(turn(2, -angle)[:2, :2] @ camera.lamp))
        sprite = studio.draw(posture, hand == "right", Look.random(rng, tone), staging)
        surface = surfaces[int(rng.integers(len(surfaces)))]
        table = tables[surface]
        picture = table.picture.copy()
        sprite.paste(picture, table.to_pixels @ placement(0, 0, angle) @ placement(0, -WRIST_CM))
        row = (f"{hand}_{pose}_{view}_tone{tone}_{angle}.jpg", *labels, surface)
        yield dict(zip(COLUMNS, row, strict=True)), camera.expose(picture, rng.uniform(0, 100))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="receives the pictures and labels.csv")
    add("--seed", type=int, default=0)
    add("--pixels", type=int, default=320, help="the side of each square picture")
    add("--tones", type=int, nargs="+", choices=range(len(SKIN_TONES)), default=[0, 3, 5])
    add("--angles", type=int, nargs="+", default=[0, 90, 200], help="degrees anticlockwise")
    add("--light", choices=LIGHTS, default="day")
    add("--surfaces", nargs="+", choices=SURFACES, default=SURFACES)
    options = parser.parse_args()

    options.folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(options.seed)
    with (options.folder / "labels.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        for row, picture in stills(
            rng, options.pixels, options.tones, options.angles, options.light, options.surfaces
        ):
            (options.folder / row["path"]).write_bytes(cv2.imencode(".jpg", picture[..., :3])[1])
            writer.writerow(row)


if __name__ == "__main__":
    main()
