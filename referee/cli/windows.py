"""What the shells and consoles of Windows leave to the program. Elsewhere it does nothing."""

import ctypes
import glob
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

_TAKE_FILES = ("read", "judge", "replay", "listen")
_OUTPUT_HANDLES = (-11, -12)
_VIRTUAL_TERMINAL = 0x0004


def with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """Put files in the place of `*.jpg`, and the home folder in that of `~`, as other shells do."""
    if sys.platform != "win32":
        return list(arguments)
    takes_files = any(command in _TAKE_FILES for command in arguments[:1])
    expanded: list[str] = []
    for argument in arguments:
        if re.match(r"~[/\\]", argument):
            argument = os.path.expanduser(argument)  # noqa: PTH111 (it keeps the spelling)
        is_file = takes_files and expanded[-1:] != ["--players"]
        expanded += (is_file and _matches(argument)) or [argument]
    return expanded


def _matches(pattern: str) -> list[str]:
    """Brackets are part of a name, as they are to `dir`."""
    if not {"*", "?"} & set(pattern):
        return []
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True))  # noqa: PTH207


@contextmanager
def escape_codes_understood() -> Iterator[None]:
    """The classic console prints them as they are, unless told. If it refuses, none are sent."""
    with ExitStack() as restore:
        if sys.platform == "win32":
            system = ctypes.WinDLL("kernel32")
            system.GetStdHandle.restype = ctypes.c_void_p
            for number in _OUTPUT_HANDLES:
                handle, mode = ctypes.c_void_p(system.GetStdHandle(number)), ctypes.c_ulong()
                if not system.GetConsoleMode(handle, ctypes.pointer(mode)):
                    continue
                if system.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL):
                    restore.callback(system.SetConsoleMode, handle, mode.value)
                else:
                    os.environ["TERM"] = "dumb"
        yield
