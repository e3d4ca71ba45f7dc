"""Speaking a lesson's hints."""

from referee.practice.drill import Drill
from referee.records.settings import Calling
from referee.ui.app import App
from referee.ui.practice.board import lesson_of
from referee.ui.practice.sidebar import hints_of
from referee.words import calls

_THINKING_S = 3.0
"""A pupil has this long to work a deal out, before the voice helps."""
_STEADY_S = 1.0
"""Fingers that are on their way pass through many hints."""


class SpokenHints:
    def __init__(self, app: App) -> None:
        self._app = app
        self._hint = self._said = ""
        self._since_s = 0.0
        self._is_prepared = False

    def follow(self, drill: Drill) -> None:
        speaker, call = self._app.speaker, hints_of(drill)
        is_on = self._app.settings.caller is not Calling.OFF and lesson_of(drill) is not None
        if is_on and not self._is_prepared:
            self._is_prepared = True
            speaker.prepare(calls.all_hints())
        hint = calls.hint(call, drill.round.target) if is_on and call and drill.round else ""
        if hint != self._hint:
            self._hint, self._since_s = hint, drill.now_s
        if not (hint and drill.round):
            if self._said:
                speaker.say(())
            self._said = ""
            return
        is_due = drill.now_s >= max(self._since_s + _STEADY_S, drill.round.start_s + _THINKING_S)
        if is_due and hint != self._said:
            self._said = hint
            speaker.say([hint])
