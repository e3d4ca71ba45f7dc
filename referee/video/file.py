"""A recorded video, from its first frame to its last."""

import os
from collections.abc import Iterator
from pathlib import Path

import av

from referee.video.container import open_container, unreadable, video_stream
from referee.video.convert import Converter
from referee.video.frame import Frame, FrameSource
from referee.video.limits import check_video_length, check_video_size


class VideoFile(FrameSource):
    """The frames of a local file, once. Opening raises RefereeError if it has none."""

    def __init__(self, path: str | os.PathLike[str], *, mirrored: bool = False) -> None:
        self.path = Path(path)
        self.warnings: list[str] = []
        self._mirrored = mirrored
        self._container = open_container(self.path)
        self._stream = video_stream(self._container, self.path)
        check_video_size(self.path, self._stream.width, self._stream.height)
        duration = self._container.duration
        self.duration_s = duration / av.time_base if duration else None
        check_video_length(self.path, self.duration_s or 0)

    def __iter__(self) -> Iterator[Frame]:
        converter, start_s, time_s = None, 0.0, 0.0
        try:
            for picture in self._container.decode(self._stream):
                if converter is None:
                    converter = Converter(picture, self._stream.sample_aspect_ratio, self._mirrored)
                    start_s = picture.time
                time_s = max(time_s, picture.time - start_s)
                yield converter.frame(picture, time_s)
        except av.FFmpegError:
            self.warnings.append(f"{self.path} is cut off after {time_s:.1f} s.")
        if converter is None:
            raise unreadable(self.path)

    def close(self) -> None:
        self._container.close()
