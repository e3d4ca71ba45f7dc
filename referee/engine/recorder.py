"""Recording the frames that the referee sees, on a thread of its own."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from referee.errors import RefereeError
from referee.records.rounds import rounds_beside
from referee.records.storage import cannot_write, check_output, claim, numbered_names
from referee.video.backlog import Backlog
from referee.video.frame import Frame
from referee.video.write.mp4 import VideoWriter

_BACKLOG_FRAMES = 60
_BACKLOG_BYTES = 120_000_000


class Recorder:
    """Writes an upright, unmirrored MP4 that survives a crash, and never over another file.

    A path that can't be written raises RefereeError at once. A later failure, such as a full
    disk, only ends the recording and is kept in `error`. A recorder that falls far behind skips
    frames rather than hold up the game, unless they come from a `source` file, which can wait.
    """

    def __init__(self, path: Path, source: Path | None = None) -> None:
        check_output(path, source)
        self.path = _claimed(path)
        """The one that was asked for, or if that is taken NAME-2, NAME-3 and so on."""
        self.start_s: float | None = None
        """The time of the first frame, which is time zero in the file."""
        self.error: RefereeError | None = None
        self._has_file = True
        self._writer = VideoWriter(self.path, live=True)
        self._backlog = Backlog(_BACKLOG_FRAMES, _BACKLOG_BYTES, lossless=source is not None)
        self._thread = threading.Thread(target=self._write, name="record", daemon=True)
        self._thread.start()

    def add(self, frame: Frame) -> None:
        if self.start_s is None:
            self.start_s = frame.time_s
        self._backlog.put(frame)

    def close(self) -> None:
        """Write the frames that wait, and finish the file. A second call does nothing."""
        self._backlog.end()
        self._thread.join()

    def discard(self) -> None:
        """Close, and give up the file and its name."""
        self.close()
        self._remove()

    def _remove(self) -> None:
        with suppress(OSError):
            if self._has_file and self.path.is_file():
                self.path.resolve().unlink()
        self._has_file = False  # the name may now become another run's

    def _write(self) -> None:
        try:
            with self._writer:
                for frame in self._backlog:
                    self._writer.write(frame)
        except OSError as error:
            self.error = cannot_write(self.path, error)
        finally:
            self._backlog.abandon()
            if self.start_s is None:
                self._remove()


def _claimed(path: Path) -> Path:
    """A name that nobody chose must not cost a rounds file either."""
    names = numbered_names(path)
    free = (name for name in names if name == path or not os.path.lexists(rounds_beside(name)))
    return next(filter(claim, free))
