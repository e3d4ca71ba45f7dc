"""One run of a command line: how it ends, and what is said when it fails."""

import io
import os
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr

from referee.cli.alert import alert, keep_details
from referee.cli.output import complain, tell
from referee.cli.streams import prepared_streams, reporting_output_faults
from referee.cli.windows import with_wildcards_expanded
from referee.errors import RefereeError

BAD_INPUT, FAILED = 2, 1
_LONGEST_ALERT = 1500


def run(arguments: Sequence[str], was_interrupted: Callable[[], bool]) -> int:
    """Return the exit status. Whatever fails after a Ctrl-C is raised, and not reported."""
    verbose = "--verbose" in arguments
    no_terminal = "--no-terminal" in arguments or (sys.stdout is None and sys.stderr is None)
    arguments = [given for given in arguments if given not in ("--verbose", "--no-terminal")]
    # Without this, Windows can take 20 s to open a camera. OpenCV reads it when it is imported.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    status, unseen = 0, io.StringIO()
    with (
        prepared_streams(native_logs=verbose),
        redirect_stderr(unseen if no_terminal else sys.stderr),
    ):
        try:
            with reporting_output_faults():
                from referee.cli.commands import app

                app(with_wildcards_expanded(arguments), "referee")
        except SystemExit as ending:
            status = int(ending.code or 0)
        except Exception as error:
            if was_interrupted():
                raise
            status = _report(error, verbose=verbose, no_terminal=no_terminal)
    if status in (BAD_INPUT, FAILED) and (said := unseen.getvalue().strip()):
        alert(said[-_LONGEST_ALERT:])
    return status


def _report(error: Exception, *, verbose: bool, no_terminal: bool) -> int:
    if isinstance(error, RefereeError):
        complain(str(error))
        return BAD_INPUT
    if verbose:
        traceback.print_exception(error)
    complain(f"{type(error).__name__}: {error}")
    if no_terminal:
        tell(keep_details(error))
    else:
        tell("This is a fault in the referee. Run it again with --verbose for the details.")
    return FAILED
