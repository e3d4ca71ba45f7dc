"""`referee listen`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from referee.cli.options import Json
from referee.cli.output import complain, console, print_json
from referee.errors import RefereeError
from referee.game.shouts import Shout


def listen(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Sound files or videos.")],
    as_json: Json = False,
) -> None:
    """Say when someone shouts in a recording, and who."""
    from referee.hearing.files import shouts_in
    from referee.records.results import shout_json
    from referee.records.voices import load_voices

    voices, failed = load_voices(), False
    for file in files:
        try:
            shouts = shouts_in(file, voices)
        except RefereeError as error:
            complain(str(error))
            failed = True
            continue
        if as_json:
            print_json({"file": file, "shouts": [shout_json(shout) for shout in shouts]})
        else:
            _print_shouts(file, shouts)
    if failed:
        raise typer.Exit(2)


def _print_shouts(file: str, shouts: Sequence[Shout]) -> None:
    out = console()
    out.print(file, style="bold", soft_wrap=True)
    rows = [
        f"{shout.time_s:7.2f} s  {shout.certainty:4.0%} sure  {shout.player or '(untaught voice)'}"
        for shout in shouts
    ]
    for row in rows or ["no shout"]:
        out.print(f"  {row}", soft_wrap=True)
