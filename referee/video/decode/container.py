"""Opening a local video file with FFmpeg, and nothing but that."""

import contextlib
import os
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition

from referee.errors import RefereeError
from referee.video.decode.photo import is_photo
from referee.video.limits import (
    MAX_VIDEO_PIXELS,
    MAX_VIDEO_S,
    WORKING_SIDE_PX,
    check_readable,
    check_video_size,
)

# Playlists are left out, because they name other files and hosts. So are the readers that
# would take a text file for a video. Sound formats are in, to be refused by name.
_FORMATS = (
    "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,gif,mxf,dv,nut,ivf,yuv4mpegpipe,"
    "h264,hevc,m4v,mpegvideo,mpjpeg,mp3,wav,flac,aac,aiff,caf,amr"
)
_MAX_THREADS = 4

DECODER_OPTIONS = {"max_pixels": str(MAX_VIDEO_PIXELS)}
"""Keeps a decoder from allocating a picture that is past the limit."""
ANY_METADATA: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.partition(".")[0]) < 19 else {}
)
"""Lets `av.open` take tags that are not UTF-8. From PyAV 19 it always does, and has no option."""


def open_container(path: Path) -> InputContainer:
    check_readable(path)
    if is_photo(path):
        raise RefereeError(f"{path} is a photo, not a video. `referee read` reads photos.")
    try:
        return _open(path, DECODER_OPTIONS)
    except av.FFmpegError:
        raise unreadable(path) from None


def _open(path: Path, decoder_options: dict[str, str]) -> InputContainer:
    container: InputContainer = av.open(
        f"file:{path.absolute()}",
        options=decoder_options,
        container_options={"protocol_whitelist": "file", "format_whitelist": _FORMATS},
        **ANY_METADATA,
    )
    return container


def _stated_size(path: Path) -> tuple[int, int]:
    """A decoder that refuses a picture as too large forgets its size. This one decodes none."""
    with contextlib.suppress(av.FFmpegError), _open(path, {"skip_frame": "all"}) as container:
        decoders = filter(None, (stream.codec_context for stream in container.streams.video))
        return max(((decoder.width, decoder.height) for decoder in decoders), default=(0, 0))
    return 0, 0


def video_stream(container: InputContainer, path: Path) -> av.VideoStream:
    """The main picture track, ready to decode. Cover art does not count."""
    streams = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
    if not streams:
        if container.streams.audio:
            raise RefereeError(f"{path} has sound but no picture. Choose the video of the game.")
        raise unreadable(path)
    stream = max(streams, key=lambda s: bool(s.disposition & Disposition.default))
    decoder = stream.codec_context
    if decoder is None:
        raise RefereeError(f"{path} is in an unknown video format. Export it as H.264 MP4.")
    size = decoder.width, decoder.height
    check_video_size(path, *(size if all(size) else _stated_size(path)))
    decoder.options = dict(DECODER_OPTIONS)
    decoder.thread_type = "AUTO"
    # Threads add a fifth to the work, so a core is left to the referee unless the picture is huge.
    spare = max(size) <= WORKING_SIDE_PX
    decoder.thread_count = min(max((os.cpu_count() or 1) - spare, 1), _MAX_THREADS)
    return stream


def packet_end_s(packet: "av.Packet[Any]") -> float:
    """When a packet stops being shown, on the file's own clock; 0 if it does not say."""
    if packet.pts is None:
        return 0.0
    return float((packet.pts + (packet.duration or 0)) * packet.time_base)


def measure_end_s(container: InputContainer, start_s: float) -> float:
    """Find the end of the last track by its packets. Gives up just past the limit on length."""
    end_s, limit_s = 0.0, start_s + MAX_VIDEO_S
    with contextlib.suppress(av.FFmpegError):
        container.seek(round(limit_s * av.time_base))
    with contextlib.suppress(av.FFmpegError, IndexError):
        for packet in container.demux():
            end_s = max(end_s, packet_end_s(packet))
            if end_s > limit_s:
                break
    return end_s


def unreadable(path: Path) -> RefereeError:
    with path.open("rb") as file:
        starts_as_mp4 = file.read(8).endswith(b"ftyp")
    if starts_as_mp4:
        return RefereeError(
            f"{path} is damaged or was cut off, and no picture can be read from it. "
            "Copy it again from the phone or camera."
        )
    return RefereeError(
        f"{path} is not a video, or it is damaged. Choose a recording such as an MP4, MOV or WebM."
    )
