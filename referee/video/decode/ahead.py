"""Decoding on a thread, a few frames ahead of whoever uses them."""

import threading
from collections.abc import Iterator

from referee.video.backlog import Backlog
from referee.video.frame import Frame, FrameSource

_FRAMES_AHEAD = 20  # more than the referee takes in one batch
_BYTES_AHEAD = 64_000_000


class Ahead(FrameSource):
    """The frames of `source`, read on a thread. Its errors are raised where the frames are used.

    Use it in a `with` block: closing joins the thread, and then closes the source.
    """

    def __init__(self, source: FrameSource) -> None:
        self._source = source
        self._backlog = Backlog(_FRAMES_AHEAD, _BYTES_AHEAD, lossless=True)
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._read, name="decode", daemon=True)
        self._thread.start()

    def __iter__(self) -> Iterator[Frame]:
        yield from self._backlog
        if self._error:
            raise self._error

    def close(self) -> None:
        self._backlog.abandon()
        self._thread.join()
        self._source.close()

    def _read(self) -> None:
        try:
            for frame in self._source:
                if not self._backlog.put(frame):
                    break
        except Exception as error:
            self._error = error
        finally:
            self._backlog.end()
