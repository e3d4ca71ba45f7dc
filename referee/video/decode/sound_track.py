"""A video's sound, read in step with its frames."""

import math
from pathlib import Path

from referee.video.decode.sound import mono_chunks
from referee.video.sound import SoundPiece


class SoundTrack:
    is_live = False

    def __init__(self, path: Path, rate: int) -> None:
        self._pieces = (SoundPiece(*chunk, rate) for chunk in mono_chunks(path, rate))
        self._until_s = -math.inf

    def take(self, until_s: float) -> list[SoundPiece]:
        pieces = []
        while self._until_s < until_s and (piece := next(self._pieces, None)):
            pieces.append(piece)
            self._until_s = piece.end_s
        return pieces

    def close(self) -> None:
        self._pieces.close()
