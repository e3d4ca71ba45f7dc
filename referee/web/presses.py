"""What a remote sends, and the command that it stands for, if the game still allows it."""

import unicodedata
from collections.abc import Mapping

import msgspec

from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.night.commands import Command
from referee.engine.night.view import NightView
from referee.game.answers import put_in_order
from referee.game.asks import About
from referee.game.cards import CARDS
from referee.game.events import Corrected, Deck, Entered
from referee.game.names import LONGEST_NAME, tidy_name
from referee.web.queries import cards_due

_CARDS = {str(card): card for card in CARDS}


class KeyPress(msgspec.Struct, tag="key"):
    turn: int
    code: str


class OrderPress(msgspec.Struct, tag="order"):
    turn: int
    seats: tuple[int, ...]
    tied: int = 1


class CardsPress(msgspec.Struct, tag="cards"):
    turn: int
    round: int
    cards: tuple[str, ...]


class NamePress(msgspec.Struct, tag="name"):
    """Typing takes time, so it needs no turn: only that the name is still as it was."""

    key: int
    was: str
    name: str


Press = KeyPress | OrderPress | CardsPress | NamePress


def command_of(
    press: Press, view: NightView, turn: int, offered: Mapping[str, Command]
) -> Command | None:
    """A press counts only in the turn in which it was offered, so the first answer stands."""
    match press:
        case NamePress():
            return _naming(press, view)
        case KeyPress(code=code) if press.turn == turn or isinstance(offered.get(code), do.Pause):
            return offered.get(code)
        case OrderPress() if press.turn == turn:
            return _ordering(press, view)
        case CardsPress() if press.turn == turn:
            return _entering(press, view)
    return None


def _naming(press: NamePress, view: NightView) -> Command | None:
    letters = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in press.name)
    name = tidy_name("".join(letters))[:LONGEST_NAME].strip()
    for seat in view.seats:
        if (seat.key or seat.player.seat, seat.typed) == (press.key, press.was):
            return do.Name(seat.player.seat, name)
    return None


def _ordering(press: OrderPress, view: NightView) -> Command | None:
    for shown, ask in view.result.questions[:1] if view.phase is Phase.VERDICT else ():
        asked = shown.asked(About.ORDER)
        most_tied = len(asked) if any(outcome.place == 1 for outcome in asked) else 1
        fits = sorted(press.seats) == [o.seat for o in asked] and 1 <= press.tied <= most_tied
        if ask.about is About.ORDER and fits:
            return Corrected(tuple(put_in_order(shown, press.seats, press.tied)))
    return None


def _entering(press: CardsPress, view: NightView) -> Command | None:
    is_open = view.phase in (Phase.ENTRY, Phase.VERDICT, Phase.OVER)
    for played in view.played if is_open and view.plan.deck is not Deck.SCREEN else ():
        least, most = cards_due(played)
        fits = least <= len(press.cards) <= most and set(press.cards) <= _CARDS.keys()
        if played.round.number == press.round and fits:
            return Entered(press.round, tuple(_CARDS[name] for name in press.cards))
    return None
