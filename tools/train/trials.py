"""Test the whole reader on pixels, counting a missed hand as wrong.

`python -m tools.train.trials renders` needs the render extra.
`python -m tools.train.trials photos FOLDER` turns, darkens and shrinks labelled photos.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.video.frame import Frame, Pixels
from referee.vision.hand import Hand
from referee.vision.networks import load_bundle
from referee.vision.reader import HandReader
from referee.vision.search import read_picture
from tools.train.evaluate import share
from tools.train.footage import labelled_photos

Outcomes = Iterator[tuple[str, bool]]
"""For each picture, a group that it counts in and whether it was read right."""

_SEED = 33550336  # used for nothing else
_PIXELS = 320
_LIGHTEST, _MIDDLE, _DARKEST = 0, 3, 5
_PHOTO_STEP = 13
_DARKENED = 0.3
_SHRUNK_PX = (80, 45, 30)


def renders(reader: HandReader) -> Outcomes:
    from tools.render.stills import stills
    from tools.render.table import SURFACES

    rng, tones = np.random.default_rng(_SEED), (_LIGHTEST, _MIDDLE, _DARKEST)
    for light, surfaces, angles in ("day", SURFACES, (200,)), ("dim", ("walnut",), (90,)):
        for row, picture in stills(rng, _PIXELS, tones, angles, light, surfaces):
            hands = _read(reader, np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGRA2RGB)))
            keys = ("tone", "view", "pose") if light == "day" else ("tone",)
            for group in ("all", *(f"{key} {row[key]}" for key in keys)):
                yield f"{light}, {group}", _is_right(hands, str(row["pose"]))


def photos(reader: HandReader, folder: Path) -> Outcomes:
    for label, frame in labelled_photos(folder, _PHOTO_STEP):
        pixels = frame.rgb()
        hands = _read(reader, pixels)
        yield "as they are", _is_right(hands, label.pose)
        length_px = hands[0].length_px if hands else max(frame.size)
        for name, changed in _changes(pixels, length_px):
            yield name, _is_right(_read(reader, changed), label.pose)


def _changes(pixels: Pixels, length_px: float) -> Iterator[tuple[str, Pixels]]:
    for quarters in (1, 2, 3):
        yield f"turned {90 * quarters}", np.rot90(pixels, quarters)
    yield "mirrored", pixels[:, ::-1]
    yield "darkened", (pixels * _DARKENED).astype(np.uint8)
    for small_px in _SHRUNK_PX:
        scale = min(small_px / length_px, 1)
        small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        yield f"shrunk to {small_px} px", np.asarray(small)


def _read(reader: HandReader, pixels: Pixels) -> list[Hand]:
    return read_picture(reader, Frame.from_rgb(pixels))


def _is_right(hands: list[Hand], label: str) -> bool:
    pose = str(hands[0].pose) if hands else "-----"
    return all(want in (got, "?") for got, want in zip(pose, label, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    trials = parser.add_subparsers(dest="trial", required=True)
    trials.add_parser("renders")
    trials.add_parser("photos").add_argument("folder", type=Path)
    options = parser.parse_args()
    groups = defaultdict(list)
    with HandReader(load_bundle()) as reader:
        outcomes = photos(reader, options.folder) if options.trial == "photos" else renders(reader)
        for group, right in outcomes:
            groups[group].append(right)
    for group in sorted(groups):
        print(f"{group:24} {share(groups[group])}")


if __name__ == "__main__":
    main()
