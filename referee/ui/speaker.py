"""The caller's voice: phrases, one after another."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from referee.i18n import language
from referee.speech import phrases
from referee.speech.phrases import Phrases
from referee.ui import sound
from referee.ui.sound import Sounds

_BREATH = np.zeros(phrases.RATE // 8, np.int16)
_STRETCH = sound.RATE // phrases.RATE


class Speaker:
    """With no voice or no sound, it does nothing. Call `update` in every frame."""

    def __init__(self, sounds: Sounds) -> None:
        self._sounds = sounds
        self._phrases: Phrases | None = None
        self._waiting: deque[str] = deque()

    @property
    def is_speaking(self) -> bool:
        return self._sounds.is_speaking

    @property
    def is_done(self) -> bool:
        return not (self._waiting or self.is_speaking)

    def prepare(self, texts: Iterable[str], *, urgent: bool = False) -> None:
        if self._phrases and self._phrases.language != language():
            self.close()
        if self._sounds.available and not self._sounds.muted:
            self._phrases = self._phrases or Phrases(language())
            self._phrases.prepare(texts, urgent=urgent)

    def say(self, texts: Sequence[str]) -> None:
        """In place of all that is being said."""
        self._sounds.speak(None)
        self._waiting = deque(texts)
        if texts:
            self.prepare(texts, urgent=True)

    def update(self) -> None:
        if self.is_done:
            return
        if self._sounds.muted or not (self._phrases and self._phrases.has_voice):
            self.say(())
        elif self._waiting and not self.is_speaking:
            speech = self._phrases.ready(self._waiting[0])
            if speech is not None:
                self._waiting.popleft()
                self._sounds.speak(_stretched(np.concatenate([speech, _BREATH])))

    def close(self) -> None:
        self.say(())
        if self._phrases:
            self._phrases.close()
        self._phrases = None


def _stretched(speech: phrases.Speech) -> phrases.Speech:
    """To the mixer's rate."""
    places = np.arange(len(speech) * _STRETCH) / _STRETCH
    return np.interp(places, np.arange(len(speech)), speech).astype(np.int16)
