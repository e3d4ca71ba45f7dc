"""The host of a game night: from the roll call, through each game, to a rematch."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee import words
from referee.club.club import Club
from referee.club.tonight import Tonight
from referee.engine.flow.base import Phase
from referee.engine.flow.table import TableFlow
from referee.engine.judge import seems_mirrored
from referee.engine.live import LiveGame, new_game
from referee.engine.night import commands as do
from referee.engine.night.commands import Command
from referee.engine.night.door import Door
from referee.engine.night.fists import FistWatch
from referee.engine.night.game_view import game_view
from referee.engine.night.night import Night
from referee.engine.night.resuming import Resumed, resumed_with, seats_on_resuming
from referee.engine.night.roll_call import RollCall
from referee.engine.night.view import NightView
from referee.engine.night.voices import TableVoices
from referee.engine.session import Session
from referee.errors import RefereeError
from referee.game.events import Absence, Decision, Event, Game, Redealt, Removed, Undone
from referee.game.names import name_key
from referee.game.rules import MOST_PLAYERS, Player
from referee.i18n import _
from referee.observe.advice import Advice
from referee.observe.cards.sighting import SeenCard
from referee.records.games import GameLog
from referee.records.settings import Settings

DESERTED_S = {Phase.ROLL_CALL: 20.0, Phase.OVER: 45.0}
_ABANDONED_S = 180.0  # in a game


class Host:
    """Call `update` often, and all of it from one thread. The session is the caller's to close."""

    def __init__(
        self,
        night: Night,
        session: Session,
        resumed: Resumed | None = None,
        settings: Callable[[], Settings] = Settings,
        remember: Callable[..., object] = dict,
    ) -> None:
        """`remember` is given the settings that change, as keywords."""
        self.night, self.session, self.resumed = night, session, resumed
        self._settings, self._remember = settings, remember
        self.notices: list[str] = []
        """Things to tell people. A front takes them out."""
        self.live: LiveGame | None = None
        self.clears_up = False
        """Whether a table that everyone has left gets a new roll call."""
        game = resumed[0] if resumed else None
        self._club = Club.or_empty(night.log)
        self._tonight = Tonight(self._club.ledger.games)
        self._roll_call = RollCall(night, session, game, settings().head_starts_s, self._club)
        self._door: Door | None = None
        self._fists = FistWatch()
        self._voices = TableVoices(session.listener)
        self._listens = session.listener.sound is not None
        self._paused = False
        self._troubles = self._rounds = 0
        self._seen_s = 0.0
        self._record()

    @property
    def flow(self) -> TableFlow:
        assert self.live and isinstance(self.live.flow, TableFlow)
        return self.live.flow

    @property
    def phase(self) -> Phase:
        return self.live.flow.phase if self.live else Phase.ROLL_CALL

    @property
    def unknown_cards(self) -> list[SeenCard]:
        """The boxed cards that people can name, while a round waits for its cards."""
        if not (self.live and self.live.learner and self.phase is Phase.ENTRY):
            return []
        cards = self.flow.unknown_cards(self.flow.game.played[-1].round.number)
        return [card for card in cards if card.face]

    @property
    def view(self) -> NightView:
        seen, night = self.session.observations, self.night
        if self._door:
            view = replace(game_view(self.flow), offer=self._door.offer, is_paused=self._paused)
            if view.phase is Phase.OVER:
                view = replace(view, wins_tonight=self._tonight.wins_with(self.flow.game))
        else:
            game = self.resumed[0] if self.resumed else None
            rules = (game.began.rules, game.began.plan) if game else (night.setup.rules, night.plan)
            seats = tuple(map(self._voices.marked, self._roll_call.seats))
            view = NightView(Phase.ROLL_CALL, *rules, seats, seen.until_s)
            if game or night.match:
                names = night.match.names if night.match else ()
                view = replace(view, awaited=tuple(p.name for p in game.players) if game else names)
            else:
                view = replace(view, fair_starts_s=self._roll_call.fair_starts_s)
        return replace(
            view,
            advice=tuple(advice for advice in Advice if advice in seen.advice),
            has_ended=seen.finished,
            is_recorded=night.record is not None,
            can_start=self._can_start,
            fists=self._fists.share,
            is_match=self._is_match,
            regulars=self._club.regulars,
        )

    def update(self) -> tuple[Event, ...]:
        """Catch up with the camera. Returns what has happened in the game since the last call."""
        events: tuple[Event, ...] = ()
        if self.live and self._door:
            events = self.live.update(paused=self._paused)
            self._door.update()
            self.night.evidence.follow(self.live)
            self._warn(self.live)
        elif self._roll_call.update():
            self._record()
        self._follow_sound()
        self._watch_hands()
        return events

    def do(self, command: Command) -> None:
        match command:
            case do.Start() if self._can_start:
                self._rematch() if self.live else self._start()
            case do.CountAgain():
                self._count_again()
            case do.Hold() | do.LookBack() if self.live is None:
                self._fists = FistWatch()
            case _ if self.live:
                self._do_in_game(command)
            case do.Name(seat, name, head_start_s):
                self._roll_call.name(seat, name, head_start_s)
                self._fists = FistWatch()
            case do.Dress(seat):
                self._roll_call.dress(seat)
            case do.TeachShout(seat):
                seats = self._roll_call.seats
                self._voices.teach(next((s for s in seats if s.player.seat == seat), None))
            case do.ForgetShout(seat):
                for shown in self._roll_call.seats[seat - 1 : seat]:
                    self._voices.forget(shown)
            case do.EvenOut() if not (self.resumed or self._is_match):
                self._roll_call.even_out()
            case do.Dismiss(seat):
                self._roll_call.dismiss(seat)
            case do.CloseRollCall():
                self._close_roll_call()
            case do.Record(wanted):
                self.night.choose_recording(self.session, wanted=wanted)
                self._record()

    def begin(self, live: LiveGame) -> None:
        """Host this game from now on."""
        self.end_game()
        self.live = live
        self.night.begin(live)
        head_starts_s = {} if self._is_match else self._settings().head_starts_s
        self._door = Door(self.session, self.flow, self.night.setup, head_starts_s, self._club)
        self._fists, self._paused = FistWatch(), False
        self._troubles, self._rounds = 0, len(live.flow.game.played)

    def end_game(self) -> None:
        """Store all that is left of the game, if there is one."""
        if self.live:
            self.live.save(wait=True)
            self._warn(self.live)
            self.night.evidence.close()
            self._tonight.add(self.live.flow.game)
        self.live = self._door = None

    @property
    def _is_match(self) -> bool:
        game = self.live.flow.game if self.live else self.resumed and self.resumed[0]
        return bool(self.night.match or (game and game.began.match))

    @property
    def _can_start(self) -> bool:
        if self.live:
            is_over = self.phase is Phase.OVER
            return is_over and not (self.session.observations.finished or self._is_match)
        players, match = self._roll_call.players, self.night.match
        if match and len({name_key(p.name) for p in players} & set(map(name_key, match.names))) < 2:
            return False
        seats = seats_on_resuming(self.resumed[0], players) if self.resumed else players
        return bool(players) and len(seats) <= MOST_PLAYERS

    def _do_in_game(self, command: Command) -> None:
        flow, door = self.flow, self._door
        assert door
        count = len(flow.game.players)
        match command:
            case do.GoOn():
                flow.go_on()
            case do.Pause(paused):
                self._paused = paused
            case do.Hold():
                flow.hold()
                self._fists = FistWatch()
            case do.LookBack() if flow.phase in (Phase.VERDICT, Phase.OVER):
                flow.linger()
            case do.DealAgain() if flow.phase is Phase.RACE:
                flow.abandon_round()
            case do.DealAgain() if flow.phase in (Phase.VERDICT, Phase.ENTRY):
                flow.decide(Redealt(flow.game.played[-1].round.number))
            case do.NameCard(key, kind):
                for card in self.unknown_cards:
                    if card.key == key and card.face:
                        self.night.learner.teach(card.face, kind)
            case do.FinishNow():
                flow.finish_now()
            case do.Dismiss(seat) | Removed(seat):
                if flow.can_remove and 1 <= seat <= len(flow.game.players):
                    flow.decide(Removed(seat))
            case _ if isinstance(command, do.SeatCommand):
                door.do(command)
            case _ if isinstance(command, Decision | Undone) and flow.phase is not Phase.RACE:
                flow.decide(command)
        if len(flow.game.players) != count:
            door.update()  # its offer names seats by their numbers

    def _follow_sound(self) -> None:
        """A recording has a sound track from its first frame or not at all, so it begins anew."""
        listens = self.session.listener.sound is not None
        if listens:
            seats = game_view(self.flow).seats if self.live else self._roll_call.seats
            self._voices.update(seats, self._roll_call.call, is_playing=self.live is not None)
        if listens != self._listens and not self.live:
            self._listens = listens
            self._record()

    def _watch_hands(self) -> None:
        seen, phase = self.session.observations, self.phase
        seats = self.flow.observations.seats if self.live else self._roll_call.attendance.seats
        present = [seat for seat in seats if not (self.live and seat.number in self.flow.out)]
        self.session.awaits_signal = phase in DESERTED_S or self.flow.wants_palms
        if any(any(seat.hands) for seat in seats) or not seats:
            self._seen_s = seen.until_s
        is_deserted = seen.until_s - self._seen_s > DESERTED_S.get(phase, _ABANDONED_S)
        if self.clears_up and is_deserted and not self.night.match:
            self._seen_s, self.resumed = seen.until_s, None
            self._count_again()
            self._roll_call.expect(())
        elif phase in DESERTED_S and self._fists.see(present, seen.until_s):
            self.do(do.Start())

    def _close_roll_call(self) -> tuple[Player, ...]:
        roll_call = self._roll_call
        players, keys = roll_call.players, roll_call.attendance.close()
        names = [player.name for player in players]
        self.session.ask(lambda referee: referee.fix_seats(names, keys))
        self.session.holds_shape = True
        if not self._is_match:
            self._keep_names(tuple(seat.typed for seat in roll_call.seats), players)
        return players

    def _keep_names(self, typed: tuple[str, ...], players: Sequence[Player]) -> None:
        setup = self.night.setup
        self.night.setup = replace(setup, names=(*typed, *setup.names[len(typed) :]))
        head_starts_s = {**self._settings().head_starts_s}
        head_starts_s |= {player.name: player.head_start_s for player in players}
        self._remember(names=typed, head_starts_s={n: s for n, s in head_starts_s.items() if s})

    def _start(self) -> None:
        players, night = self._close_roll_call(), self.night
        self._roll_call.keep_looks()
        self._voices.teach(None)
        if self.resumed is None:
            self._play(self._new_game(players), GameLog(night.log))
            return
        (game, log), self.resumed = self.resumed, None
        seats = seats_on_resuming(game, players)
        game, found = resumed_with(game, seats), self._roll_call.attendance.seats
        keys = [found[player.seat - 1].key if player else None for player in seats]
        names = [player.name for player in game.players]
        self.session.ask(lambda referee: referee.fix_seats(names, keys))
        self._play(game, log)

    def _rematch(self) -> None:
        """Those who left or sat the last round out don't start. Their palms get them a seat."""
        flow, staying = self.flow, self._staying()
        seats = flow.observations.seats
        posts = [seats[player.seat - 1].post for player in staying]
        players = tuple(replace(player, seat=number) for number, player in enumerate(staying, 1))
        names = [player.name for player in players]
        self.flow.removed, removed = [], flow.removed
        for seat in removed:
            self._roll_call.attendance.false_seats.append((seat.x, seat.y))
            self.session.ask(lambda referee, key=seat.key: referee.dismiss(key))  # type: ignore[misc]
        self.session.ask(lambda referee: referee.fix_seats(names, posts))
        self._record()
        self._play(self._new_game(players), GameLog(self.night.log))

    def _staying(self) -> list[Player]:
        views = game_view(self.flow).seats
        at_table = [seat for seat in views if seat.absence is not Absence.LEFT]
        return [seat.player for seat in [s for s in at_table if not s.absence] or at_table or views]

    def _count_again(self) -> None:
        if self.live:
            staying = self._staying()
            named = (p.name if p.name != words.seat_name(p.seat) else "" for p in staying)
            self._keep_names(typed := tuple(named), staying)
            self.end_game()
            self._club = club = Club.or_empty(self.night.log)
            head_starts_s = self._settings().head_starts_s
            self._roll_call = RollCall(self.night, self.session, None, head_starts_s, club)
            self._roll_call.expect(typed)
            self._record()
        self._fists = FistWatch()
        self._roll_call.call_again()

    def _new_game(self, players: tuple[Player, ...]) -> Game:
        night = self.night
        game = new_game(players, night.setup, night.plan, night.next_seed())
        if match := night.match:
            return Game(replace(game.began, match=match.key, is_play_off=match.is_play_off))
        return game

    def _play(self, game: Game, log: GameLog) -> None:
        setup, frame = self.night.setup, self.session.frame
        self.notices += (
            words.teach_again(n, setup.profile.name) for n in setup.outdated(game.players)
        )
        rude = self._settings().allow_rude
        flow = TableFlow(game, frame.time_s if frame else 0.0, allow_rude=rude)
        false_seats = self._roll_call.attendance.false_seats
        self.begin(LiveGame(self.session, flow, log, setup.profile, false_seats))

    def _record(self) -> None:
        try:
            self.night.start_recording(self.session)
        except RefereeError as error:
            self.night.record = None
            self.notices.append(str(error))

    def _warn(self, live: LiveGame) -> None:
        result = live.flow.game.result
        if len(result.rounds) > self._rounds >= 1 and seems_mirrored(result):
            self.notices.append(_("Left and right seem swapped. Is the camera’s picture mirrored?"))
        self._rounds = len(result.rounds)
        for trouble in live.troubles[self._troubles :]:
            self.notices.append(_("The game goes on, but is not being saved.") + f" {trouble}")
        self._troubles = len(live.troubles)
