"""Opening a local video file with FFmpeg, and nothing but that."""

from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from referee.errors import RefereeError
from referee.video.limits import check_readable
from referee.video.photo import is_photo

# Playlists are left out, because they name other files and hosts. So are the readers that
# would take a text file for a video. Sound formats are in, to be refused by name.
_FORMATS = (
    "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,gif,mxf,dv,nut,ivf,yuv4mpegpipe,"
    "h264,hevc,m4v,mpegvideo,mjpeg,mpjpeg,mp3,wav,flac,aac"
)
_MP4_START = b"ftyp"


def open_container(path: Path) -> InputContainer:
    check_readable(path)
    if is_photo(path):
        raise RefereeError(f"{path} is a photo, not a video. `referee read` reads photos.")
    try:
        return av.open(
            f"file:{path.absolute()}",
            container_options={"protocol_whitelist": "file", "format_whitelist": _FORMATS},
            metadata_errors="replace",
        )
    except av.FFmpegError:
        raise unreadable(path) from None


def video_stream(container: InputContainer, path: Path) -> av.VideoStream:
    """The main picture track, ready to decode. Cover art does not count."""
    streams = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
    if not streams:
        if container.streams.audio:
            raise RefereeError(f"{path} has sound but no picture. Choose the video of the game.")
        raise unreadable(path)
    best = container.streams.best("video")
    stream = next((s for s in streams if s is best), streams[0])
    if stream.codec_context is None:
        raise RefereeError(f"{path} is in an unknown video format. Export it as H.264 MP4.")
    stream.thread_type = "AUTO"
    return stream


def unreadable(path: Path) -> RefereeError:
    with path.open("rb") as file:
        started_as_mp4 = _MP4_START in file.read(8)
    if started_as_mp4:
        return RefereeError(
            f"{path} is damaged or was cut off, and no picture can be read from it. "
            "Copy it again from the phone or camera."
        )
    return RefereeError(
        f"{path} is not a video, or it is damaged. Choose a recording such as an MP4, MOV or WebM."
    )
