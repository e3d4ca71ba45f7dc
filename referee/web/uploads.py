"""What the camera page sends: four bytes of length, a list in JSON, and then the pieces."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
import numpy as np

from referee.errors import RefereeError
from referee.video.decode.jpeg import OversizedError, decode_jpeg
from referee.video.sound import SoundPiece
from referee.video.sources.phone import PhonePicture
from referee.web import limits

_LENGTH_BYTES = 4
_Time = Annotated[float, msgspec.Meta(ge=0, le=1e10)]
_Count = Annotated[int, msgspec.Meta(ge=1)]


class _Picture(msgspec.Struct):
    time_s: _Time
    length: _Count
    size: tuple[_Count, _Count]
    angle: Literal[0, 90, 180, 270] = 0


class _Sound(msgspec.Struct):
    """Mono, of 16 bits, with the low byte first."""

    time_s: _Time
    length: Annotated[int, msgspec.Meta(ge=2, le=96_000, multiple_of=2)]
    rate: Annotated[int, msgspec.Meta(ge=8000, le=192_000)]


class Manifest(msgspec.Struct):
    sent_s: _Time
    pictures: tuple[_Picture, ...] = ()
    sounds: tuple[_Sound, ...] = ()
    is_battery_low: bool = False


@dataclass(frozen=True, slots=True)
class Upload:
    """It raises RefereeError for what is damaged, and OversizedError for what is too large."""

    manifest: Manifest
    pieces: bytes

    @classmethod
    def parse(cls, body: bytes) -> "Upload":
        end = _LENGTH_BYTES + int.from_bytes(body[:_LENGTH_BYTES], "big")
        try:
            manifest = msgspec.json.decode(body[_LENGTH_BYTES:end], type=Manifest)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise RefereeError("This is no upload of the camera page.") from None
        pictures, sounds = manifest.pictures, manifest.sounds
        if max(len(pictures), len(sounds)) > limits.PIECES_PER_UPLOAD:
            raise OversizedError(f"An upload holds at most {limits.PIECES_PER_UPLOAD} pictures.")
        if any(picture.length > limits.PICTURE_BYTES for picture in pictures):
            raise OversizedError(f"A picture may weigh at most {limits.PICTURE_BYTES} bytes.")
        if end + sum(p.length for p in pictures) + sum(s.length for s in sounds) != len(body):
            raise RefereeError("The upload is not as long as it says.")
        return cls(manifest, body[end:])

    def decode(self) -> tuple[list[PhonePicture], list[SoundPiece]]:
        pictures, sounds, start = [], [], 0
        for picture in self.manifest.pictures:
            data, start = self.pieces[start : start + picture.length], start + picture.length
            frame = decode_jpeg(data, picture.size, picture.time_s)
            pictures.append(PhonePicture(frame, picture.angle))
        for sound in self.manifest.sounds:
            data, start = self.pieces[start : start + sound.length], start + sound.length
            samples = np.frombuffer(data, "<i2").astype(np.float32) / np.float32(2**15)
            sounds.append(SoundPiece(sound.time_s, samples, sound.rate))
        return pictures, sounds
