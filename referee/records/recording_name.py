"""The name of a recording that is being made, and the earlier files that make way for it."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from referee.records.rounds import rounds_beside
from referee.records.sidecar import sidecar_path
from referee.records.storage import cannot_write, claim, numbered_names


class RecordingName:
    """An empty file for one run to record in. Until `release`, no other run moves it.

    With `displace`, a finished recording of the name is moved to a free numbered name. Otherwise,
    or while a run is writing it, it stays, and the free name goes to the new one.
    """

    def __init__(self, wanted: Path, *, displace: bool = True) -> None:
        self.moved: dict[Path, Path] = {}
        """Where each earlier file went."""
        self._lock = _locked(wanted)
        try:
            if displace and self._lock:
                self._make_way(wanted)
            self.path = _claim_free(wanted)
        except BaseException:
            self._put_back()
            self.release()
            raise
        if self.path != wanted:
            self.release()
            self._lock = _locked(self.path)

    def release(self) -> None:
        """The recording is finished, and so a later run may move it."""
        lock, self._lock = self._lock, None
        if lock:
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()

    def give_up(self) -> None:
        """Remove the recording, and put the earlier files back. Call it before `release`."""
        for file in _files_of(self.path):
            with suppress(OSError):
                if file.is_file():
                    file.resolve().unlink()
        self._put_back()

    def _make_way(self, video: Path) -> None:
        if not any(file.is_file() for file in _files_of(video)):
            return
        aside = _claim_free(video)
        try:
            for old, new in zip(_files_of(video), _files_of(aside), strict=True):
                if old.is_file():
                    old.replace(new)
                    self.moved[old] = new
        except OSError as error:
            raise cannot_write(old, error) from error
        finally:
            if video not in self.moved:
                with suppress(OSError):
                    aside.unlink()

    def _put_back(self) -> None:
        for old, new in list(self.moved.items()):
            with suppress(OSError):
                if not os.path.lexists(old):
                    new.replace(old)
                    del self.moved[old]


def _files_of(video: Path) -> tuple[Path, ...]:
    return video, rounds_beside(video), sidecar_path(video)


def _claim_free(video: Path) -> Path:
    names = numbered_names(video)
    return next(n for n in names if not any(map(os.path.lexists, _files_of(n)[1:])) and claim(n))


def _locked(video: Path) -> BaseFileLock | None:
    """None if a run holds it, or the disk can't tell. The system frees that of a killed run."""
    lock = FileLock(video.with_name(f".{video.name}.lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except (OSError, NotImplementedError):
        return None
    return lock
