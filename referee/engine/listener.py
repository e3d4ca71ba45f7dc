"""Keeps the ear in step with the frames."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from referee.errors import RefereeError
from referee.game.names import name_key
from referee.game.rules import MOST_PLAYERS
from referee.game.shouts import Heard, Shout
from referee.hearing.ear import Ear
from referee.hearing.lesson import Lesson
from referee.hearing.samples import RATE
from referee.hearing.voice import Voice
from referee.records.voices import load_voices
from referee.video.decode.file import VideoFile
from referee.video.decode.sound import has_sound
from referee.video.decode.sound_track import SoundTrack
from referee.video.sound import Resampler, SoundPiece, SoundSource

TAKES = 3
"""That teach a shout at the table."""

_AHEAD_S = 1.5
"""A sound track is heard this far ahead of its frames, so that no lock waits for it."""
_PATIENCE_S = 1.5
"""For live sound that lags."""
_GAP_S = 0.2
_LEAD_S, _ECHO_S = 0.1, 0.35
"""Round the referee's own voice."""
_HUSHES = 32


def voices_among(voices: Sequence[Voice], names: Iterable[str]) -> tuple[Voice, ...]:
    """A family's are all kept, as they tell onlookers from players. A café's would be too many."""
    keys = set(map(name_key, names))
    if len(voices) <= MOST_PLAYERS or not keys:
        return tuple(voices)
    return tuple(voice for voice in voices if name_key(voice.name) in keys)


class Listener:
    """`catch_up` and `finish` are for the referee's thread. Any other may use the rest."""

    def __init__(self) -> None:
        self.sound: SoundSource | None = None
        self.voices: Sequence[Voice] = ()
        self.heard: Heard | None = None
        """None until there has been sound."""
        self.level = 0.0
        """The newest piece's peak, from 0 to 1."""
        self.is_hearing = False
        """Whether any sound has come of late."""
        self.lesson: Lesson | None = None
        """Set it to learn a shout. After its last take it is None, and `learned` has the voice."""
        self.learned: Voice | None = None
        self.faults: list[RefereeError] = []
        self._ear: Ear | None = None
        self._resample = Resampler(RATE)
        self._hushed: deque[tuple[float, float]] = deque(maxlen=_HUSHES)
        self._sound_s = -math.inf

    @classmethod
    def to(cls, video: VideoFile, names: Iterable[str] = ()) -> "Listener":
        """With the taught voices, if the video has sound."""
        listener = cls()
        if has_sound(video):
            listener.sound = SoundTrack(video.path, RATE)
            listener.voices = voices_among(listener.stored_voices(), names)
        return listener

    def stored_voices(self) -> tuple[Voice, ...]:
        """A file that can't be read stops no game: the fault goes into `faults`."""
        try:
            return load_voices()
        except RefereeError as error:
            self.faults.append(error)
            return ()

    def hush(self, time_s: float) -> None:
        """The referee itself is speaking, so what is heard now is nobody's shout."""
        if self._hushed and self._hushed[-1][1] >= time_s:
            self._hushed[-1] = self._hushed[-1][0], time_s + _ECHO_S
        else:
            self._hushed.append((time_s - _LEAD_S, time_s + _ECHO_S))

    def catch_up(self, time_s: float) -> list[SoundPiece]:
        """With a frame of this time. Returns the sound that has come since the last."""
        sound = self.sound
        pieces = sound.take(time_s + _AHEAD_S) if sound else []
        is_live = sound is not None and sound.is_live
        for piece in map(self._resample, pieces):
            self.level = float(np.abs(piece.samples).max(initial=0))
            if self.level or not is_live:  # a microphone that is muted or forbidden gives zeros
                self._hear(piece)
        self.is_hearing = sound is not None and time_s - self._sound_s < _PATIENCE_S
        if self._ear and self.heard:
            if not self.is_hearing:
                self._add(self._ear.finish())
            pending_s = max(self._ear.until_s, time_s - _PATIENCE_S)
            self.heard = replace(
                self.heard, pending_s=pending_s if is_live and self.is_hearing else None
            )
        return pieces

    def finish(self) -> None:
        if self._ear and self.heard:
            self._add(self._ear.finish())
            self.heard = replace(self.heard, pending_s=None)

    def close(self) -> None:
        sound, self.sound = self.sound, None
        if sound:
            sound.close()

    def _hear(self, piece: SoundPiece) -> None:
        ear = self._ear = self._ear or Ear()
        ear.voices, heard = self.voices, self.heard or Heard()
        spans, start_s = heard.listened, piece.time_s
        if spans and start_s - spans[-1][1] < _GAP_S:
            spans, start_s = spans[:-1], spans[-1][0]
        taught = tuple(voice.name for voice in ear.voices)
        self.heard = replace(heard, listened=(*spans, (start_s, piece.end_s)), taught=taught)
        self._sound_s = piece.end_s
        self._add(ear.feed(piece.samples, piece.time_s))
        if lesson := self.lesson:
            lesson.feed(piece.samples, piece.time_s)
            if lesson.takes >= TAKES:
                with suppress(RefereeError):
                    self.learned, self.lesson = lesson.voice(""), None

    def _add(self, shouts: Iterable[Shout]) -> None:
        hushed = self._hushed.copy()
        new = tuple(
            shout.rounded()
            for shout in shouts
            if not any(start_s <= shout.time_s <= end_s for start_s, end_s in hushed)
        )
        if new and self.heard:
            self.heard = replace(self.heard, shouts=self.heard.shouts + new)
