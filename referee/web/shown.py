"""What the remote and the scoreboard show, as values. `pages/shown.d.ts` is the same."""

import hashlib
from collections.abc import Callable, Hashable

import msgspec

from referee.draw.primitives.theme import seat_colour
from referee.engine.night.commands import Command
from referee.export.pictures import ImageFile
from referee.game.rules import Player

Draw = Callable[[], ImageFile | None]


class Part(msgspec.Struct, omit_defaults=True):
    pass


class Key(Part):
    """A button. A press sends its `code` back."""

    label: str
    code: str
    style: str = ""
    colour: str = ""
    picture: str = ""
    warning: str = ""
    """Asked before the press is sent."""


class Group(Part):
    keys: list[Key]
    title: str = ""


class Figure(Part):
    picture: str
    caption: str = ""
    angle: int = 0
    style: str = ""


class Head(Part):
    turn: int
    phase: str
    title: str
    prompt: str = ""
    notice: str = ""
    count: int = 0
    cards: list[Figure] = []
    table: Figure | None = None
    keys: list[Key] = []


class Row(Part):
    """A player."""

    key: int
    name: str
    face: str
    colour: str
    typed: str = ""
    score: int | None = None
    note: str = ""
    keys: list[Key] = []


class Picker(Part):
    """For a round's cards."""

    round: int
    least: int
    most: int
    chosen: list[str]
    table: Figure | None = None


class Query(Part):
    title: str
    why: str = ""
    figures: list[Figure] = []
    groups: list[Group] = []
    racers: list[Key] = []
    """For an order. Their codes are their seats."""
    may_tie: bool = False
    picker: Picker | None = None


class Ruling(Part):
    """One player's part in a round."""

    name: str
    colour: str
    token: str
    story: str
    gains: str = ""
    picture: str = ""
    groups: list[Group] = []


class Recap(Part):
    """A round that has ended."""

    title: str
    headline: str
    cards: list[Figure]
    target: list[Figure]
    rulings: list[Ruling]
    picker: Picker | None = None


class Offers:
    """The commands and pictures that a page has been told of. It can ask for no others."""

    def __init__(self, *, may_press: bool) -> None:
        self.may_press = may_press
        self.commands: dict[str, Command] = {}
        self.pictures: dict[str, Draw] = {}

    def key(self, label: str, command: Command, style: str = "", **looks: str) -> Key:
        self.commands[code := _code(command)] = command
        return Key(label, code, style, **looks)

    def player_key(self, player: Player, command: Command) -> Key:
        return self.key(player.name, command, colour=colour_of(player))

    def picture(self, of: Hashable, draw: Draw) -> str:
        """`of` holds all that the picture depends on."""
        self.pictures[code := _code(of)] = draw
        return f"pictures/{code}"


def colour_of(player: Player) -> str:
    return "#{:02x}{:02x}{:02x}".format(*seat_colour(player.look))


def _code(value: object) -> str:
    return hashlib.blake2s(repr(value).encode(errors="replace"), digest_size=8).hexdigest()
