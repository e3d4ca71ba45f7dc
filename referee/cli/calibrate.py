"""`referee calibrate`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.options import Bind, Choices, stored_settings, with_table_choices
from referee.cli.output import console, tell, warn
from referee.errors import RefereeError
from referee.game.cards import digit_text, parse_digit
from referee.game.names import spelled_as

if TYPE_CHECKING:
    from referee.engine.calibrate import Calibrator
    from referee.observe.profile import Profile

_PATIENCE_S = 60.0  # with no window to close


@with_table_choices
def calibrate(
    choices: Choices,
    name: Annotated[str, typer.Argument(help="The profile to save.")] = "table",
    camera: Annotated[
        str | None,
        typer.Option(metavar="N|phone|URL|FILE", help="By default, the camera of the last game."),
    ] = None,
    bind: Bind = None,
    teach: Annotated[
        list[str] | None,
        typer.Option(metavar="ANA", help="A player who shows their own open and folded fingers."),
    ] = None,
    leave_out: Annotated[
        list[str] | None,
        typer.Option(metavar="ANA:L-ring", help="A player's finger that is not to be judged."),
    ] = None,
) -> None:
    """Learn a table and its players' hands. It is optional."""
    from referee.engine.calibrate import Calibrator
    from referee.engine.setup import Setup
    from referee.records.profiles import load_profile, profile_names, profile_path, save_profile
    from referee.records.storage import check_output, make_folder
    from referee.words import advice_text

    known = profile_names()
    name = spelled_as(name, known)
    path = profile_path(name)
    make_folder(path.parent)
    check_output(path)
    base = load_profile(name if name in known else "overhead")
    setup = choices.applied_to(Setup(profile=base))
    profile = _leaving_out(replace(setup.profile, name=name), leave_out or [])
    calibrator = Calibrator(replace(setup, profile=profile), teach or [])
    if camera is None:
        camera = stored_settings().camera or "0"
    if not _watch(calibrator, camera, bind):
        tell("Calibration was stopped, and nothing was saved.")
        return
    for advice in sorted(calibrator.observations.advice):
        warn(advice_text(advice))
    calibrated = calibrator.result()
    save_profile(calibrated.profile)
    out = console()
    for player in calibrator.setup.players(calibrator.observations):
        out.print(f"Seat {player.seat}: {player.name}, at {player.x:.2f}, {player.y:.2f}")
    if not calibrator.observations.advice:
        out.print("The light and the size of the hands are good.")
    out.print(f'Saved {path}. Use it with --profile "{name}".', soft_wrap=True)
    for pupil, digits in calibrated.alike.items():
        if fingers := [digit_text(digit) for digit in digits]:
            warn(
                f"{pupil}'s {', '.join(fingers)} looked the same open and folded. Teach again, or "
                f'leave a finger out, as with --leave-out "{pupil}:{fingers[0]}".'
            )


def _leaving_out(profile: "Profile", entries: list[str]) -> "Profile":
    from referee.observe.profile import OwnHands

    players = dict(profile.players)
    for entry in entries:
        name, _, finger = (part.strip() for part in entry.rpartition(":"))
        if not name:
            raise RefereeError(f"--leave-out {entry} names no player. Write it as Ana:L-ring.")
        name = spelled_as(name, players)
        own = players.get(name, OwnHands())
        players[name] = replace(own, left_out=own.left_out | {parse_digit(finger)})
    return replace(profile, players=players)


def _watch(calibrator: "Calibrator", camera: str, bind: str | None) -> bool:
    """Whether the calibration ran to its end."""
    from referee.engine.referee import Referee
    from referee.engine.session import Session
    from referee.ui.app import App, has_display
    from referee.ui.calibrate import Calibrate
    from referee.web.phones import Phones

    phones = Phones(bind, tell)
    source = phones.open_camera(camera, mirrored=calibrator.setup.mirrored)
    with phones, Session(source, lambda: Referee(calibrator.setup)) as session:
        session.on_frame = lambda frame, observations: calibrator.follow(observations, frame)
        if session.is_file:
            calibrator.watch(source)
            return True
        session.start()
        if has_display():
            with App(phones=phones) as app:
                app.run(Calibrate(app, session, calibrator))
            return calibrator.done
        tell("Everyone: show both open palms, and after five seconds make fists.")
        for _ in range(int(_PATIENCE_S)):
            if session.wait(1) or calibrator.done:
                break
            if session.status.error:
                raise session.status.error
    return True
