"""Labelled photos and videos of real hands. They are not part of the project."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from referee.video.decode.file import VideoFile
from referee.video.decode.photo import read_photo
from referee.video.frame import Frame

FOLDED_BACKS = "fold_one_by_one_nonsquare_pixels"
"""The one video of backs of hands that fold finger by finger. All its backs are used."""
_FRAME_STEP = 4


@dataclass(frozen=True)
class Label:
    source: str
    pose: str
    face: str
    hold: str = ""


def labelled_photos(folder: Path, step: int = 1) -> Iterator[tuple[Label, Frame]]:
    for row in _rows(folder)[::step]:
        yield Label(row["source"], row["pose"], row["view"]), read_photo(folder / row["path"])


def labelled_frames(folder: Path) -> Iterator[tuple[Label, Frame]]:
    """Frames of the labelled holds. Several cameras on one take are one source."""
    for name, group in groupby(_rows(folder), lambda row: row["path"]):
        source, _, camera = Path(name).stem.partition("_cam")
        holds = list(group)
        with VideoFile(folder / name) as video:
            for number, frame in enumerate(video):
                for hold in holds:
                    every = (source, hold["view"]) == (FOLDED_BACKS, "back")
                    held = float(hold["start_s"]) <= frame.time_s <= float(hold["end_s"])
                    if held and (every or number % _FRAME_STEP == 0):
                        name = f"cam{camera} {hold['start_s']}" if camera else hold["start_s"]
                        yield Label(source, hold["pose"], hold["view"], name), frame


def _rows(folder: Path) -> list[dict[str, str]]:
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
