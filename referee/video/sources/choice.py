"""What `--camera` means: a number, an address or a file."""

import os
import re
from pathlib import Path
from typing import Protocol

from referee.errors import RefereeError
from referee.video.decode.file import VideoFile
from referee.video.sources.camera import Camera
from referee.video.sources.live import LiveSource
from referee.video.sources.phone import is_phone
from referee.video.sources.stream import Stream, is_address

Source = LiveSource | VideoFile


class Opener(Protocol):
    """`open_source`, or one that can reach a phone too."""

    def __call__(self, choice: str, *, mirrored: bool = False) -> Source: ...


_CAMERA = re.compile(r"(?:/dev/video)?([0-9]{1,3})")


def open_source(choice: str | os.PathLike[str], *, mirrored: bool = False) -> Source:
    """A bad file or address raises RefereeError at once; cameras and streams connect when read."""
    text = os.fspath(choice).strip()
    if not text:
        raise RefereeError("No camera was named. Give a number, a stream's address or a file.")
    if is_phone(text):
        raise RefereeError(
            "A phone’s page is a camera for play, practice and calibrate. Use one of those, or "
            "write ./phone for a file of that name."
        )
    if number := _CAMERA.fullmatch(text):
        return Camera(int(number[1]), mirrored=mirrored)
    if is_address(text) and not os.path.isfile(text):  # noqa: PTH113 (it never raises)
        return Stream(text, mirrored=mirrored)
    return VideoFile(Path(choice).expanduser(), mirrored=mirrored)
