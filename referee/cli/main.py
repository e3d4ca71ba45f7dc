"""Where `referee` starts. It imports next to nothing until it can take a Ctrl-C quietly."""

import signal
import sys
from collections.abc import Sequence

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return the exit status."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        if usual:
            signal.signal(signal.SIGINT, interrupt)
    except ValueError:  # not the main thread
        usual = False
    try:
        from referee.cli.run import run

        return run(sys.argv[1:] if arguments is None else arguments, lambda: interrupted)
    except BaseException as error:
        # A library that is interrupted as it loads may raise something else, such as ImportError.
        if interrupted or isinstance(error, KeyboardInterrupt):
            return INTERRUPTED
        raise
    finally:
        if usual:
            signal.signal(signal.SIGINT, signal.default_int_handler)
