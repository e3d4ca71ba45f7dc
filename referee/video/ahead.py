"""Decoding on a thread, a few frames ahead of whoever uses them."""

import queue
import threading
from collections.abc import Iterator

from referee.video.frame import Frame, FrameSource

_FRAMES_AHEAD = 8


class Ahead(FrameSource):
    """The frames of `source`, read on a thread. Its errors are raised where the frames are used.

    Use it in a `with` block: closing joins the thread, and then closes the source.
    """

    def __init__(self, source: FrameSource, depth: int = _FRAMES_AHEAD) -> None:
        self._source = source
        self._queue: queue.Queue[Frame | Exception | None] = queue.Queue(depth)
        self._closing = threading.Event()
        self._ended = False
        self._thread = threading.Thread(target=self._read, name="decode", daemon=True)
        self._thread.start()

    def __iter__(self) -> Iterator[Frame]:
        while not self._ended:
            item = self._queue.get()
            if isinstance(item, Frame):
                yield item
                continue
            self._ended = True
            if item is not None:
                raise item

    def close(self) -> None:
        self._ended = True
        self._closing.set()
        # After this the thread puts at most one more item, for which there is then room.
        while not self._queue.empty():
            self._queue.get()
        self._thread.join()
        self._source.close()

    def _read(self) -> None:
        ending = None
        try:
            for frame in self._source:
                if self._closing.is_set():
                    return
                self._queue.put(frame)
        except Exception as error:
            ending = error
        if not self._closing.is_set():
            self._queue.put(ending)
