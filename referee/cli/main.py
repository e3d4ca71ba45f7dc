"""The `referee` command."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from typing import Annotated

import typer

from referee.cli.calibrate import calibrate
from referee.cli.deck import deck
from referee.cli.demo import demo
from referee.cli.doctor import doctor
from referee.cli.judge import judge
from referee.cli.output import complain, tell
from referee.cli.play import menu, play
from referee.cli.practice import practice
from referee.cli.read import read
from referee.cli.replay import replay
from referee.cli.solve import solve
from referee.cli.stats import stats
from referee.errors import RefereeError

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130
_STDOUT, _STDERR = 1, 2

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    demo,
    play,
    practice,
    judge,
    replay,
    read,
    solve,
    calibrate,
    deck,
    stats,
    doctor,
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="With any command: show the libraries' own logs.")
    ] = False,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A camera referee for Dexterity Jane. With no command, it opens the menu."""
    if show_version:
        from importlib.metadata import version

        print(version("dexterity-jane-referee"))
        raise typer.Exit
    if context.invoked_subcommand is None and not menu():
        typer.echo(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return the exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    verbose = "--verbose" in arguments
    # Without this, Windows can take 20 s to open a camera. OpenCV reads it when it is imported.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal's encoding lacks
    with (
        # A launcher with no terminal gives no streams.
        redirect_stdout(sys.stdout or io.StringIO()),
        redirect_stderr(sys.stderr or io.StringIO()),
        nullcontext() if verbose else _native_logs_dropped(),
    ):
        try:
            _run([argument for argument in arguments if argument != "--verbose"])
        except SystemExit as ending:
            return int(ending.code or 0)
        except RefereeError as error:
            complain(str(error))
            return BAD_INPUT
        except KeyboardInterrupt:
            return INTERRUPTED
        except Exception as error:
            if verbose:
                traceback.print_exc()
            complain(f"{type(error).__name__}: {error}")
            tell("This is a fault in the referee. Run it again with --verbose for the details.")
            return FAILED
    return 0


def _run(arguments: list[str]) -> None:
    """Files report their own faults. This reports those of standard output."""
    try:
        try:
            app(arguments, "referee")
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT):
            raise
        from referee.records.storage import cannot_write

        _silence(_STDOUT)  # or Python tries once more as it exits
        if error.errno == errno.EPIPE:
            raise SystemExit(FAILED) from None
        raise cannot_write("the result", error) from None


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
