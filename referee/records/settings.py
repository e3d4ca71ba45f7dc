"""What the window remembers between runs."""

import enum
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from referee.assets import home
from referee.game import events
from referee.game.rules import Rules
from referee.i18n import LANGUAGES, N_, _
from referee.records.plan import PracticePlan
from referee.records.storage import (
    NewerFormatError,
    StorageError,
    check_format,
    claim,
    make_folder,
    numbered_names,
    read_bytes,
    read_text,
    write_bytes,
    write_text,
)
from referee.records.values import DamagedError, from_json, to_json

FORMAT = 1

_ALL_DAMAGED = N_(
    "{path} is damaged, so all settings have their defaults. Choose them again, or mend the file."
)
_SOME_DAMAGED = N_(
    "{path} is damaged, so these settings have their defaults: {names}. "
    "Choose them again, or mend the file."
)


class Calling(enum.StrEnum):
    """How much the caller says."""

    FULL = "full"
    BRIEF = "brief"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Settings:
    language: str | None = None
    """None stands for the system's."""
    sound: bool = True
    caller: Calling = Calling.FULL
    microphone: bool = False
    """Whether people have said that the referee may listen."""
    full_screen: bool = False
    display: int = 1
    motion: bool = True
    """Whether verdicts are staged, and things move."""
    staff_code: str = ""
    """For a kiosk."""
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
    practice: PracticePlan = field(default_factory=PracticePlan)
    practice_camera: int = 0
    """Practice faces the built-in camera, whichever one looks down on the table."""
    practice_address: str | None = None
    """A stream or `phone`, if one was chosen for practice in its place."""


class DamagedSettingsError(StorageError):
    """All or some settings took their defaults. The message is English, as the terminal is."""

    def __init__(self, path: Path, names: Sequence[str] = ()) -> None:
        self._text = _SOME_DAMAGED if names else _ALL_DAMAGED
        self._fields = {"path": path, "names": ", ".join(names)}
        super().__init__(self._text.format(**self._fields))

    @property
    def translated(self) -> str:
        return _(self._text).format(**self._fields)


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> tuple[Settings, StorageError | None]:
    """The stored settings, with defaults for all that is missing or damaged, and any fault.

    After any other fault than damage, the file must not be overwritten.
    """
    path, settings = settings_path(), Settings()
    if not os.path.lexists(path):
        return settings, None
    try:
        text = read_text(path)
    except StorageError as error:
        return settings, error
    try:
        stored = json.loads(text)
        check_format(path, stored["format"], FORMAT)
    except NewerFormatError as error:
        return settings, error
    except (StorageError, ValueError, TypeError, KeyError, RecursionError):
        return settings, DamagedSettingsError(path)
    damaged = []
    for name in stored.keys() & {known.name for known in fields(Settings)}:
        try:
            value = getattr(from_json(Settings, {name: stored[name]}), name)
            settings = replace(settings, **{name: value})
        except DamagedError:
            damaged.append(name)
    if settings.language not in (None, *LANGUAGES):
        settings = replace(settings, language=None)
        damaged.append("language")
    return settings, DamagedSettingsError(path, sorted(damaged)) if damaged else None


def save_settings(settings: Settings) -> None:
    """A damaged file is first copied to `settings.damaged.json`."""
    path = settings_path()
    make_folder(home())
    if isinstance(load_settings()[1], DamagedSettingsError):
        copies = numbered_names(path.with_suffix(".damaged.json"))
        write_bytes(next(filter(claim, copies)), read_bytes(path))
    write_text(path, json.dumps({"format": FORMAT, **to_json(settings)}, indent=2))
