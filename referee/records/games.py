"""Table games in the log."""

import typing
import uuid
from contextlib import suppress

from referee.game.events import Began, Dealt, Event, Game
from referee.records.log import Log
from referee.records.storage import StorageError
from referee.records.values import DamagedError, from_json, to_json

_PREFIX = "game."
_KINDS = {_PREFIX + kind.__name__.lower(): kind for kind in (Began, *typing.get_args(Event))}


class GameLog:
    """Keeps the log up with one game."""

    def __init__(self, log: Log, key: str | None = None, stored: int = 0) -> None:
        """`key` and `stored` name a game that is in the log, and count its entries."""
        self._log, self._stored = log, stored
        self._key = key or uuid.uuid4().hex[:12]

    def store(self, game: Game) -> StorageError | None:
        """Append what is new. A failure is returned, and made good by a later call if possible."""
        fault = None
        for event in (game.began, *game.events)[self._stored :]:
            kind = _PREFIX + type(event).__name__.lower()
            fault = self._log.append({"kind": kind, "game": self._key, **to_json(event)})
            self._stored += 1
        return fault


def past_games(log: Log | None = None) -> list[Game]:
    """The games in which cards were dealt, the one played last at the end."""
    return list(_games(log or Log()).values())


def unfinished_game(log: Log) -> tuple[Game, GameLog] | None:
    """The game that was played last, if it can be resumed."""
    for key, game in list(_games(log).items())[-1:]:
        if game.players and not game.finished:
            return game, GameLog(log, key, 1 + len(game.events))
    return None


def _games(log: Log) -> dict[str, Game]:
    beginnings: dict[str, Began] = {}
    events: dict[str, list[Event]] = {}
    for entry in log.read(_PREFIX):
        key = str(entry.get("game"))
        with suppress(KeyError, DamagedError):
            event = from_json(_KINDS[entry["kind"]], entry)
            if isinstance(event, Began):
                beginnings[key] = event
            elif key in beginnings:
                events[key] = events.pop(key, [])
                events[key].append(event)
    return {
        key: Game(beginnings[key], tuple(happened))
        for key, happened in events.items()
        if any(isinstance(event, Dealt) for event in happened)
    }
