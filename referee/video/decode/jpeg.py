"""One JPEG from a phone's page. It is never trusted."""

import io
from dataclasses import replace

import av
from PIL.JpegImagePlugin import JpegImageFile

from referee.errors import RefereeError
from referee.video.decode.convert import Converter
from referee.video.frame import Frame
from referee.video.limits import WORKING_SIDE_PX
from referee.video.planes import resized

SMALLEST_SIDE_PX = 64

_END = b"\xff\xd9"
_STRICT = {"err_detect": "explode", "max_pixels": str(2 * WORKING_SIDE_PX**2)}


class OversizedError(RefereeError):
    pass


def decode_jpeg(data: bytes, size: tuple[int, int], time_s: float) -> Frame:
    """At the camera's own `size`, though the picture may have been shrunk for its journey."""
    sides = (*size, *_stated_size(data))
    if max(sides) > WORKING_SIDE_PX:
        raise OversizedError(f"A picture may measure at most {WORKING_SIDE_PX} pixels.")
    if min(sides) < SMALLEST_SIDE_PX or not data.endswith(_END):
        raise _damaged()
    decoder = av.CodecContext.create("mjpeg", "r")
    decoder.options, decoder.thread_count = dict(_STRICT), 1
    try:
        (picture,) = decoder.decode(av.Packet(data))
        frame = Converter(picture, None, mirrored=False).frame(picture, time_s)
    except (av.FFmpegError, ValueError):
        raise _damaged() from None
    if frame.size == size:
        return frame
    half = size[0] // 2, size[1] // 2
    planes = zip(frame.planes, (size, half, half), strict=False)
    return replace(frame, planes=tuple(resized(plane, to) for plane, to in planes))


def _stated_size(data: bytes) -> tuple[int, int]:
    try:
        return JpegImageFile(io.BytesIO(data)).size
    except (OSError, SyntaxError, ValueError):
        raise _damaged() from None


def _damaged() -> RefereeError:
    return RefereeError("A picture is damaged, or is no JPEG.")
