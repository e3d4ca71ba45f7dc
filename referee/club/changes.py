"""Renaming, merging and forgetting players."""

from pathlib import Path

from referee.club.club import Club
from referee.errors import RefereeError
from referee.game.names import LONGEST_NAME, is_named, name_key, tidy_name
from referee.i18n import _
from referee.records.forgetting import forget_in_log, former_names, is_in_log
from referee.records.mentions import change_mentions, erase_mentions, has_voice, settings_with
from referee.records.renames import add_rename
from referee.records.settings import load_settings


def checked_name(typed: str) -> str:
    """Tidied, if a player may have it."""
    name = tidy_name(typed)
    if not (name and is_named(name) and name.isprintable() and len(name) <= LONGEST_NAME):
        text = _("That can’t be a player’s name. Type one of up to {count} letters.")
        raise RefereeError(text.format(count=LONGEST_NAME))
    return name


def rename(club: Club, name: str, to: str) -> None:
    """If another player has the new name, the two become one."""
    to = checked_name(to)
    if fault := add_rename(club.log, name, to):
        raise fault
    change_mentions([name], to)


def is_mentioned(club: Club, name: str) -> bool:
    settings = load_settings()[0]
    in_settings = settings_with(settings, [name], "") != settings
    return bool(tidy_name(name)) and (in_settings or has_voice([name]) or is_in_log(club.log, name))


def forget(club: Club, name: str) -> list[Path]:
    """Returns any damaged files that may still hold the name.

    The log comes last, so that the player is still there to be tried again after a failure.
    """
    former = (old for old in former_names(club.log, name) if club.regular(old) is None)
    names = {name_key(each): each for each in (*former, name) if each and is_named(each)}
    kept = erase_mentions(list(names.values()))
    forget_in_log(club.log, name)
    return kept
