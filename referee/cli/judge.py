"""`referee judge`."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import Choices, Json, with_choices
from referee.cli.output import print_judgement, progress, tell


@with_choices
def judge(
    choices: Choices,
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="The recording.")],
    rounds: Annotated[
        Path | None, typer.Option(metavar="CSV", help="When each round starts, and its cards.")
    ] = None,
    cards: Annotated[
        str | None, typer.Option(metavar='"L-index R-bang"', help="The cards of a single round.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Judge a recording."""
    from referee.engine.judge import choose_rounds, judge_recording, saved_setup

    setup = choices.applied_to(saved_setup(video))
    with progress("Judging") as advance:
        judgement = judge_recording(video, setup, choose_rounds(video, rounds, cards), advance)
    print_judgement(judgement, video.name, as_json=as_json)
    if judgement.locks is not None and judgement.result.players:
        tell(
            "The cards are unknown, so there are no verdicts. Mark the rounds in `referee replay`, "
            'or give --rounds FILE.csv or --cards "L-index R-bang".'
        )
