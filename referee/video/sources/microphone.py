"""The computer's microphone, through PortAudio."""

import importlib
import sys
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.errors import RefereeError
from referee.i18n import _
from referee.video.sound import ClockOffset, SoundPiece

_PIECE_S = 0.05
_KEPT, _TIMED = 200, 60  # pieces
_STALLED_S = 1.0


def _portaudio() -> Any:
    try:
        return importlib.import_module("sounddevice")
    except Exception as error:  # it starts PortAudio as it loads, which can fail in many ways
        remedy = _("Install the package libportaudio2.")
        if sys.platform != "linux":
            remedy = _("Install the referee again.")
        cause = _("The microphone needs PortAudio, which is missing or won’t start.")
        raise RefereeError(f"{cause} {remedy}") from error


def find_microphone() -> tuple[str, int]:
    """The name and rate of the system's choice. It is not opened."""
    portaudio = _portaudio()
    try:
        device = portaudio.query_devices(kind="input")
    except (portaudio.PortAudioError, ValueError) as error:
        text = _("No microphone was found. Plug one in, or choose one in the system’s settings.")
        raise RefereeError(text) from error
    return str(device["name"]), round(device["default_samplerate"])


class Microphone:
    """It listens from its making until `close`. `frames` is the offset of the frames' clock."""

    is_live = True

    def __init__(self, frames: ClockOffset) -> None:
        self._frames, self._own = frames, ClockOffset(_TIMED)
        self._pieces: deque[SoundPiece] = deque(maxlen=_KEPT)
        self._count, self._arrived_s = 0, time.perf_counter()
        portaudio, self._rate = _portaudio(), find_microphone()[1]
        self._fault = portaudio.PortAudioError
        try:
            self._stream = portaudio.InputStream(
                self._rate,
                round(self._rate * _PIECE_S),
                channels=1,
                dtype="float32",
                callback=self._hear,
            )
            self._stream.start()
        except self._fault as error:
            text = _(
                "The microphone won’t open. Close other programs that use it, and allow it in the "
                "system’s privacy settings."
            )
            raise RefereeError(text) from error

    def take(self, until_s: float) -> list[SoundPiece]:
        pieces = [self._pieces.popleft() for _piece in range(len(self._pieces))]
        zero_s = self._frames.seconds
        return [] if zero_s is None else [replace(p, time_s=p.time_s - zero_s) for p in pieces]

    def close(self) -> None:
        with suppress(self._fault):
            self._stream.close()

    def _hear(self, block: NDArray[np.float32], count: int, _times: object, status: Any) -> None:
        """Samples are timed by their count, as this call may come late."""
        now_s = time.perf_counter()
        if status.input_overflow or now_s - self._arrived_s > _STALLED_S:
            self._own.forget()
        start_s, self._arrived_s = self._count / self._rate, now_s
        self._count += count
        self._own.note(self._count / self._rate, now_s)
        start_s += self._own.seconds or 0.0
        self._pieces.append(SoundPiece(start_s, block[:, 0].copy(), self._rate))
