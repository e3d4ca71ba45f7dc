"""A desktop entry, as the menus of GNOME, KDE and the others read it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from referee.i18n import _
from referee.records.storage import write_text
from referee.ui.badge import APP_ID, TITLE
from referee.ui.launcher.system import DESCRIPTION, System


def _entry() -> Path:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return data / "applications" / f"{APP_ID}.desktop"


def _write(entry: Path, python: Path, arguments: Sequence[str], icon: Path) -> None:
    # GNOME looks for the program before it reads "%%" as "%".
    prefix = ["env"] if "%" in str(python) else []
    fields = {
        "Type": "Application",
        "Name": TITLE,
        "Comment": _(DESCRIPTION),
        "Exec": " ".join([*prefix, _quoted(str(python)), *arguments]),
        "TryExec": python,  # hides the entry once the referee is uninstalled
        "Path": Path.home(),
        "Icon": icon,
        "Terminal": "false",
        "Categories": "Game;BoardGame;",
        "StartupWMClass": APP_ID,
    }
    lines = (f"{key}={_escaped(str(value))}\n" for key, value in fields.items())
    write_text(entry, "[Desktop Entry]\n" + "".join(lines))


def _quoted(argument: str) -> str:
    return '"{}"'.format(re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%"))


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


SYSTEM = System(_entry, _write, ".png")
