"""Phrases as samples. They are made ahead on a thread, and kept in memory alone."""

import tempfile
import threading
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.errors import RefereeError
from referee.speech import engines
from referee.speech.engines import Engine, SpeechError
from referee.video.decode.sound import mono_chunks

Speech = NDArray[np.int16]

RATE = 22_050
_SIGNS = ".,:!?'’-"
_QUIET = 0.01
_MARGIN = RATE // 50
_BATCH = 8
_MOST_KEPT = 600


def plain(text: str) -> str:
    """Only letters, digits and stops, as each engine takes some other signs for commands.

    >>> plain("-v; <break/> $(x) [[slnc 900]]")
    '-v break x slnc 900'
    """
    kept = (c if c in _SIGNS or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return " ".join("".join(kept).split())


def spoken(engine: Engine, texts: Sequence[str]) -> list[Speech]:
    """Without the silence round each. Raises SpeechError."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            engine.write([plain(text) or "." for text in texts], Path(folder))
            return [_trimmed(Path(folder, f"{number}.wav")) for number in range(len(texts))]
    except OSError as error:
        raise SpeechError(str(error)) from error


def _trimmed(path: Path) -> Speech:
    try:
        samples = np.concatenate([samples for _time_s, samples in mono_chunks(path, RATE)])
    except RefereeError:
        return np.zeros(0, np.int16)  # there was nothing that it could pronounce
    loud = np.flatnonzero(np.abs(samples) > _QUIET)
    samples = samples[max(loud[0] - _MARGIN, 0) : loud[-1] + _MARGIN] if len(loud) else samples[:0]
    return np.asarray(samples.clip(-1, 1) * np.iinfo(np.int16).max, np.int16)


class Phrases:
    """Of one language. Nothing here makes its caller wait."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.has_voice = True
        """Until it turns out that there is none."""
        self._made: dict[str, Speech] = {}
        self._wanted: dict[str, None] = {}
        self._changed = threading.Condition()
        self._is_closed = False
        self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
        self._thread.start()

    def prepare(self, texts: Iterable[str], *, urgent: bool = False) -> None:
        with self._changed:
            new = dict.fromkeys(text for text in texts if text not in self._made)
            self._wanted = new | self._wanted if urgent else self._wanted | new
            self._changed.notify_all()

    def ready(self, text: str) -> Speech | None:
        return self._made.get(text)

    def wait(self) -> None:
        """Until all that was asked for is made, or can't be."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._wanted and self.has_voice))

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def _work(self) -> None:
        try:
            if engine := engines.find_engine(self.language):
                while texts := self._next():
                    self._keep(dict(zip(texts, spoken(engine, texts), strict=True)))
        except SpeechError:
            pass
        finally:
            with self._changed:
                self.has_voice = False
                self._changed.notify_all()

    def _next(self) -> list[str]:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._is_closed)
            return [] if self._is_closed else list(self._wanted)[:_BATCH]

    def _keep(self, made: dict[str, Speech]) -> None:
        with self._changed:
            self._made = dict(list((self._made | made).items())[-_MOST_KEPT:])
            self._wanted = {text: None for text in self._wanted if text not in made}
            self._changed.notify_all()
