"""`referee launcher`."""

from typing import Annotated

import typer

from referee.cli.output import tell


def launcher(
    remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False,
) -> None:
    """Put the referee among this computer's apps, to be opened with a click."""
    from referee.i18n import set_language
    from referee.ui.launcher import add_to_launcher, remove_from_launcher

    if remove:
        was_there = remove_from_launcher()
        tell(f"Dexterity Jane {'is no longer' if was_there else 'was not'} among your apps.")
        return
    set_language(None)  # for what the desktop shows of it
    try:
        entry = add_to_launcher()
    finally:
        set_language("en")
    tell(f"Dexterity Jane is now among your apps: {entry}")
