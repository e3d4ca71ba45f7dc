"""Recording the frames that the referee sees, on a thread of its own."""

import math
import threading
from collections.abc import Iterator
from pathlib import Path

from referee.errors import RefereeError
from referee.records.recording_name import RecordingName
from referee.records.storage import cannot_write, check_output
from referee.video.backlog import Backlog
from referee.video.decode.sound import Pcm
from referee.video.frame import Frame
from referee.video.sound import SoundPiece
from referee.video.write.live_sound import LiveSound
from referee.video.write.mp4 import VideoWriter

_BACKLOG_FRAMES = 60
_BACKLOG_BYTES = 120_000_000


class Recorder:
    """Writes an upright, unmirrored MP4 that survives a crash, and never over another file.

    A path that can't be written raises RefereeError at once. A later failure, such as a full
    disk, only ends the recording and is kept in `error`. A recorder that falls far behind skips
    frames rather than hold up the game, unless they come from a `source` file, which can wait.
    """

    def __init__(self, path: Path, source: Path | None = None, *, displace: bool = True) -> None:
        check_output(path, source)
        self.name = RecordingName(path, displace=displace)
        self.path = self.name.path
        self.has_game = True
        """Clear it while there is only a roll call. Closing then discards the recording."""
        self.start_s: float | None = None
        """The time of the first frame, which is time zero in the file."""
        self.error: RefereeError | None = None
        self.is_discarded = False
        self._is_closed = False
        self._sound: LiveSound | None = None
        self._is_live = source is None
        self._writer = VideoWriter(self.path, sound=self._track(), live=True)
        self._backlog = Backlog(_BACKLOG_FRAMES, _BACKLOG_BYTES, lossless=source is not None)
        self._thread = threading.Thread(target=self._write, name="record", daemon=True)
        self._thread.start()

    def add(self, frame: Frame, sound: list[SoundPiece] | None = None) -> None:
        """`sound` is what came with the frame. With None for the first, there is no track."""
        if self.start_s is None:
            self.start_s = frame.time_s
            self._sound = None if sound is None else LiveSound(frame.time_s, patient=self._is_live)
        if self._sound:
            self._sound.add(sound or [], frame.time_s)
        self._backlog.put(frame)

    def close(self) -> None:
        """Write the frames that wait, and finish the file. A second call does nothing."""
        self._close(keep=self.has_game)

    def discard(self) -> None:
        """Close, give up the file, and put back what made way for it."""
        self._close(keep=False)

    def _close(self, *, keep: bool) -> None:
        if self._is_closed:
            return
        self._backlog.end()
        if self._sound:
            self._sound.add([], math.inf)
        self._thread.join()
        self._is_closed = True
        is_empty = self.start_s is None or (self.path.is_file() and not self.path.stat().st_size)
        if is_empty or not keep:
            self.is_discarded = True
            self.name.give_up()
        self.name.release()

    def _track(self) -> Iterator[Pcm]:
        """It is first read after the first frame has been added."""
        yield from self._sound or ()

    def _write(self) -> None:
        try:
            with self._writer:
                for frame in self._backlog:
                    self._writer.write(frame)
        except OSError as error:
            self.error = cannot_write(self.path, error)
        finally:
            self._backlog.abandon()
