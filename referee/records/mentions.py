"""A player's name in the data folder's files other than the log."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from html import unescape
from pathlib import Path
from typing import TypeVar

from referee.assets import home
from referee.game.names import name_key
from referee.observe.profile import Profile
from referee.records.plan import PracticePlan
from referee.records.profiles import parse_profile, profile_text
from referee.records.settings import Settings, load_settings, save_settings, settings_path
from referee.records.sidecar import read_sidecar, write_sidecar
from referee.records.storage import StorageError, read_text, remove_file, write_text
from referee.records.voices import change_stored, stored_voices, voices_path

T = TypeVar("T")

_SIDECAR = ".referee.json"
_LARGEST_MB = 200
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")


def settings_with(settings: Settings, names: Collection[str], to: str) -> Settings:
    """With `to` in place of these names or, if it is empty, without them."""
    plan = settings.practice
    player = _swapped(plan.player, names, to) or PracticePlan().player
    ghost = plan.ghost and _swapped(plan.ghost, names, to)
    return replace(
        settings,
        names=tuple(_swapped(name, names, to) for name in settings.names),
        head_starts_s=_rekeyed(settings.head_starts_s, names, to),
        practice=replace(plan, player=player, ghost=ghost),
    )


def profile_with(profile: Profile, names: Collection[str], to: str) -> Profile:
    return replace(profile, players=_rekeyed(profile.players, names, to))


def change_mentions(names: Collection[str], to: str) -> None:
    """In the settings, table profiles and voices. A file that can't be read is left as it is."""
    settings, fault = load_settings()
    if not fault and (changed := settings_with(settings, names, to)) != settings:
        save_settings(changed)
    for path in sorted(home().glob("profiles/*.toml")):
        try:
            profile = parse_profile(read_text(path), path.stem, path)
        except StorageError:
            continue
        if (changed_profile := profile_with(profile, names, to)) != profile:
            write_text(path, profile_text(changed_profile))
    if has_voice(names):
        change_stored(lambda voices: _rekeyed(voices, names, to))


def has_voice(names: Collection[str]) -> bool:
    return any(not _swapped(name, names, "") for name in _voice_names() or ())


def erase_mentions(names: Collection[str]) -> list[Path]:
    """Returns the files that may still hold a name, as they are damaged and are people's own."""
    change_mentions(names, "")
    kept = [path for path in home().glob("profiles/*.toml") if _is_damaged(path)]
    kept += [settings_path()] if load_settings()[1] else []
    kept += [voices_path()] if _voice_names() is None else []
    for path in sorted(home().glob(f"replays/*/*{_SIDECAR}")):
        try:
            _erase_in_replay(path, names)
        except StorageError:
            kept.append(path)
    for path in _leftovers():
        if _mentions(path, names):
            remove_file(path)
    for path in list(home().rglob(".*.part*")):  # drafts that a crash left
        remove_file(path)
    return [path for path in kept if _mentions(path, names)]


def _erase_in_replay(path: Path, names: Collection[str]) -> None:
    video = path.with_name(f"{path.name.removesuffix(_SIDECAR)}.mp4")
    sidecar = read_sidecar(video)
    kept = (_swapped(n, names, f"Player {seat}") for seat, n in enumerate(sidecar.names, 1))
    changed = replace(sidecar, names=tuple(kept))
    if heard := sidecar.heard:
        seats = dict(zip(map(name_key, sidecar.names), changed.names, strict=True))

        def renamed(name: str) -> str:
            return _swapped(name, names, seats.get(name_key(name), ""))

        shouts = (replace(s, player=renamed(s.player or "") or None) for s in heard.shouts)
        taught = tuple(filter(None, map(renamed, heard.taught)))
        changed = replace(changed, heard=replace(heard, shouts=tuple(shouts), taught=taught))
    if sidecar.profile_toml:
        profile = parse_profile(sidecar.profile_toml, sidecar.profile, path)
        for name, now in zip(sidecar.names, changed.names, strict=True):
            profile = profile_with(profile, [name], now) if name != now else profile
        changed = replace(changed, profile_toml=profile_text(profile_with(profile, names, "")))
    if changed.names != sidecar.names or _mentions(path, names):
        for clip in path.parent.glob("*.round*.mp4"):  # the name is in their pictures
            remove_file(clip)
        write_sidecar(video, changed)


def _voice_names() -> list[str] | None:
    """None if their file is damaged."""
    with suppress(StorageError):
        return list(stored_voices())
    return None


def _leftovers() -> Iterator[Path]:
    for pattern in ("settings.damaged*.json", "fault.txt", "replays/*/*.html"):
        yield from sorted(home().glob(pattern))


def _is_damaged(path: Path) -> bool:
    with suppress(StorageError):
        parse_profile(read_text(path), path.stem, path)
        return False
    return True


def _mentions(path: Path, names: Collection[str]) -> bool:
    try:
        text = re.sub(r"base64,[\w+/=]*", "", unescape(read_text(path, _LARGEST_MB)))
    except StorageError:
        return True
    text = name_key(_ESCAPE.sub(_unescaped, text))
    return any(re.search(rf"(?<!\w){re.escape(name_key(name))}(?!\w)", text) for name in names)


def _unescaped(match: re.Match[str]) -> str:
    return bytes.fromhex(match[0].replace("\\u", "")).decode("utf-16-be", errors="replace")


def _swapped(name: str, names: Collection[str], to: str) -> str:
    return to if name_key(name) in map(name_key, names) else name


def _rekeyed(by_name: Mapping[str, T], names: Collection[str], to: str) -> dict[str, T]:
    """Where both have a value, that of `to` stays."""
    kept = {name: value for name, value in by_name.items() if _swapped(name, names, "")}
    moved = [value for name, value in by_name.items() if name not in kept]
    is_free = to and name_key(to) not in map(name_key, kept)
    return kept | ({to: moved[0]} if moved and is_free else {})
