"""Checks of the installation and the computer, each with a remedy for its fault.

A check imports what it needs itself, so that a broken library is reported like any other fault.
"""

import contextlib
import enum
import importlib.metadata
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from referee.assets import home, shipped
from referee.errors import RefereeError

REINSTALL = "Install the referee again, in a virtual environment of its own."

_RIVALS = (
    ("pygame-ce", "pygame"),
    (
        "opencv-python-headless",
        "opencv-python",
        "opencv-contrib-python",
        "opencv-contrib-python-headless",
    ),
)
"""Packages that are installed into one folder, and so overwrite each other."""
_SAMPLE = "sample_videos/demo.mp4"
_PALMS_S = 2.0
"""When everyone in the sample game shows open palms."""
_TRIAL_S = 12.0
_SPARE_SPEED = 1.5
"""The sample has three players; a full table needs at least this much more."""
_LOW_SPACE_MB = 500


class Health(enum.StrEnum):
    OK = "ok"
    WARNING = "warning"
    """The game can be played, but less well."""
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Finding:
    health: Health
    detail: str
    remedy: str = ""


Check = Callable[[], Iterator[Finding]]


def run_check(check: Check) -> Iterator[Finding]:
    """A check's findings. Whatever goes wrong in it, even an import, is a finding too."""
    try:
        yield from check()
    except RefereeError as error:
        cause, _, remedy = str(error).partition(". ")
        yield Finding(Health.FAULT, f"{cause}." if remedy else cause, remedy)
    except Exception as error:
        yield Finding(Health.FAULT, f"{type(error).__name__}: {error}", REINSTALL)


def check_packages() -> Iterator[Finding]:
    pygames, opencvs = ([name for name in rivals if _is_installed(name)] for rivals in _RIVALS)
    clashes = [(names[0], rival) for names in (pygames, opencvs) for rival in names[1:]]
    for first, rival in clashes:
        yield Finding(Health.WARNING, f"{rival} and {first} overwrite each other.", REINSTALL)
    if clashes:
        return
    if sys.platform == "win32" and any(name.endswith("-headless") for name in opencvs):
        detail = f"{opencvs[0]} lacks Media Foundation, without which a camera may be slow."
        yield Finding(Health.WARNING, detail, REINSTALL)
    else:
        yield Finding(Health.OK, "No installed package overwrites another.")


def check_storage() -> Iterator[Finding]:
    from referee.records.log import Log
    from referee.records.settings import load_settings
    from referee.records.storage import make_folder, write_text

    folder = home()
    make_folder(folder)
    probe = folder / ".doctor"
    write_text(probe, "probe")
    probe.unlink()
    Log().read()
    if refusal := load_settings()[1]:
        raise refusal
    free_mb = shutil.disk_usage(folder).free // 10**6
    detail = f"{folder} can be written, with {free_mb:,} MB free."
    yield judged(free_mb >= _LOW_SPACE_MB, detail, "Free some space before you record a game.")


def check_video() -> Iterator[Finding]:
    from referee.video.decode.file import VideoFile
    from referee.video.write.mp4 import VideoWriter

    with tempfile.TemporaryDirectory() as folder, VideoFile(shipped(_SAMPLE)) as sample:
        copy = Path(folder) / "copy.mp4"
        with VideoWriter(copy, live=True) as writer:
            writer.write(next(iter(sample)))
        VideoFile(copy).close()
    heic = "can be read" if _is_installed("pillow-heif") else "would need the heic extra"
    yield Finding(Health.OK, f"Video is read and recorded. HEIC photos {heic}.")


def check_model(model: Path | None) -> Iterator[Finding]:
    from referee.video.decode.seek import Seeker
    from referee.vision.networks import load_bundle
    from referee.vision.reader import HandReader
    from referee.vision.search import find_hands

    with HandReader(load_bundle(model)) as reader, Seeker(shipped(_SAMPLE)) as sample:
        hands = find_hands(reader, sample.seek(_PALMS_S))
    if hands:
        yield Finding(Health.OK, f"It finds {len(hands)} hands in the sample game.")
    else:
        yield Finding(Health.FAULT, "It finds no hand in the sample game.", REINSTALL)


def check_speed(model: Path | None) -> Iterator[Finding]:
    from referee.engine.referee import Referee
    from referee.engine.setup import Setup
    from referee.video.decode.file import VideoFile

    with Referee(Setup(model=model)) as referee, VideoFile(shipped(_SAMPLE)) as sample:
        start_s = time.perf_counter()
        for frame in sample.between(0, _TRIAL_S):
            referee.feed(frame)
        speed = _TRIAL_S / (time.perf_counter() - start_s)
    yield judged(
        speed >= _SPARE_SPEED,
        f"The sample game is judged at {speed:.1f} times its own speed.",
        "Verdicts may come late. Plug the laptop in, and close other programs.",
    )


def judged(is_good: bool, detail: str, remedy: str) -> Finding:
    return Finding(Health.OK, detail) if is_good else Finding(Health.WARNING, detail, remedy)


def _is_installed(package: str) -> bool:
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        return bool(importlib.metadata.version(package))
    return False
