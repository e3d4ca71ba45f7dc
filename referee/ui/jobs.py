"""Long work on a thread, which the window can watch and give up."""

import threading
from collections.abc import Callable
from contextlib import suppress

from referee.errors import RefereeError

Report = Callable[[float], None]
"""Takes the share of the work that is done. It raises when the work is given up."""


class _GivenUpError(Exception):
    pass


class Job:
    def __init__(self, work: Callable[[Report], object]) -> None:
        self.share = 0.0
        self._error: Exception | None = None
        self._given_up = False
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def error(self) -> RefereeError | None:
        """Why the work failed. A fault of our own is raised instead."""
        if self._error is None or isinstance(self._error, RefereeError):
            return self._error
        raise self._error

    def close(self) -> None:
        self._given_up = True
        self._thread.join()

    def _run(self, work: Callable[[Report], object]) -> None:
        try:
            with suppress(_GivenUpError):
                work(self._report)
        except Exception as error:
            self._error = error

    def _report(self, share: float) -> None:
        if self._given_up:
            raise _GivenUpError
        self.share = min(share, 1.0)
