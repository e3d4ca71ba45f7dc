"""Where shipped files and the user's stored data are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def shipped(relative: str) -> Path:
    """A file under `models/`, `calibration/` or `sample_videos/`, installed or in a checkout."""
    installed = _PACKAGE / "data"
    return (installed if installed.is_dir() else _PACKAGE.parent) / relative


def home() -> Path:
    """The folder for logs, settings and profiles. It may not exist yet."""
    override = os.environ.get("REFEREE_HOME")
    if override:
        return Path(override).expanduser()
    return platformdirs.user_data_path("dexterity-jane-referee", appauthor=False)
