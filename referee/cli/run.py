"""One run of a command line: how it ends, and what is said when it fails."""

import os
import traceback
from collections.abc import Callable, Sequence

from referee.cli.output import complain, tell
from referee.cli.streams import prepared_streams, reporting_output_faults
from referee.cli.windows import with_wildcards_expanded
from referee.errors import RefereeError

BAD_INPUT, FAILED = 2, 1


def run(arguments: Sequence[str], was_interrupted: Callable[[], bool]) -> int:
    """Return the exit status. Whatever fails after a Ctrl-C is raised, and not reported."""
    verbose = "--verbose" in arguments
    arguments = [argument for argument in arguments if argument != "--verbose"]
    # Without this, Windows can take 20 s to open a camera. OpenCV reads it when it is imported.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    with prepared_streams(native_logs=verbose):
        try:
            with reporting_output_faults():
                from referee.cli.commands import app

                app(with_wildcards_expanded(arguments), "referee")
        except SystemExit as ending:
            return int(ending.code or 0)
        except Exception as error:
            if was_interrupted():
                raise
            return _report(error, verbose)
    return 0


def _report(error: Exception, verbose: bool) -> int:
    if isinstance(error, RefereeError):
        complain(str(error))
        return BAD_INPUT
    if verbose:
        traceback.print_exc()
    complain(f"{type(error).__name__}: {error}")
    tell("This is a fault in the referee. Run it again with --verbose for the details.")
    return FAILED
