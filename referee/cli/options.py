"""The options that `play`, `practice`, `judge` and `replay` share."""

import enum
import functools
import inspect
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from referee.cli.output import warn
from referee.errors import RefereeError
from referee.game.names import parse_names
from referee.game.rules import BangRule, LockMode, Scoring

if TYPE_CHECKING:
    from referee.engine.setup import Setup
    from referee.records.settings import Settings

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Listen = Annotated[bool, typer.Option("--listen", help="Allow the microphone, for this run.")]
Bind = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="The address of this computer at which phones reach it."),
]

_RULES = "lock", "scoring", "last_out", "bang", "needs_shout"


class Language(enum.StrEnum):
    EN = "en"
    FR = "fr"
    NL = "nl"


Lang = Annotated[
    Language | None, typer.Option(help="The language of screens, results and reports.")
]


class RealDeck(enum.StrEnum):
    PRINTED = "printed"
    BOXED = "boxed"


RecordedDeck = Annotated[
    RealDeck,
    typer.Option(case_sensitive=False, help="The cards on the table, if no rounds are given."),
]


class LockedFace(enum.StrEnum):
    BACK = "back"
    PALM = "palm"


def _option(*names: str, **details: Any) -> Any:
    return typer.Option(
        *names,
        rich_help_panel="Table and rules",
        show_default=False,
        case_sensitive=False,
        **details,
    )


@dataclass(frozen=True)
class Choices:
    """The shared options as they were typed. None stands for one that was not given."""

    players: Annotated[
        str | None, _option(metavar="ANA,BO", help="The players' names, in seat order.")
    ] = None
    lock: Annotated[LockMode | None, _option(help="What counts as a lock.")] = None
    locked_face: Annotated[
        LockedFace | None, _option(help="The side of a locked hand that the camera sees.")
    ] = None
    mirrored: Annotated[
        bool | None, _option("--mirrored", help="The picture is a mirror image, as in a selfie.")
    ] = None
    scoring: Annotated[Scoring | None, _option(help="Who gets points for a right lock.")] = None
    last_out: Annotated[
        bool | None, _option("--last-out", help="End a round when all but one have locked.")
    ] = None
    bang: Annotated[BangRule | None, _option(help="Which Bang poses can shoot.")] = None
    needs_shout: Annotated[
        bool | None, _option("--needs-shout", help="A shot counts only with its shout.")
    ] = None
    profile: Annotated[
        str | None, _option(metavar="NAME", help="overhead, laptop, or one that you calibrated.")
    ] = None
    model: Annotated[
        Path | None, _option(metavar="FILE", help="Another MediaPipe hand_landmarker.task.")
    ] = None

    def applied_to(self, base: "Setup") -> "Setup":
        """`base`, changed by the options that were given."""
        from referee.game.pose import Face
        from referee.records.profiles import load_profile

        profile = load_profile(self.profile) if self.profile is not None else base.profile
        if self.locked_face:
            profile = replace(profile, locked_face=Face(self.locked_face))
        return replace(
            base,
            rules=replace(base.rules, **self._given(*_RULES)),
            profile=profile,
            names=base.names if self.players is None else parse_names(self.players),
            **self._given("mirrored", "model"),
        )

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}


def check_one_form(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise RefereeError("--json and --csv both print the result. Give one of them.")


def with_table_choices(command: Callable[..., None]) -> Callable[..., None]:
    """As `with_choices`, for a command that rules on no game."""
    return with_choices(command, without=_RULES)


def with_choices(
    command: Callable[..., None], without: Collection[str] = ()
) -> Callable[..., None]:
    """Give a command the shared options, which it receives as its `choices` parameter."""
    shared = [
        inspect.Parameter(f.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=f.type)
        for f in fields(Choices)
        if f.name not in without
    ]
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "choices"]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        choices = Choices(**{option.name: arguments.pop(option.name) for option in shared})
        command(choices=choices, **arguments)

    run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
    return run


def with_deck(setup: "Setup", deck: RealDeck) -> "Setup":
    from referee.records.taught_cards import load_deck

    return replace(setup, boxed_cards=load_deck()) if deck is RealDeck.BOXED else setup


@contextmanager
def speaking(lang: Language | None, *, for_programs: bool = False) -> Iterator[None]:
    """In this language, or else that of the window. What programs read is always English."""
    from referee.i18n import language, set_language
    from referee.records.settings import load_settings

    before = language()
    set_language("en" if for_programs else lang or load_settings()[0].language)
    try:
        yield
    finally:
        set_language(before)


def stored_settings() -> "Settings":
    """With a warning if they could not all be read."""
    from referee.records.settings import load_settings

    settings, fault = load_settings()
    if fault:
        warn(str(fault))
    return settings
