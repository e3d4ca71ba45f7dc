"""Recording the frames that the referee sees, on a thread of its own."""

import threading
from pathlib import Path

from referee.errors import RefereeError
from referee.records.storage import cannot_write, check_output
from referee.video.backlog import Backlog
from referee.video.frame import Frame
from referee.video.write.mp4 import VideoWriter

_BACKLOG_FRAMES = 60
_BACKLOG_BYTES = 120_000_000


class Recorder:
    """Writes an upright, unmirrored MP4 that survives a crash.

    A path that can't be written raises RefereeError at once. A later failure, such as a full
    disk, only ends the recording and is kept in `error`. A recorder that falls far behind skips
    frames rather than hold up the game, unless they come from a `source` file, which can wait.
    """

    def __init__(self, path: Path, source: Path | None = None) -> None:
        check_output(path, source)
        self.path = path
        self.start_s: float | None = None
        """The time of the first frame, which is time zero in the file."""
        self.error: RefereeError | None = None
        self._writer = VideoWriter(path, live=True)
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

    def _write(self) -> None:
        try:
            with self._writer:
                for frame in self._backlog:
                    self._writer.write(frame)
        except OSError as error:
            self.error = cannot_write(self.path, error)
        finally:
            self._backlog.abandon()
