"""The referee's entry in the desktop's launcher. It is the user's own, and needs no rights."""

import contextlib
import os
import shutil
import sys
from pathlib import Path

import pygame
from PIL import Image

from referee.assets import home
from referee.errors import RefereeError
from referee.records.storage import cannot_write, make_folder, replacing
from referee.ui.badge import draw_badge
from referee.ui.launcher import linux, macos, windows
from referee.ui.launcher.system import System

_SYSTEMS = {"win32": windows.SYSTEM, "darwin": macos.SYSTEM}
_ICON_PX = 512
# With -P, a folder named "referee" in the user's home is not taken for the package.
_ARGUMENTS = ("-P", "-m", "referee", "--no-terminal")


def is_in_launcher() -> bool:
    return os.path.lexists(_system().entry())


def add_to_launcher() -> Path:
    """Write the entry, or write it anew, for the Python that is running. Returns its place."""
    system = _system()
    entry, icon = system.entry(), _icon_path()
    for folder in (entry.parent, icon.parent):
        make_folder(folder)
    badge = draw_badge(_ICON_PX)
    with replacing(icon) as draft:
        Image.frombytes("RGBA", badge.size, pygame.image.tobytes(badge, "RGBA")).save(draft)
    try:
        system.write(entry, Path(sys.executable), _ARGUMENTS, icon)
    except OSError as error:
        raise cannot_write(entry, error) from error
    return entry


def remove_from_launcher() -> bool:
    """Returns whether there was an entry."""
    entry, was_there = _system().entry(), is_in_launcher()
    try:
        if entry.is_dir() and not entry.is_symlink():
            macos.check_is_ours(entry)
            shutil.rmtree(entry)
        elif was_there:
            entry.unlink()
    except OSError as error:
        raise RefereeError(
            f"Can't remove {entry}: {error.strerror}. Delete it yourself."
        ) from error
    with contextlib.suppress(OSError):
        _icon_path().unlink()
    return was_there


def _system() -> System:
    return _SYSTEMS.get(sys.platform, linux.SYSTEM)


def _icon_path() -> Path:
    return home().absolute() / f"icon{_system().icon_suffix}"
