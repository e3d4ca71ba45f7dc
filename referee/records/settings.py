"""What the window remembers between runs."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from referee.assets import home
from referee.game import events
from referee.game.rules import Rules
from referee.i18n import LANGUAGES
from referee.records.plan import Plan
from referee.records.storage import (
    NewerFormatError,
    StorageError,
    check_format,
    make_folder,
    read_text,
    write_text,
)
from referee.records.values import DamagedError, from_json, to_json

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Settings:
    language: str | None = None
    """None stands for the system's."""
    sound: bool = True
    full_screen: bool = False
    camera: str | None = None
    """As for `--camera`, without any password."""
    mirrored: bool = False
    upright_cards: bool = False
    allow_rude: bool = False
    profile: str = "overhead"
    rules: Rules = field(default_factory=Rules)
    game: events.Plan = field(default_factory=events.Plan)
    names: tuple[str, ...] = ()
    """In seat order."""
    head_starts_s: Mapping[str, float] = field(default_factory=dict)
    """By name."""
    tutorial_offered: bool = False
    folder: Path | None = None
    """Where a file was last chosen."""
    practice: Plan = field(default_factory=Plan)
    practice_camera: int = 0
    """Practice faces the built-in camera, whichever one looks down on the table."""


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> tuple[Settings, StorageError | None]:
    """The stored settings, with defaults for all that is missing or damaged.

    The error, if any, says why the file must not be overwritten.
    """
    path, settings = settings_path(), Settings()
    try:
        stored = json.loads(read_text(path))
        check_format(path, stored["format"], FORMAT)
    except NewerFormatError as error:
        return settings, error
    except (StorageError, ValueError, TypeError, KeyError, RecursionError):
        return settings, None
    for name in stored.keys() & {known.name for known in fields(Settings)}:
        with suppress(DamagedError):
            value = getattr(from_json(Settings, {name: stored[name]}), name)
            settings = replace(settings, **{name: value})
    return settings if settings.language in LANGUAGES else replace(settings, language=None), None


def save_settings(settings: Settings) -> None:
    make_folder(home())
    write_text(settings_path(), json.dumps({"format": FORMAT, **to_json(settings)}, indent=2))
