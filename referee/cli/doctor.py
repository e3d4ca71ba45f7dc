"""`referee doctor`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from referee.cli.options import Json, Listen
from referee.cli.output import console, print_json
from referee.engine import doctor as checks
from referee.engine.camera_check import check_cameras
from referee.engine.doctor import Finding, Health
from referee.engine.runtime_check import check_runtime
from referee.engine.sound_check import check_microphone, check_voices

_STYLES = {Health.OK: "green", Health.WARNING: "yellow", Health.FAULT: "bold red"}
_COLUMN = 9


def doctor(
    camera: Annotated[
        str | None,
        typer.Option(metavar="N|URL|FILE", help="Check this camera, and not all that are found."),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check another hand_landmarker.task.")
    ] = None,
    listen: Listen = False,
    as_json: Json = False,
) -> None:
    """Check the cameras, light, model, runtime, speed, display, sound, microphone and storage."""
    subjects: dict[str, checks.Check] = {
        "packages": checks.check_packages,
        "storage": checks.check_storage,
        "display": _check_display,
        "sound": _check_sound,
        "voice": check_voices,
        "hearing": partial(check_microphone, may_listen=listen),
        "video": checks.check_video,
        "model": partial(checks.check_model, model),
        "runtime": check_runtime,
        "speed": partial(checks.check_speed, model),
        "camera": partial(check_cameras, camera),
    }
    found = (
        (subject, finding)
        for subject, check in subjects.items()
        for finding in checks.run_check(check)
    )
    if as_json:
        rows = [{"subject": subject, **asdict(finding)} for subject, finding in found]
        print_json({"format": 1, "checks": rows})
        return
    counts: Counter[Health] = Counter()
    for subject, finding in found:
        counts[finding.health] += 1
        console().print(_row(subject, finding))
    console().print(f"\n{_summary(counts)}", style="bold")


def _check_display() -> Iterator[Finding]:
    from referee.ui.checks import check_display

    return check_display()


def _check_sound() -> Iterator[Finding]:
    from referee.ui.checks import check_sound

    return check_sound()


def _row(subject: str, finding: Finding) -> Table:
    row = Table.grid()
    row.add_column(width=_COLUMN, style=_STYLES[finding.health])
    row.add_column(width=_COLUMN + 1)
    text = Text(finding.detail)
    if finding.remedy:
        text.append(f"\n{finding.remedy}", "italic")
    row.add_row(finding.health, subject.capitalize(), text)
    return row


def _summary(counts: Counter[Health]) -> str:
    if counts[Health.FAULT]:
        return "Something does not work. Each fault above has its remedy."
    if counts[Health.WARNING]:
        return "Nothing is broken. The warnings above say what could be better."
    return "Ready to play."
