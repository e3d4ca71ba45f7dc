"""A phone or network camera, over MJPEG or RTSP."""

import contextlib
import itertools
import re
import warnings
from collections.abc import Generator
from urllib.parse import quote

import av
from av.container import InputContainer

from referee.errors import RefereeError
from referee.video.decode.container import ANY_METADATA, DECODER_OPTIONS
from referee.video.decode.convert import Converter
from referee.video.frame import Frame
from referee.video.limits import check_video_size
from referee.video.sources.faults import Fault, SourceLost
from referee.video.sources.live import LiveSource

_SCHEMES = ("http", "https", "rtsp", "rtsps")
_HOST = r"(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?"
# A password may hold any character, so an address with none is tried first.
_ADDRESS = re.compile(rf"(?:(?P<login>.*)@)??(?P<host>{_HOST})(?P<path>[/?].*)?")
_WITHOUT_SCHEME = re.compile(r"(.*@)?(\d+(\.\d+){3}(:\d+)?|[\w.-]+:\d+)(/.*)?")
_MISTYPED = re.compile(r"(https?|rtsps?)([:;]|//)", re.IGNORECASE)
_USUAL_PATH = "/video"
_OPEN_TIMEOUT_S, _READ_TIMEOUT_S = 6.0, 4.0
_OPTIONS = {
    # Playlists are left out, because they name other hosts.
    "format_whitelist": "mpjpeg,mjpeg,rtsp,mpegts,flv,matroska,h264,hevc",
    "protocol_whitelist": "http,https,tcp,tls,udp,rtp",
    # Anything but a URL here keeps the pictures away from the system's proxy.
    "http_proxy": "none",
    # A phone signs its own certificate, which FFmpeg 9 would refuse.
    "tls_verify": "0",
    # Lost UDP packets smear the picture.
    "rtsp_flags": "prefer_tcp",
    "allowed_media_types": "video",
    # Whatever is read while probing would arrive late, and all at once.
    "analyzeduration": "100000",
    "fpsprobesize": "0",
}
_ERRORS = {
    Fault.STREAM_LOCKED: (av.HTTPUnauthorizedError, av.HTTPForbiddenError),
    Fault.NOT_A_STREAM: (av.HTTPNotFoundError, av.InvalidDataError, av.ArgumentError),
}


def is_address(text: str) -> bool:
    """Whether this is meant as a stream: a URL, or a bare one such as 192.168.1.20:8080/video."""
    return bool("://" in text or _MISTYPED.match(text) or _WITHOUT_SCHEME.fullmatch(text))


class Stream(LiveSource):
    """Its name is the host alone: cameras take passwords in the path and the query too."""

    def __init__(self, address: str, *, mirrored: bool = False) -> None:
        scheme, _, rest = (address if "://" in address else f"http://{address}").partition("://")
        parts = _ADDRESS.fullmatch(rest)
        if scheme.lower() not in _SCHEMES or parts is None or _MISTYPED.match(rest):
            raise RefereeError(
                "That is not the address of a camera stream. It starts with http:// or rtsp://, "
                "as in http://192.168.1.20:8080/video."
            )
        super().__init__(parts["host"])
        login = f"{quote(parts['login'], safe=':%')}@" if parts["login"] else ""
        self._server = f"{scheme.lower()}://{login}{self.name}"
        self._path = parts["path"] or "/"
        self._mirrored = mirrored
        self._has_worked = False

    def silence(self) -> SourceLost:
        return SourceLost(Fault.STREAM_DOWN, self.name)

    def _pictures(self) -> Generator[Frame, None, None]:
        with self._connect() as container:
            if not container.streams.video or not container.streams.video[0].codec_context:
                raise SourceLost(Fault.NOT_A_STREAM, self.name)
            video, converter = container.streams.video[0], None
            decoder = video.codec_context
            self._has_worked = True
            check_video_size(f"The stream at {self.name}", decoder.width, decoder.height)
            decoder.options = dict(DECODER_OPTIONS)
            for picture in _decode(container, video):
                converter = converter or Converter(
                    picture, video.sample_aspect_ratio, self._mirrored
                )
                yield converter.frame(picture, 0.0)

    def _connect(self) -> InputContainer:
        try:
            return self._open(self._path)
        except SourceLost as loss:
            # Apps show the address of their web page, and serve the video beside it.
            if self._path == "/" and loss.fault is not Fault.STREAM_LOCKED:
                return self._open(_USUAL_PATH)
            raise

    def _open(self, path: str) -> InputContainer:
        address = self._server + path
        try:
            try:
                return _open(address)
            except (av.InvalidDataError, av.ArgumentError):
                if container := _open_bare_jpegs(address):
                    return container
                raise
        except av.FFmpegError as error:
            known = (fault for fault, kinds in _ERRORS.items() if isinstance(error, kinds))
            fault = next(known, Fault.STREAM_DOWN)
        if fault is Fault.NOT_A_STREAM and self._has_worked:
            fault = Fault.STREAM_DOWN
        # Raised out here, because FFmpeg's error holds the address with its password.
        raise SourceLost(fault, self.name)


def _open(address: str, layout: str | None = None) -> InputContainer:
    # No protocol uses all the options, and a redirection can change the protocol.
    warnings.filterwarnings("ignore", "The demuxer did not use", module=__name__)
    container: InputContainer = av.open(
        address,
        format=layout,
        options=DECODER_OPTIONS,
        container_options=_OPTIONS,
        timeout=(_OPEN_TIMEOUT_S, _READ_TIMEOUT_S),
        **ANY_METADATA,
    )
    return container


def _open_bare_jpegs(address: str) -> InputContainer | None:
    """Find pictures by their own marks, for a camera that omits its first boundary or all of them.

    Anything opens that way, so it must show two pictures: a web page has none, and a photo one.
    """
    if not address.startswith("http"):
        return None
    with contextlib.ExitStack() as opened, contextlib.suppress(av.FFmpegError):
        container = opened.enter_context(_open(address, "mjpeg"))
        video = container.streams.video[0]
        if video.codec_context.width:
            pictures = itertools.islice(_decode(container, video), 2)
            if len(list(pictures)) == 2:
                opened.pop_all()
                return container
    return None


def _decode(
    container: InputContainer, video: av.VideoStream
) -> Generator[av.VideoFrame, None, None]:
    """Pictures until the connection breaks or stalls. One bad picture is only skipped."""
    try:
        for packet in container.demux(video):
            try:
                yield from packet.decode()
            except av.InvalidDataError:
                continue
    except (av.FFmpegError, IndexError):
        return
