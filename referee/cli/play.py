"""`referee play`, and the menu that `referee` alone opens."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from referee.cli.options import (
    Bind,
    Choices,
    Json,
    Lang,
    Listen,
    speaking,
    stored_settings,
    with_choices,
)
from referee.cli.output import tell, warn
from referee.cli.verdicts import print_judgement
from referee.errors import RefereeError
from referee.game.deck import ROUNDS
from referee.game.events import Deck, Game, Plan
from referee.game.lock import Round
from referee.game.names import parse_names
from referee.game.rules import LockMode
from referee.i18n import _

if TYPE_CHECKING:
    from referee.engine.night.night import Night
    from referee.engine.night.resuming import Resumed


def _option(metavar: str | None, text: str, **details: Any) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False, **details)


def menu() -> bool:
    """Open the menu; return False if there is no display for it."""
    from referee.ui.app import App, has_display

    if not has_display():
        return False
    from referee.ui.game.start import remembered_night
    from referee.ui.menu import Menu

    with App() as app:
        app.run(Menu(app, remembered_night(app)))
    return True


@with_choices
def play(
    choices: Choices,
    camera: Annotated[
        str | None, _option("N|phone|URL|FILE", "A camera's number, a phone, a stream or a video.")
    ] = None,
    remote: Annotated[
        bool, typer.Option("--remote", help="Serve the remote and the scoreboard to phones.")
    ] = False,
    bind: Bind = None,
    listen: Listen = False,
    rounds: Annotated[
        Path | None, _option("CSV", "Follow this rounds file, and ask nothing.")
    ] = None,
    deck: Annotated[Deck | None, _option(None, "Where the cards come from.")] = None,
    seed: Annotated[int | None, _option("N", "Deal the same cards every time.")] = None,
    first_round: Annotated[int | None, _option("N", "Begin with this round.", min=1)] = None,
    last_round: Annotated[int | None, _option("N", "End after this round.", min=1)] = None,
    record: Annotated[
        Path | None, _option("OUT.mp4", "Record the game, with its rounds file.")
    ] = None,
    report: Annotated[Path | None, _option("OUT.html", "Write a report at the end.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the last game.")] = False,
    kiosk: Annotated[
        bool, typer.Option("--kiosk", help="Leave it with guests: full screen, and a staff code.")
    ] = False,
    staff_code: Annotated[str | None, _option("1234", "Choose the kiosk's code.")] = None,
    display: Annotated[int | None, _option("N", "Open the window on this display.", min=1)] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Referee a game at the table."""
    from referee.engine.night.night import Night
    from referee.engine.setup import Setup
    from referee.records.profiles import load_profile
    from referee.records.rounds import read_rounds
    from referee.ui.app import App, has_display, require_display
    from referee.ui.game.night import set_up
    from referee.ui.game.start import play_unattended, remembered_night
    from referee.ui.kiosk import open_kiosk
    from referee.ui.menu import Menu
    from referee.video.sources.phone import PHONE, is_phone
    from referee.web.phones import Phones

    def prepare(night: Night) -> "Resumed | None":
        if is_phone(camera):
            night.use_camera(PHONE, mirrored=False)  # whatever the remembered camera does
        night.camera = night.camera if camera is None else camera
        night.seed, night.record, night.report = seed, record, report
        resumed = _resumed(night, script) if resume else None
        night.setup = choices.applied_to(night.setup)
        if resumed:
            _check_unchanged(resumed[0], choices, deck, seed, first_round, last_round)
        else:
            night.plan = _planned(night.plan, script, deck, first_round, last_round)
        _check_choices(night)
        night.open_camera = phones.open_camera
        if is_phone(camera):  # now, so that a bad --bind is an error, and this address comes first
            phones.open_camera(PHONE).close()
        if remote:
            phones.open_remote()
        return resumed

    _check_kiosk(kiosk, staff_code, rounds)
    script = read_rounds(rounds) if rounds else ()
    _check_files(camera, rounds, record, report)
    phones = Phones(bind, tell)
    if script or (_reads_itself(deck) and camera and not (kiosk or has_display())):
        night = Night(Setup(profile=load_profile("overhead")), camera=stored_settings().camera)
        with phones, _telling_moves(night):
            play_unattended(
                night, script, prepare(night), lang, tell, display, phones, listens=listen
            )
    else:
        remedy = "Give --camera FILE and --rounds CSV to play without one."
        require_display("A kiosk needs one." if kiosk else remedy)
        with ExitStack() as stack, App(language=lang, display=display, phones=phones) as app:
            app.may_listen = listen
            night = remembered_night(app)
            resumed = prepare(night)
            app.push(Menu(app, night))
            if kiosk:
                tell(f"The staff code is {open_kiosk(app, staff_code)}.")
            stack.enter_context(_telling_moves(night))
            set_up(app, night, resumed)
            if remote:
                app.toast(_("The remote is on. Press “Remote” for its code."))
            app.run()
    with speaking(lang, for_programs=as_json):
        _print_outcome(night, as_json=as_json)


@contextmanager
def _telling_moves(night: "Night") -> Iterator[None]:
    """However the run ends, people must learn where their earlier files are."""
    try:
        yield
    finally:
        for old, new in night.moved.items():
            tell(f"Moved the earlier {old} to {new}")


