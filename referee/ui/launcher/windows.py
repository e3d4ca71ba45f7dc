"""A shortcut in the Start menu.

The shell writes it, through IShellLinkW. The scripting host's way loses the letters of a path
that the system's code page lacks.
"""

import ctypes
import os
import subprocess
import uuid
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from referee.i18n import _
from referee.records.storage import replacing
from referee.ui.badge import TITLE
from referee.ui.launcher.system import DESCRIPTION, System

_SHELL_LINK = "00021401-0000-0000-c000-000000000046"
_ISHELL_LINK_W = "000214f9-0000-0000-c000-000000000046"
_IPERSIST_FILE = "0000010b-0000-0000-c000-000000000046"
_IN_PROCESS = 1
# The places of methods in their interfaces' tables.
_QUERY_INTERFACE, _RELEASE, _SAVE = 0, 2, 6
_SET_DESCRIPTION, _SET_FOLDER, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 9, 11, 17, 20

_native: Any = ctypes  # its Windows half is missing elsewhere


def _entry() -> Path:
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    return roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs" / f"{TITLE}.lnk"


def _write(entry: Path, python: Path, arguments: Sequence[str], icon: Path) -> None:
    without_console = python.with_name("pythonw.exe")
    program = without_console if without_console.exists() else python
    com = _native.OleDLL("ole32")
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    with replacing(entry) as draft, ExitStack() as held:
        with suppress(OSError):  # this thread uses COM already, in another mode
            com.CoInitialize(None)
            held.callback(_native.WinDLL("ole32").CoUninitialize)
        kind, interface = _guid(_SHELL_LINK), _guid(_ISHELL_LINK_W)
        com.CoCreateInstance(kind, None, _IN_PROCESS, interface, ctypes.pointer(link))
        held.callback(_call, link, _RELEASE)
        _call(link, _SET_PATH, str(program))
        _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(arguments))
        _call(link, _SET_FOLDER, str(Path.home()))
        _call(link, _SET_DESCRIPTION, _(DESCRIPTION))
        _call(link, _SET_ICON, str(icon), 0)
        _call(link, _QUERY_INTERFACE, _guid(_IPERSIST_FILE), ctypes.pointer(file))
        held.callback(_call, file, _RELEASE)
        _call(file, _SAVE, str(draft), 1)


def _guid(text: str) -> bytes:
    return uuid.UUID(text).bytes_le


def _call(instance: ctypes.c_void_p, method: int, *arguments: object) -> None:
    """Call a COM object's method. A failure raises OSError."""
    kinds = {str: ctypes.c_wchar_p, int: ctypes.c_int}
    parameters = (kinds.get(type(argument), ctypes.c_void_p) for argument in arguments)
    signature = _native.WINFUNCTYPE(_native.HRESULT, *parameters)
    signature(method, "method")(instance, *arguments)


SYSTEM = System(_entry, _write, ".ico")
