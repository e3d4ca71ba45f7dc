"""An app in the user's Applications folder.

It is an AppleScript applet, which macOS can compile by itself. The camera's permission goes to the
program that a bundle starts, and a shell script is not one: it would be asked of `sh`.
"""

import contextlib
import plistlib
import shlex
import shutil
import subprocess
import uuid
from collections.abc import Sequence
from pathlib import Path

from referee.errors import RefereeError
from referee.i18n import _
from referee.ui.badge import APP_ID, TITLE
from referee.ui.launcher.system import System

_IDENTIFIER = f"local.{APP_ID}"
_FACTS = Path("Contents", "Info.plist")


def check_is_ours(app: Path) -> None:
    with contextlib.suppress(OSError, ValueError):
        if plistlib.loads((app / _FACTS).read_bytes()).get("CFBundleIdentifier") == _IDENTIFIER:
            return
    raise RefereeError(f"{app} is another app, and was left as it is. Rename it, and try again.")


def _entry() -> Path:
    return Path.home() / "Applications" / f"{TITLE}.app"


def _write(entry: Path, python: Path, arguments: Sequence[str], icon: Path) -> None:
    if entry.exists():
        check_is_ours(entry)
    draft = entry.with_name(f".{uuid.uuid4().hex[:12]}.app")
    try:
        _run("/usr/bin/osacompile", "-o", draft, "-e", _script([str(python), *arguments]))
        _describe(draft)
        shutil.copyfile(icon, draft / "Contents" / "Resources" / "applet.icns")
        # The changes broke its signature, and macOS remembers the permission by that.
        _run("/usr/bin/codesign", "--force", "--sign", "-", draft)
        if entry.exists():
            shutil.rmtree(entry)
        draft.rename(entry)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _script(command: Sequence[str]) -> str:
    """An app is told no language. The referee shows its own errors, the applet only its absence."""
    line = (
        "cd; LANGUAGE=$(defaults read -g AppleLocale 2>/dev/null) "
        f"{shlex.join(command)} || test $? -lt 126"
    )
    return 'do shell script "{}"'.format(line.replace("\\", "\\\\").replace('"', '\\"'))


def _describe(app: Path) -> None:
    facts = plistlib.loads((app / _FACTS).read_bytes())
    facts.pop("CFBundleIconName", None)  # it would win over the icon's file
    facts |= {
        "CFBundleIdentifier": _IDENTIFIER,
        "CFBundleName": TITLE,
        "CFBundleIconFile": "applet",
        "LSUIElement": True,  # the referee's window has a place in the Dock of its own
        "NSCameraUsageDescription": _("The referee watches the players’ hands with the camera."),
        "NSMicrophoneUsageDescription": _("The referee can listen for the players’ shouts."),
        "NSLocalNetworkUsageDescription": _("The referee can use a phone as its camera."),
    }
    (app / _FACTS).write_bytes(plistlib.dumps(facts))


def _run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise RefereeError(
            f"Can't make the app, as {command[0]} failed: {done.stderr.strip()}. "
            "Start the referee from a terminal instead."
        )


SYSTEM = System(_entry, _write, ".icns")
