"""Roll call: everyone shows open palms, and gets a seat and a name."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from referee import words
from referee.club.club import Club
from referee.club.regulars import choose_look
from referee.engine.night.attendance import Attendance
from referee.engine.night.night import Night
from referee.engine.night.view import SeatView
from referee.engine.session import Session
from referee.game.events import Absence, Game
from referee.game.looks import cast, free_look
from referee.game.names import is_named, spelled_as
from referee.game.rules import Player
from referee.ruling.observations import Seat


class RollCall:
    def __init__(
        self,
        night: Night,
        session: Session,
        resumed: Game | None,
        head_starts_s: Mapping[str, float],
        club: Club,
    ) -> None:
        """`head_starts_s` are those that are remembered, by name."""
        self._night, self._session, self._club = night, session, club
        self._looks: dict[int, int] = {}  # by key, those that people chose
        self._fair_head_starts = lru_cache(maxsize=8)(club.fair_head_starts)
        names = night.setup.names
        self._head_starts_s = {} if night.match else {**head_starts_s}
        if resumed:
            stayed = [p for p in resumed.players if resumed.excused.get(p.seat) is not Absence.LEFT]
            names = tuple(player.name for player in stayed)
            self._head_starts_s |= {player.name: player.head_start_s for player in resumed.players}
        self.attendance = Attendance({})
        self.expect(names)
        self._calls = self._calls_begun = 0
        self.call = object()
        """It is another whenever the seats are to be found anew."""
        self._watching = night.setup.profile, night.plan.deck
        self._size: tuple[int, int] | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        seats = self.attendance.seats
        setup = replace(self._night.setup, names=tuple(map(self._name, seats)))
        players = tuple(
            replace(player, x=seat.place[0], y=seat.place[1], head_start_s=self._head_start_s(seat))
            for player, seat in zip(
                setup.players(replace(self._session.observations, seats=seats)), seats, strict=True
            )
        )
        looks = [self._looks.get(seat.key) or self._club.look(self._name(seat)) for seat in seats]
        return cast(players, looks)

    @property
    def fair_starts_s(self) -> dict[int, float]:
        """By seat, for those who have played enough. Empty if they have these already."""
        players, night = self.players, self._night
        names = tuple(sorted({p.name for p in players if self._club.look(p.name)}))
        by_name = self._fair_head_starts(names, night.setup.rules.scoring, night.plan)
        offered = [player for player in players if player.name in by_name]
        is_news = any(player.head_start_s != by_name[player.name] for player in offered)
        return {player.seat: by_name[player.name] for player in offered if is_news}

    @property
    def seats(self) -> tuple[SeatView, ...]:
        return tuple(
            SeatView(player, seat.key, self.attendance.entry(seat)[0], all(seat.hands))
            for player, seat in zip(self.players, self.attendance.seats, strict=True)
        )

    def expect(self, names: tuple[str, ...]) -> None:
        """Forget the seats. Those that are found next get these names, in order."""
        self.attendance = Attendance(dict(enumerate(names, 1)))

    def update(self) -> bool:
        """Returns whether the picture has been turned, which wants a new recording."""
        night, session = self._night, self._session
        frame = session.frame
        is_turned = frame is not None and frame.size != (self._size or session.first_size)
        if is_turned or self._watching != (night.setup.profile, night.plan.deck):
            self._size = frame.size if frame else None
            self.call_again()
        if self._calls_begun == self._calls:
            self.attendance.see(session.observations.seats)
        return is_turned

    def name(self, number: int, name: str, head_start_s: float | None) -> None:
        for seat in self.attendance.seats[number - 1 : number]:
            said_s = self.attendance.entry(seat)[1] if head_start_s is None else head_start_s
            self.attendance.enter(seat, name, said_s)

    def even_out(self) -> None:
        for number, head_start_s in self.fair_starts_s.items():
            seat = self.attendance.seats[number - 1]
            self.attendance.enter(seat, self.attendance.entry(seat)[0], head_start_s)

    def dress(self, number: int) -> None:
        looks = [player.look for player in self.players]
        for seat in self.attendance.seats[number - 1 : number]:
            self._looks[seat.key] = free_look(looks[number - 1], looks)

    def keep_looks(self) -> None:
        """Those that people chose stay with their names."""
        for player, seat in zip(self.players, self.attendance.seats, strict=True):
            is_chosen = seat.key in self._looks and is_named(player.name)
            if is_chosen and player.look != self._club.look(player.name):
                choose_look(self._club.log, player.name, player.look)

    def dismiss(self, number: int) -> None:
        for seat in self.attendance.seats[number - 1 : number]:
            self.attendance.remove(seat)
            self._session.ask(lambda referee, key=seat.key: referee.dismiss(key))  # type: ignore[misc]

    def call_again(self) -> None:
        night = self._night
        self._watching = night.setup.profile, night.plan.deck
        self.attendance.forget()
        self._looks.clear()
        self._calls, self.call = self._calls + 1, object()
        self._session.use(night.make_referee())
        # Until the new referee has taken over, the session still shows the old one's keys.
        self._session.ask(lambda _referee: setattr(self, "_calls_begun", self._calls_begun + 1))

    def _name(self, seat: Seat) -> str:
        return " ".join(self.attendance.entry(seat)[0].split()) or words.seat_name(seat.number)

    def _head_start_s(self, seat: Seat) -> float:
        """Unless people set one, it comes with the name."""
        said_s, known = self.attendance.entry(seat)[1], self._head_starts_s
        return known.get(spelled_as(self._name(seat), known), 0.0) if said_s is None else said_s
