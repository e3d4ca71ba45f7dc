"""Where the server's thread and the window's meet. Only the window's touches the game or draws."""

import time
from collections import OrderedDict, deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future

import msgspec

from referee import words
from referee.engine.night.commands import Command
from referee.export.pictures import ImageFile
from referee.game.cards import CARDS
from referee.game.names import is_named
from referee.i18n import language
from referee.web.figures import card_picture
from referee.web.head import head, idle_head, rows
from referee.web.presses import Press, command_of
from referee.web.queries import query
from referee.web.recaps import recaps
from referee.web.roles import Role
from referee.web.shown import Draw, Key, Offers
from referee.web.sitting import Sitting

_ROLES = Role.REMOTE, Role.SCOREBOARD
_KEPT_PICTURES = 200
_DRAWING_S = 0.008
"""In one frame of the window, no picture is begun after this."""
_MOST_REGULARS = 200


class Desk:
    """The server calls `press` and `picture`, and reads `sections`. The rest is the window's."""

    def __init__(self) -> None:
        self.sections: Mapping[Role, Mapping[str, bytes]] = {}
        self._presses: deque[tuple[Press, Future[bool]]] = deque()
        self._wishes: deque[tuple[str, Draw, Future[ImageFile | None]]] = deque()
        self._drawn: OrderedDict[str, ImageFile] = OrderedDict()
        self._pictures: Mapping[Role, Mapping[str, Draw]] = {}
        self._commands: Mapping[str, Command] = {}
        self._lasting: dict[Role, tuple[Offers, dict[str, bytes]]] = {}
        """What stays the same for a whole turn."""
        self._turn, self._state = 0, object()
        self._was_attended = self._has_news = False

    def press(self, press: Press) -> Future[bool]:
        """Whether it counted."""
        self._presses.append((press, answer := Future[bool]()))
        return answer

    def picture(self, role: Role, code: str) -> Future[ImageFile | None]:
        answer = Future[ImageFile | None]()
        draw, drawn = self._pictures.get(role, {}).get(code), self._drawn.get(code)
        if draw and not drawn:
            self._wishes.append((code, draw, answer))
        else:
            answer.set_result(drawn if draw else None)
        return answer

    def attend(self, look: Callable[[], Sitting], obey: Callable[[Command], object] = str) -> None:
        """Show the game as `look` gives it, and hand `obey` each command that counts."""
        self._was_attended = True
        self._publish(sitting := look())
        while self._presses:
            press, answer = self._presses.popleft()
            if answer.set_running_or_notify_cancel():
                command = command_of(press, sitting.view, self._turn, self._commands)
                if counts := command is not None and sitting.host is not None:
                    assert command
                    obey(command)
                    self._publish(sitting := look())
                answer.set_result(counts)

    def update(self) -> bool:
        """Call it once a frame, after any `attend`. Returns whether the pages have news."""
        if not self._was_attended:
            self._publish(None)
            while self._presses:
                if (answer := self._presses.popleft()[1]).set_running_or_notify_cancel():
                    answer.set_result(False)
        self._draw()
        has_news, self._has_news, self._was_attended = self._has_news, False, False
        return has_news

    def _publish(self, sitting: Sitting | None) -> None:
        if (state := _state_of(sitting)) != self._state:
            self._turn += 1
            self._lasting = {role: _lasting(sitting, role) for role in _ROLES}
        self._state = state
        sections, pictures = {}, {}
        for role, (lasting, parts) in self._lasting.items():
            offers = Offers(may_press=lasting.may_press)
            now = {
                "head": head(sitting, offers, self._turn) if sitting else idle_head(self._turn),
                "rows": rows(sitting, offers) if sitting else [],
            }
            sections[role] = parts | _encoded(now)
            pictures[role] = lasting.pictures | offers.pictures
            if role is Role.REMOTE:
                self._commands = lasting.commands | offers.commands
        self._has_news |= sections != self.sections
        self._pictures, self.sections = pictures, sections

    def _draw(self) -> None:
        until_s = time.perf_counter() + _DRAWING_S
        while self._wishes and time.perf_counter() < until_s:
            code, draw, answer = self._wishes.popleft()
            if answer.set_running_or_notify_cancel():
                if image := self._drawn.get(code) or draw():
                    self._drawn[code] = image
                answer.set_result(image)
        while len(self._drawn) > _KEPT_PICTURES:
            self._drawn.popitem(last=False)


def _state_of(sitting: Sitting | None) -> object:
    """All that a question or a button depends on. When it changes, a new turn begins."""
    if sitting is None:
        return language()
    view, host = sitting.view, sitting.host
    offer = view.offer and (view.offer.may_be, view.offer.is_swap, view.offer.has_room)
    seats = [seat.key for seat in view.seats]
    unknown = [card.key for card in host.unknown_cards] if host else []
    game = view.seed, view.phase, view.is_paused, view.played, view.corrections, view.result.players
    return language(), sitting.upright_cards, view.plan, game, offer, seats, unknown


def _lasting(sitting: Sitting | None, role: Role) -> tuple[Offers, dict[str, bytes]]:
    offers = Offers(may_press=bool(role is Role.REMOTE and sitting and sitting.host))
    is_labelled = sitting is None or sitting.upright_cards
    parts: dict[str, object] = {
        "query": query(sitting, offers) if sitting else None,
        "recaps": recaps(sitting, offers) if sitting else [],
        # A page loads these ahead, so that a deal shows at once.
        "deck": [card_picture(offers, card, labelled=is_labelled) for card in (*CARDS, None)],
    }
    if sitting and offers.may_press:
        view = sitting.view
        names = view.awaited or [regular.name for regular in view.regulars]
        parts["names"] = list(filter(is_named, names))[:_MOST_REGULARS]
        parts["palette"] = [
            Key(words.card_name(card), str(card), picture=card_picture(offers, card))
            for card in CARDS
        ]
    return offers, _encoded(parts)


def _encoded(parts: Mapping[str, object]) -> dict[str, bytes]:
    return {name: msgspec.json.encode(part) for name, part in parts.items()}
