"""The shouts of those at the table: the ones that were stored, and the ones taught tonight."""

from collections.abc import Sequence
from dataclasses import replace

from referee.engine.listener import Listener, voices_among
from referee.engine.night.view import SeatView
from referee.errors import RefereeError
from referee.game.names import is_named, name_key
from referee.hearing.lesson import Lesson
from referee.hearing.voice import Voice
from referee.records.voices import forget_voice, save_voice


class TableVoices:
    """A new one follows its seat, whatever name that gets, and is stored once the game begins."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._stored: tuple[Voice, ...] | None = None
        self._taught: dict[int, Voice] = {}  # by a seat's key
        self._pupil: int | None = None
        self._call: object = None

    def teach(self, seat: SeatView | None) -> None:
        """None ends the lesson."""
        self._pupil, self._listener.learned = seat.key if seat else None, None
        self._listener.lesson = Lesson() if seat else None

    def forget(self, seat: SeatView) -> None:
        self._taught.pop(seat.key, None)
        try:
            forget_voice(seat.player.name)
        except RefereeError as error:
            self._listener.faults.append(error)
        self._stored = None

    def update(self, seats: Sequence[SeatView], call: object, *, is_playing: bool) -> None:
        """With another `call`, the seats have been found anew, under other keys."""
        if call is not self._call:
            self._call, self._taught = call, {}
            self.teach(None)
        listener = self._listener
        if self._pupil is not None and listener.learned:
            self._taught[self._pupil] = listener.learned
            self.teach(None)
        names = {seat.key: seat.player.name for seat in seats}
        new = {k: replace(v, name=names[k]) for k, v in self._taught.items() if k in names}
        for key, voice in new.items() if is_playing else ():
            if is_named(voice.name):
                self._keep(key, voice)
        if self._stored is None:
            self._stored = listener.stored_voices()
        replaced = {name_key(voice.name) for voice in new.values()}
        old = [voice for voice in self._stored if name_key(voice.name) not in replaced]
        listener.voices = voices_among([*new.values(), *old], [*names.values(), ""])

    def marked(self, seat: SeatView) -> SeatView:
        lesson, known = self._listener.lesson, (voice.name for voice in self._listener.voices)
        takes = lesson.takes if lesson and seat.key == self._pupil else None
        return replace(
            seat, has_voice=name_key(seat.player.name) in map(name_key, known), takes=takes
        )

    def _keep(self, key: int, voice: Voice) -> None:
        """One that can't be stored still counts tonight."""
        del self._taught[key]
        others = (v for v in self._stored or () if name_key(v.name) != name_key(voice.name))
        self._stored = (*others, voice)
        try:
            save_voice(voice)
        except RefereeError as error:
            self._listener.faults.append(error)
