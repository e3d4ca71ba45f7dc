"""The doctor's check of what runs the hand networks, and how to get something faster."""

import os
import platform
import sys
from collections.abc import Iterator

from referee.engine.doctor import REINSTALL, Finding, Health

_LAST_LITERT_PYTHON = (3, 14)
_WHERE_IT_WONT_LOAD = {
    "win32": "Install the latest Microsoft Visual C++ Redistributable, from Microsoft's website.",
    "darwin": "Update macOS to 15.5 or later.",
}


def check_runtime() -> Iterator[Finding]:
    from referee.vision.networks import load_bundle
    from referee.vision.networks.runtime import VARIABLE, Runtime
    from referee.vision.reader import HandReader

    with HandReader(load_bundle()) as reader:
        finding, reading = reader.runtimes
    detail = f"Hands are found with {finding.runtime} and read with {reading.runtime}."
    if reading.runtime is not Runtime.OPENCV:  # LiteRT stands in for MediaPipe at no cost
        yield Finding(Health.OK, detail)
        return
    if Runtime.LITERT not in reading.faults:
        cause, remedy = f"{VARIABLE} is {os.environ[VARIABLE]}.", f"Unset {VARIABLE}."
    elif fault := reading.faults[Runtime.LITERT]:
        cause = f"LiteRT won't load: {fault}"
        remedy = _WHERE_IT_WONT_LOAD.get(sys.platform, REINSTALL)
    else:
        cause, remedy = "LiteRT is not installed.", _how_to_get_litert()
    yield Finding(Health.WARNING, f"{detail} That is slower. {cause}", remedy)


def _how_to_get_litert() -> str:
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        return (
            "It is not made for Intel Macs: if verdicts come late, record the game and judge it "
            "afterwards. On a Mac with an Apple chip, install the referee with an arm64 Python."
        )
    if sys.version_info[:2] > _LAST_LITERT_PYTHON:
        return "Install the referee again with Python {}.{} or older.".format(*_LAST_LITERT_PYTHON)
    return REINSTALL
