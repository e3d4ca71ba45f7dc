"""`referee practice`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from referee.cli.options import Bind, Choices, Json, Lang, Listen, stored_settings, with_choices
from referee.cli.output import tell, warn
from referee.cli.verdicts import print_judgement
from referee.errors import RefereeError
from referee.game.pose import Side
from referee.records.plan import SPRINTS_S, Mode, Opponent, PracticePlan

if TYPE_CHECKING:
    from referee.ui.practice.scene import PracticeScene

Hands = Literal["both", "left", "right"]


@with_choices
def practice(
    choices: Choices,
    camera: Annotated[
        str | None,
        typer.Option(metavar="N|phone|URL|FILE", help="A camera, a phone, a stream or a video."),
    ] = None,
    bind: Bind = None,
    listen: Listen = False,
    rounds: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Take the deals from a rounds file.")
    ] = None,
    mode: Annotated[Mode | None, typer.Option(help="By default, the one chosen last.")] = None,
    opponent: Annotated[Opponent | None, typer.Option(help="Whom to race in Classic.")] = None,
    hand: Annotated[Hands | None, typer.Option(help="Practise with one hand, or both.")] = None,
    seconds: Annotated[
        int | None, typer.Option(metavar="30|60|120", help="The length of a Sprint.")
    ] = None,
    ghost: Annotated[
        str | None, typer.Option(metavar="NAME", help="Race this player's best run.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deals.")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Practise alone, in front of a laptop's camera."""
    from referee.engine.session import Session
    from referee.engine.setup import Setup
    from referee.records.profiles import load_profile
    from referee.records.rounds import read_rounds
    from referee.ui.app import App, require_display
    from referee.ui.practice.camera import practice_camera, setup_at
    from referee.ui.practice.scene import PracticeScene, Terms
    from referee.web.phones import Phones

    settings = stored_settings()
    choice = practice_camera(settings) if camera is None else camera
    usual = setup_at(choice, settings) if camera is None else Setup(profile=load_profile("laptop"))
    setup = choices.applied_to(usual)
    terms = Terms(setup, choices.lock, read_rounds(rounds) if rounds else (), seed)
    remembered = PracticePlan(settings.practice.player) if rounds else settings.practice
    plan = _raced(_plan(remembered, setup.names, mode, opponent, hand), mode, seconds, ghost)
    with (
        Phones(bind, tell) as phones,
        Session(phones.open_camera(choice, mirrored=setup.mirrored)) as session,
    ):
        session.end_after(terms.rounds)
        if not (session.is_file or rounds):
            require_display("Practice needs one, unless --camera names a video file.")
        with App(language=lang, phones=phones) as app:
            app.may_listen = listen
            scene = PracticeScene(app, session, plan, terms, choice)
            session.start()
            app.run(scene)
    _report(scene, as_json)


def _plan(
    plan: PracticePlan,
    names: tuple[str, ...],
    mode: Mode | None,
    opponent: Opponent | None,
    hand: Hands | None,
) -> PracticePlan:
    if len(names) > 1:
        raise RefereeError("Practice is for one player. Give --players a single name.")
    if hand:
        plan = replace(plan, hand=None if hand == "both" else Side(hand))
    mode = mode or (Mode.CLASSIC if opponent else plan.mode)
    player = names[0] if names else plan.player
    return replace(plan, player=player, mode=mode, opponent=opponent or plan.opponent)


def _raced(
    plan: PracticePlan, mode: Mode | None, seconds: int | None, ghost: str | None
) -> PracticePlan:
    from referee.game.names import name_key
    from referee.practice.ghost import ghosts_for, has_ghosts
    from referee.records.history import History
    from referee.records.log import Log

    if seconds is not None:
        if seconds not in SPRINTS_S or mode not in (None, Mode.SPRINT):
            raise RefereeError("--seconds is the length of a Sprint. Give 30, 60 or 120.")
        plan = replace(plan, mode=Mode.SPRINT, sprint_s=seconds)
    if ghost is None:
        return plan
    if not has_ghosts(plan):
        raise RefereeError(
            "A ghost runs against the clock. Add --mode sprint, or --opponent clock."
        )
    names = [each.name for each in ghosts_for(History(Log()).load(), plan)]
    if name_key(ghost) not in map(name_key, names):
        remedy = (
            f"Choose from {', '.join(names)}" if names else "Nobody has one yet: play one first"
        )
        raise RefereeError(f"{ghost} has no run of this kind to race. {remedy}.")
    return replace(plan, ghost=ghost)


def _report(scene: "PracticeScene", as_json: bool) -> None:
    from referee.engine.judge import Judgement, filmed, warnings_about
    from referee.i18n import set_language
    from referee.records.sidecar import Sidecar
    from referee.video.decode.file import VideoFile
    from referee.words.practice import day_line

    set_language("en")
    if scene.failure:
        raise scene.failure
    source, drill = scene.session.source, scene.scored or scene.coach.drill
    result = drill.final_result(scene.setup.players(drill.observations))
    if isinstance(source, VideoFile):
        found = warnings_about(result, drill.observations, scene.setup, Sidecar())
        video, warnings = source.path.name, (*source.warnings, *found)
        result = filmed(result, drill.observations)
    else:
        video, warnings = source.name, ()
    if result.rounds or as_json or warnings:
        judgement = Judgement(result, drill.observations, None, warnings)
        print_judgement(judgement, video, as_json=as_json)
    if day := scene.coach.day_result:
        tell(day_line(day))
    for fault in scene.faults:
        warn(f"The history is not being kept. {fault}")
