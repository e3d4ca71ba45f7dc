"""The largest pictures and videos that are accepted, and the checks on any input file."""

import stat
from pathlib import Path

from referee.errors import RefereeError

MAX_VIDEO_PIXELS = 8192 * 4320
MAX_PHOTO_PIXELS = 100_000_000
MAX_VIDEO_S = 4 * 3600
WORKING_SIDE_PX = 1920
"""Larger video is scaled down to this on its long side."""


def check_readable(path: Path) -> None:
    """Refuse anything but a readable file with something in it."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise RefereeError(f"{path} is a folder. Name a file inside it.")
        if not stat.S_ISREG(status.st_mode):
            raise RefereeError(f"{path} is a device or a pipe. Name an ordinary file.")
        path.open("rb").close()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise RefereeError(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        raise RefereeError(
            f"{path} can't be read: {error.strerror}. Check its name and permissions."
        ) from None
    if status.st_size == 0:
        raise RefereeError(f"{path} is empty. Copy or download it again.")


def check_video_size(name: object, width: int, height: int) -> None:
    if width * height > MAX_VIDEO_PIXELS:
        raise RefereeError(
            f"{name} is {width}×{height}, past the limit of 8K (8192×4320). "
            "Use a smaller size; 1920×1080 is enough."
        )


def check_video_length(path: Path, duration_s: float) -> None:
    if duration_s > MAX_VIDEO_S:
        raise RefereeError(
            f"{path} is longer than the limit of {MAX_VIDEO_S // 3600} hours. Trim it to the game."
        )


def photo_too_large(path: Path) -> RefereeError:
    return RefereeError(
        f"{path} is past the limit of {MAX_PHOTO_PIXELS // 10**6} megapixels. Save a smaller copy."
    )