def _planned(
    plan: Plan, script: tuple[Round, ...], deck: Deck | None, first: int | None, last: int | None
) -> Plan:
    """Where one end of the game is given, the other is as early or as late as can be."""
    numbers = [round_.number for round_ in script] or list(range(1, ROUNDS + 1))
    for number in (first, last):
        if number is not None and number not in numbers:
            raise RefereeError(
                f"There is no round {number}. Choose from {min(numbers)} to {max(numbers)}."
            )
    if script or first or last:
        plan = replace(plan, first_round=first or min(numbers), last_round=last or max(numbers))
    return replace(plan, deck=Deck.SCREEN if script else deck or plan.deck)


def _check_kiosk(kiosk: bool, code: str | None, rounds: Path | None) -> None:
    if code is not None and not kiosk:
        raise RefereeError("--staff-code is for a kiosk. Add --kiosk.")
    if code is not None and not re.fullmatch("[0-9]{4,8}", code):
        raise RefereeError("The staff code is typed on a keypad. Give 4 to 8 digits, as in 2468.")
    if kiosk and rounds:
        raise RefereeError("A kiosk deals its own games. Leave out --rounds, or --kiosk.")


def _reads_itself(deck: Deck | None) -> bool:
    """Whether a game with these cards can do without people at the screen."""
    from referee.records.taught_cards import load_deck

    return deck is Deck.PRINTED or (deck is Deck.BOXED and bool(load_deck()))


def _check_choices(night: "Night") -> None:
    from referee.vision.networks import load_bundle

    is_match = night.setup.rules.lock is LockMode.MATCH
    if is_match and night.plan.deck is Deck.BOXED and not night.learner.deck.is_complete:
        raise RefereeError(
            "--lock match needs the cards during the round, and not all of the boxed game's have "
            "been taught. Teach them first, or use --lock flip or --lock last."
        )
    load_bundle(night.setup.model)


def _check_files(
    camera: str | None, rounds: Path | None, record: Path | None, report: Path | None
) -> None:
    """Refuse a bad source or output now, and not in the middle of the evening."""
    from referee.records.rounds import rounds_beside
    from referee.records.storage import check_output
    from referee.video.decode.file import VideoFile
    from referee.video.sources.choice import open_source
    from referee.video.sources.phone import is_phone

    inputs = [rounds]
    if camera is not None and not is_phone(camera):
        with open_source(camera) as source:
            if isinstance(source, VideoFile):
                inputs += source.path, rounds_beside(source.path)
    for output in filter(None, (record, record and rounds_beside(record), report)):
        check_output(output, *inputs)
        inputs.append(output)


def _resumed(night: "Night", script: tuple[Round, ...]) -> "Resumed":
    from referee.records.ledger import unfinished_games

    resumed = next(iter(unfinished_games(night.log)), None)
    if resumed is None:
        raise RefereeError("There is no unfinished game to resume. Leave out --resume.")
    if script and not _follows(resumed[0], script):
        raise RefereeError(
            "The unfinished game had other cards than this rounds file. "
            "Leave out --rounds to resume it, or --resume to start anew."
        )
    night.take_up(resumed[0])
    return resumed


def _check_unchanged(
    game: Game,
    choices: Choices,
    deck: Deck | None,
    seed: int | None,
    first: int | None,
    last: int | None,
) -> None:
    """A resumed game keeps its own rules, so an option may only repeat them."""
    rules, plan = game.began.rules, game.began.plan
    names = parse_names(choices.players) if choices.players else ()
    seated = tuple(player.name for player in game.players)
    for option, given, kept in (
        ("--players", names[: len(seated)] or None, seated[: len(names)]),
        ("--lock", choices.lock, rules.lock),
        ("--scoring", choices.scoring, rules.scoring),
        ("--last-out", choices.last_out, rules.last_out),
        ("--bang", choices.bang, rules.bang),
        ("--needs-shout", choices.needs_shout, rules.needs_shout),
        ("--deck", deck, plan.deck),
        ("--seed", seed, game.began.seed),
        ("--first-round", first, plan.first_round),
        ("--last-round", last, plan.last_round),
    ):
        if given is not None and given != kept:
            raise RefereeError(
                f"{option} differs from how the unfinished game began. "
                f"Leave out {option} to resume it, or --resume to start anew."
            )


def _follows(game: Game, script: tuple[Round, ...]) -> bool:
    cards = {round_.number: round_.cards for round_ in script}
    return all(cards.get(played.round.number) == played.round.cards for played in game.played)


def _print_outcome(night: "Night", *, as_json: bool) -> None:
    from referee.engine.judge import Judgement, filmed, warnings_about
    from referee.game.scoring import GameResult
    from referee.records.sidecar import Sidecar
    from referee.ruling.observations import Observations
    from referee.video.decode.file import VideoFile

    live = night.live
    if live is None:
        print_judgement(
            Judgement(GameResult((), ()), Observations(), None, ()), "", as_json=as_json
        )
        return
    result, seen, source = live.flow.game.result, live.flow.observations, live.session.source
    if isinstance(source, VideoFile):
        name = source.path.name
        warnings = *source.warnings, *warnings_about(result, seen, night.setup, Sidecar())
        result = filmed(result, seen)
    else:
        name, warnings = source.name, ()
    print_judgement(Judgement(result, seen, None, warnings), name, as_json=as_json)
    for trouble in live.troubles:
        warn(trouble)
    for path in night.saved:
        tell(f"Saved {path}")
