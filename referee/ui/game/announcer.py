"""Hands a game's calls to the speaker, and has them made ahead."""

from referee.engine.night.caller import Caller
from referee.engine.night.view import NightView
from referee.i18n import language
from referee.records.settings import Calling
from referee.ui.app import App
from referee.words.calls import all_calls

_STEALS = 2


class Announcer:
    """For one game."""

    def __init__(self, app: App, *, asks: bool = True) -> None:
        self._app, self._caller = app, Caller(asks=asks)
        self._prepared: object = None

    def follow(self, view: NightView, *, is_held: bool) -> None:
        settings, result = self._app.settings, view.result
        worth = max(view.round.number, view.round.worth)
        most_points = max(result.scores.values(), default=0) + worth + _STEALS
        needs = [player.name for player in result.players], most_points, language(), settings.sound
        if settings.caller is not Calling.OFF and needs != self._prepared:
            self._prepared = needs
            self._app.speaker.prepare(all_calls(result.players, most_points))
        if (phrases := self._caller.follow(view, settings.caller, is_held=is_held)) is not None:
            self._app.speaker.say(phrases)
