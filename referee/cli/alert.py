"""Telling people of an error when there is no terminal to print it on."""

import contextlib
import ctypes
import subprocess
import sys
import traceback

from referee.assets import home
from referee.i18n import _, set_language

_TITLE = "Dexterity Jane"
_ERROR_ICON = 0x10
_APPLE_SCRIPT = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv)\nend run"


def alert(text: str) -> None:
    """Show a message box, and wait for it. The fault may be Pygame's, so the system has a turn."""
    try:
        from referee.ui.message import show_message

        show_message(text)
    except Exception:
        with contextlib.suppress(OSError):
            _alert_by_system(text)


def keep_details(error: Exception) -> str:
    """Write down an unexpected fault, and return what to say of it."""
    path = home() / "fault.txt"
    details = "".join(traceback.format_exception(error))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(details, encoding="utf-8", errors="backslashreplace")
    except OSError:
        return details
    set_language(None)
    text = _("This is a fault in the referee. The details are in {path}.").format(path=path)
    set_language("en")
    return text


def _alert_by_system(text: str) -> None:
    if sys.platform == "win32":
        ctypes.WinDLL("user32").MessageBoxW(None, text, _TITLE, _ERROR_ICON)
    elif sys.platform == "darwin":
        subprocess.run(["/usr/bin/osascript", "-e", _APPLE_SCRIPT, _TITLE, text])
    else:
        subprocess.run(["notify-send", "--urgency=critical", "--", _TITLE, text])
