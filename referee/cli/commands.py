"""The commands, and the options of `referee` itself."""

from typing import Annotated

import typer

from referee.cli.calibrate import calibrate
from referee.cli.deck import deck
from referee.cli.demo import demo
from referee.cli.doctor import doctor
from referee.cli.judge import judge
from referee.cli.launcher import launcher
from referee.cli.listen import listen
from referee.cli.play import menu, play
from referee.cli.players import players
from referee.cli.practice import practice
from referee.cli.read import read
from referee.cli.replay import replay
from referee.cli.solve import solve
from referee.cli.stats import stats
from referee.cli.teach import teach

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
    listen,
    solve,
    calibrate,
    deck,
    stats,
    doctor,
    launcher,
):
    app.command()(command)
app.add_typer(players, name="players")
app.add_typer(teach, name="teach")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="With any command: show the libraries' own logs.")
    ] = False,
    no_terminal: Annotated[
        bool, typer.Option("--no-terminal", help="With any command: show errors in a message box.")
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
