"""The taught shouts on disk: their features, and never their sound."""

import base64
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from referee.assets import home
from referee.game.names import name_key, tidy_name
from referee.hearing.impression import FRAMES, SOUND_SIZE, SPEAKER_SIZE, Take, features_name
from referee.hearing.samples import Floats
from referee.hearing.voice import FEWEST_TAKES, MOST_TAKES, Voice
from referee.records.storage import (
    MEGABYTE,
    StorageError,
    cannot_write,
    check_format,
    make_folder,
    read_text,
    write_text,
)

FORMAT = 1
MOST_MB = 64
_SHAPES = {"sounds": (FRAMES, SOUND_SIZE), "spoken": (FRAMES,), "speaker": (SPEAKER_SIZE,)}
_NUMBER = "<f2"
_PATIENCE_S = 10

Stored = dict[str, dict[str, Any]]
"""Each player's entry in the file, by name."""


def voices_path() -> Path:
    return home() / "voices.json"


def load_voices() -> tuple[Voice, ...]:
    """One that was taught to another version's network is left out, to be taught again."""
    return tuple(filter(None, (_voice(*named) for named in stored_voices().items())))


def save_voice(voice: Voice) -> None:
    """In place of any that the player had."""
    takes = [{part: _packed(getattr(take, part)) for part in _SHAPES} for take in voice.takes]
    entry = {"features": features_name(), "takes": takes}
    change_stored(lambda voices: _without(voices, voice.name) | {tidy_name(voice.name): entry})


def forget_voice(name: str) -> bool:
    """Returns whether there was one."""
    if known := name_key(name) in map(name_key, stored_voices()):
        change_stored(lambda voices: _without(voices, name))
    return known


def stored_voices() -> Stored:
    path = voices_path()
    if not os.path.lexists(path):
        return {}
    text = read_text(path, MOST_MB)
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads(text)
        if stored["holds"] == "taught voices":
            check_format(path, stored["format"], FORMAT)
            for name, entry in stored["voices"].items():
                _voice(name, entry)
            return dict(stored["voices"])
    raise StorageError(
        f"{path} is damaged, and was left untouched. Move it away, and teach the shouts again."
    )


def change_stored(change: Callable[[Stored], Stored]) -> None:
    """Change the voices as they are on disk now, which another run may have added to."""
    path = voices_path()
    make_folder(path.parent)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=_PATIENCE_S):
            stored = {"holds": "taught voices", "format": FORMAT, "voices": change(stored_voices())}
            if len(text := json.dumps(stored, indent=1)) > MOST_MB * MEGABYTE:
                raise StorageError(f"{path} is full. Forget the shouts of players who have left.")
            write_text(path, text)
    except OSError as error:
        raise cannot_write(path, error) from error


def _without(voices: Stored, name: str) -> Stored:
    return {other: entry for other, entry in voices.items() if name_key(other) != name_key(name)}


def _voice(name: str, entry: dict[str, Any]) -> Voice | None:
    if entry["features"] != features_name():
        return None
    takes = tuple(
        Take(**{part: _unpacked(take[part], shape) for part, shape in _SHAPES.items()})
        for take in entry["takes"]
    )
    if not FEWEST_TAKES <= len(takes) <= MOST_TAKES or any(t.spoken.min() < 0 for t in takes):
        raise ValueError(name)
    return Voice(name, takes)


def _packed(numbers: Floats) -> str:
    return base64.b64encode(numbers.astype(_NUMBER).tobytes()).decode()


def _unpacked(text: str, shape: tuple[int, ...]) -> Floats:
    numbers = np.frombuffer(base64.b64decode(text, validate=True), _NUMBER).reshape(shape)
    if not (np.abs(numbers) <= 1).all():
        raise ValueError(text)
    return numbers.astype(np.float32)
