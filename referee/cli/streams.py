"""Standard output and error, made fit for use however a shell or a launcher left them."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout

from referee.cli.windows import escape_codes_understood

_STDOUT, _STDERR = 1, 2


@contextmanager
def prepared_streams(*, native_logs: bool) -> Iterator[None]:
    _fill_closed_descriptors()
    _set_encoding(sys.stdout, "replace")
    _set_encoding(sys.stderr, "backslashreplace")
    with (
        escape_codes_understood(),
        # A launcher with no terminal gives no streams.
        redirect_stdout(sys.stdout or io.StringIO()),
        redirect_stderr(sys.stderr or io.StringIO()),
        nullcontext() if native_logs else _native_logs_dropped(),
    ):
        yield


@contextmanager
def reporting_output_faults() -> Iterator[None]:
    """Files report their own faults. This reports those of standard output."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT):
            raise
        from referee.records.storage import cannot_write

        _silence(_STDOUT)  # or Python tries once more as it exits
        if error.errno == errno.EPIPE:
            raise SystemExit(1) from None
        raise cannot_write("the result", error) from None


def _fill_closed_descriptors() -> None:
    """Or the next file to be opened would get one, and the libraries' logs with it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= _STDERR:
        pass
    os.close(descriptor)


def _set_encoding(stream: object, errors: str) -> None:
    """Files and pipes get UTF-8. A terminal keeps its own encoding, which may lack some letters."""
    if isinstance(stream, io.TextIOWrapper):
        is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
        stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors=errors)


def _silence(descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)


@contextmanager
def _native_logs_dropped() -> Iterator[None]:
    """MediaPipe and FFmpeg write straight to the descriptor, so Python gets a copy of it."""
    if sys.__stderr__ is None or sys.stderr is not sys.__stderr__:
        yield
        return
    encoding = sys.__stderr__.encoding
    with (
        os.fdopen(os.dup(_STDERR), "w", 1, encoding, "backslashreplace") as ours,
        redirect_stderr(ours),
    ):
        _silence(_STDERR)
        try:
            yield
        finally:
            os.dup2(ours.fileno(), _STDERR)
