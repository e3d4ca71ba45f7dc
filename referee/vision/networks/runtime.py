"""Which library runs a network: the fastest that loads, or the one that `REFEREE_RUNTIME` names."""

import enum
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from referee.errors import RefereeError

VARIABLE = "REFEREE_RUNTIME"

_T = TypeVar("_T")


class Runtime(enum.StrEnum):
    """In order of preference."""

    MEDIAPIPE = "MediaPipe"
    LITERT = "LiteRT"
    OPENCV = "OpenCV"


@dataclass(frozen=True, slots=True)
class Choice:
    runtime: Runtime
    faults: Mapping[Runtime, str | None]
    """The better ones that were tried, and why each would not load; None if it is not installed."""


_MODULES = {Runtime.MEDIAPIPE: "mediapipe", Runtime.LITERT: "ai_edge_litert"}


def allowed() -> list[Runtime]:
    """The runtime that the user asks for, and those after it."""
    runtimes, names = list(Runtime), [runtime.lower() for runtime in Runtime]
    asked = os.environ.get(VARIABLE, "").strip()
    if asked and asked.lower() not in names:
        raise RefereeError(
            f"{VARIABLE} is {asked!r}, which is not a runtime. "
            f"Set it to {', '.join(names[:-1])} or {names[-1]}, or unset it."
        )
    return runtimes[names.index(asked.lower()) if asked else 0 :]


def first_to_load(loaders: Mapping[Runtime, Callable[[], _T]]) -> tuple[_T, Choice]:
    """What the best runtime that works here makes. The last one's failure is raised."""
    *better, last = (runtime for runtime in allowed() if runtime in loaders)
    faults: dict[Runtime, str | None] = {}
    for runtime in better:
        try:
            return loaders[runtime](), Choice(runtime, faults)
        except (ImportError, OSError) as error:
            is_absent = (
                isinstance(error, ModuleNotFoundError)
                and (error.name or "").partition(".")[0] == _MODULES[runtime]
            )
            faults[runtime] = None if is_absent else str(error)
    return loaders[last](), Choice(last, faults)
