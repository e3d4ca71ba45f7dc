"""Brings up each screen in turn, over one rendered round that the referee really watches.

The nine rounds before it are made up from its locks, and its cards are padded to ten.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

import pygame

from referee.draw.overlays.footage import Footage
from referee.draw.primitives.cards import card_picture
from referee.engine.flow.table import COUNTDOWN_S, TableFlow
from referee.engine.learner import Learner
from referee.engine.live import LiveGame, new_game
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.engine.night.night import Night
from referee.engine.night.view import Offer
from referee.engine.session import Session, State, Status
from referee.engine.setup import Setup
from referee.game.cards import CARDS, Card, parse_cards
from referee.game.deck import ROUNDS
from referee.game.events import Absence, Dealt, Deck, Ended, Excused, Game, Joined, Plan
from referee.game.kinds import KINDS
from referee.game.lock import Lock, Played, Reading, Round
from referee.game.pose import BANG, Pair, Side
from referee.game.rules import Player
from referee.game.shouts import SeatShout
from referee.i18n import N_, _
from referee.records.games import GameLog
from referee.records.rounds import read_rounds, rounds_beside
from referee.ruling.rounds import play_round
from referee.ui.cameras import CameraPicker
from referee.ui.cards.known import KnownCards
from referee.ui.cards.naming import NamingScene
from referee.ui.cards.teach import TeachCards
from referee.ui.chooser import FileChooser
from referee.ui.game.amend import Amend
from referee.ui.game.attract import show_attract
from referee.ui.game.house_rules import HouseRules
from referee.ui.game.night import NightScene
from referee.ui.game.people import People
from referee.ui.game.placement import Mount
from referee.ui.game.tutorial import Tutorial
from referee.ui.game.unfinished import UnfinishedGames
from referee.ui.kiosk import Keypad
from referee.ui.menu import Menu
from referee.ui.settings import SettingsScene
from referee.ui.widgets import Ui
from referee.video.packed import PackedFrames
from referee.video.sources.faults import Fault, SourceLost
from referee.video.sources.phone import PhoneLost
from referee.vision.cards.face import SIZE, CardFace
from referee.vision.cards.taught import Taught, TaughtDeck
from referee.web.roles import Role
from referee.words import card_name
from tools.driver import Driver
from tools.screenshots.extras import Screen, phone_screens, shout_screens

_PADDING = parse_cards("L-ring R-open L-bang R-thumb R-middle")
_ROLL_CALL_S = 2.5
_SEED = 3


class Stage:
    def __init__(self, driver: Driver, video: Path, names: tuple[str, ...]) -> None:
        self.driver, self.app = driver, driver.app
        self.night = Night(Setup(names=names), camera=str(video))
        self.session: Session = self.night.open_session()
        self._film = film = PackedFrames(lossless=True)
        self.session.on_frame = lambda frame, _seen: film.add(frame)
        self.app.remember(motion=False)
        (filmed,) = read_rounds(rounds_beside(video))
        padding = _PADDING[: (ROUNDS - len(filmed.cards)) // 2] * 2
        self.round = Round(ROUNDS, filmed.start_s, (*filmed.cards, *padding))

    def screens(self) -> Iterator[Screen]:
        """Each one's name, and what brings it up on an empty stack. The film moves on between."""
        self.session.advance(_ROLL_CALL_S)
        yield from self._before_the_game()
        yield "waiting", lambda: self._table(self._flow(self._game(), _ROLL_CALL_S))
        yield "countdown", lambda: self._table(self._counting(_ROLL_CALL_S))
        self._film_until(lambda locks: 2 * locks >= len(self.night.setup.names))
        yield "players", lambda: self.driver.open(People(self.app, self._table(self._crowded())))
        yield "offer", partial(self._offering, ())
        yield "offer-whose", partial(self._offering, (1, 2))
        yield "offer-swap", partial(self._offering, (1, 2), is_swap=True)
        yield "race", self._racing
        yield "race-easy", lambda: self._racing(easy=True)
        yield "race-boxed", lambda: self._racing(Deck.BOXED)
        yield "pause", self._then(self._racing, N_("Pause"))
        self._film_until(lambda locks: locks == len(self.night.setup.names))
        self._film.close()
        yield from self._after_the_round()
        self.session._status = Status(
            State.LOST, SourceLost(Fault.STREAM_DOWN, "192.168.1.20:8080")
        )
        yield "camera-lost", lambda: self._ended(self._played())
        self.session._status = Status(State.LOST, PhoneLost(self.app.phones.address(Role.CAMERA)))
        yield "phone-lost", lambda: self._ended(self._played())
        yield "phone-lost-roll-call", self._roll_call

    def _before_the_game(self) -> Iterator[Screen]:
        app, night, driver = self.app, self.night, self.driver
        yield "menu", lambda: driver.open(Menu(app, night))
        yield "settings", lambda: driver.open(SettingsScene(app, night))
        yield "house-rules", lambda: driver.open(HouseRules(app, night))
        yield "camera", lambda: driver.open(CameraPicker(app, print))
        yield "files", lambda: driver.open(FileChooser(app, _("Replay"), print))
        yield "my-cards-empty", lambda: driver.open(KnownCards(app, Night(Setup())))
        yield "my-cards", self._known_cards
        yield "name-card", self._naming
        yield "teach-cards", lambda: driver.open(_KeptTeaching(app, self.session, Learner()))
        yield (
            "calibrate",
            self._then(lambda: driver.open(SettingsScene(app, night)), N_("Calibrate")),
        )
        games = [(self._game(), GameLog(night.log))] * 7
        yield "unfinished", lambda: driver.open(UnfinishedGames(app, games, print))
        yield "keypad", lambda: driver.open(Keypad(app, "1234", print))
        yield "attract", lambda: driver.open(_Attract(app, night, self.session))
        yield "roll-call", self._roll_call
        yield from phone_screens(driver)
        yield from shout_screens(driver, lambda: driver.open(_Kept(app, night, self.session)).host)
        yield "roll-call-resumed", lambda: driver.open(_Kept(app, night, self.session, games[0]))
        for mount in Mount:
            yield f"place-{mount.name.lower()}", partial(self._placing, mount)
        yield "tutorial-offer", self._then(self._roll_call, N_("Start"))
        for page in range(6):
            yield f"tutorial-{page + 1}", partial(self._tutorial, page)

    def _after_the_round(self) -> Iterator[Screen]:
        played = self._played()
        blank = replace(played, round=replace(played.round, cards=()))
        lock = played.locks[2]
        left, right = (
            replace(Reading.of(self.round.target[s]), points=lock.hands[s].points) for s in Side
        )
        blurred = replace(right, open=(*right.open[:3], 0.5, right.open[4]))
        doubtful = replace(lock, hands=Pair(left, blurred))
        yield "verdict", lambda: self._ended(played)
        yield "amend", partial(self._amending, played)
        for name, unsure in (("unsure", doubtful), ("unseen", Lock(lock.time_s, seen=False))):
            yield name, partial(self._ended, replace(played, locks={**played.locks, 2: unsure}))
        yield from self._asks(played)
        yield "enter-cards", lambda: self._entering(blank)
        yield "enter-fingers", self._then(lambda: self._ended(blank), N_("The ten fingers"))
        agreed = replace(played.locks[1], hands=Pair(*map(Reading.of, (BANG, BANG))))
        misread = Played(replace(self.round, unchecked=True), {1: agreed, 2: agreed})
        yield "check-cards", partial(self._ended, misread)
        yield "podium", lambda: self._podium(played)
        yield "welcome", partial(self._welcoming, played)

    def _asks(self, played: Played) -> Iterator[Screen]:
        """The same locks, as if the camera had missed some of it."""
        target, first = self.round.target, played.locks[1]
        right = {
            seat: replace(
                lock,
                time_s=first.time_s + 0.12 * (seat - 1),
                hands=Pair(
                    *(replace(Reading.of(target[s]), points=lock.hands[s].points) for s in Side)
                ),
            )
            for seat, lock in played.locks.items()
        }

        def hidden(for_s: float, *seats: int) -> Played:
            locks = {s: replace(right[s], from_s=right[s].time_s - for_s) for s in seats}
            return replace(played, locks=right | locks)

        guns = replace(self.round, cards=parse_cards("L-bang R-bang"))
        gun = replace(first, hands=Pair(*map(Reading.of, guns.target)), shot_in_doubt=True)
        yield "hidden", partial(self._ended, hidden(0.9, 1))
        yield "order", partial(self._ended, hidden(0.3, 2))
        yield "order-of-all", partial(self._ended, hidden(0.45, *right))
        yield "shot", partial(self._ended, Played(guns, {1: gun}))
        heard = Played(guns, {1: gun}, shouts=(SeatShout(gun.time_s - 1, None),))
        yield "shout", partial(self._ended, heard)
        yield "duel", partial(self._ended, self.duel())
        yield "slow-motion", partial(self._replaying, self.duel(), N_("Slow motion"))
        yield "amend-shot", partial(self._amending, self.duel())
        yield "slow-motion-shot", partial(self._replaying_shot, self.duel())
        yield (
            "shot-unseen",
            partial(self._ended, Played(guns, {1: replace(gun, shot_in_doubt=False)})),
        )
        yield "amend-order", partial(self._amending, replace(played, locks=right))
        yield (
            "wrong-call",
            self._then(partial(self._ended, played), N_("The referee got this wrong")),
        )

    def duel(self) -> Played:
        """The first two seats are right, a blink apart, and shoot each other."""
        played, round_ = self._played(), replace(self.round, cards=parse_cards("L-bang R-bang"))
        locks = {seat: _sure(lock) for seat, lock in played.locks.items()}
        for seat, victim in ((1, 2), (2, 1)):
            lock = locks[seat]
            hands = (
                replace(Reading.of(round_.target[s]), points=lock.hands[s].points) for s in Side
            )
            time_s = played.locks[2].time_s + 0.08 * (2 - seat)
            locks[seat] = Lock(time_s, Pair(*hands), aimed=frozenset(Side), aim=victim)
        return Played(round_, locks)

    def _crowded(self) -> TableFlow:
        """Of eight players, one has left and one sits out."""
        flow = self._flow(self._game(), _ROLL_CALL_S)
        for seat in range(len(flow.game.players) + 1, 9):
            flow.note(Joined(Player(seat, f"Guest {seat}", 0.5, 0.5)))
        flow.note(Excused(7, Absence.LEFT))
        flow.note(Excused(8, Absence.SITS_OUT))
        return flow

    def _offering(self, may_be: tuple[int, ...], *, is_swap: bool = False) -> None:
        door = self._table(self._flow(self._game(), _ROLL_CALL_S))._door
        assert door
        door.offer = Offer((0.5, 0.8), may_be, True, 0.6, is_swap)
        door.update = lambda: None  # type: ignore[method-assign]

    def _welcoming(self, played: Played) -> None:
        flow = self._ended(played).flow
        flow.note(Joined(Player(len(flow.game.players) + 1, "Guest", 0.5, 0.5)))

    def _replaying(self, played: Played, label: str) -> None:
        self._ended(played)
        self._watch(label)

    def _replaying_shot(self, played: Played) -> None:
        self._amending(played)
        self._watch(N_("Replay the shot"))

    def _watch(self, label: str) -> None:
        self.driver.click(_(label))
        self.driver.now_s += 2.8

    def _known_cards(self) -> None:
        night = Night(Setup())
        kinds = (*CARDS, *KINDS)
        night.learner.deck = TaughtDeck(tuple(map(Taught, kinds, cycle(map(_face, CARDS)))))
        self.driver.open(KnownCards(self.app, night))

    def _naming(self) -> None:
        unknown = [(_face(card), CARDS[:3]) for card in CARDS[:2]]
        self.driver.open(NamingScene(self.app, Learner(), lambda: unknown))

    def _amending(self, played: Played) -> None:
        host = self._ended(played)
        self.driver.open(Amend(self.app, host, ROUNDS, 2, Footage(None, self.night.evidence.at)))

    def _then(self, bring_up: Callable[[], object], label: str) -> Callable[[], None]:
        def and_click() -> None:
            bring_up()
            self.driver.click(_(label))

        return and_click

    def _film_until(self, enough: Callable[[int], bool]) -> None:
        while not enough(len(self._played().locks)) and not self.session.observations.finished:
            self.session.advance(self.session.observations.until_s + 0.2)

    def _played(self) -> Played:
        seen = self.session.observations
        return play_round(seen, self.round, self.night.setup.players(seen), self.night.setup.rules)

    def _game(self, deck: Deck = Deck.SCREEN) -> Game:
        players = self.night.setup.players(self.session.observations)
        game = new_game(players, self.night.setup, Plan(deck), _SEED)
        hands = Pair(*map(Reading.of, self.round.target))
        for number in range(1, ROUNDS):
            round_ = Round(number, 0.0, entered=self.round.target)
            order = players[number % len(players) :] + players[: number % len(players)]
            locks = {p.seat: Lock(1.5 + number / 7 + i, hands) for i, p in enumerate(order[:3])}
            game = game.after(Dealt(round_)).after(Ended(Played(round_, locks), {}))
        return game

    def _flow(self, game: Game, now_s: float) -> TableFlow:
        flow = TableFlow(game, now_s)
        flow.abandon_round()
        return flow

    def _table(self, flow: TableFlow) -> Host:
        scene, live = _Kept(self.app, self.night, self.session), LiveGame(self.session, flow, None)
        live.first_round = ROUNDS
        with patch("referee.engine.night.evidence.PackedFrames", return_value=self._film):
            scene.host.begin(live)
        return self.driver.open(scene).host

    def _counting(self, from_s: float, deck: Deck = Deck.SCREEN) -> TableFlow:
        flow = self._flow(self._game(deck), from_s)
        flow.go_on()
        flow.update(from_s, self.session.observations)
        return flow

    def _racing(self, deck: Deck = Deck.SCREEN, *, easy: bool = False) -> None:
        self.app.remember(upright_cards=easy)
        flow = self._counting(self.round.start_s - COUNTDOWN_S, deck)
        flow.update(self.round.start_s, self.session.observations)
        self._table(flow)

    def _ended(self, played: Played) -> Host:
        game = self._game().after(Ended(played, {}))
        flow = TableFlow(game, self.session.observations.until_s)
        flow.round = replace(played.round, end_s=flow.now_s)
        return self._table(flow)

    def _entering(self, blank: Played) -> None:
        self._ended(blank)
        for card in self.round.cards[:-1]:
            self.driver.click(card_name(card))

    def _roll_call(self) -> NightScene:
        self.app.remember(tutorial_offered=False)
        return self.driver.open(_Kept(self.app, self.night, self.session))

    def _placing(self, mount: Mount) -> None:
        setup = self.night.setup
        self._roll_call()
        self.driver.click(_("Camera"))
        self.driver.click(_(mount.label))
        self.night.setup = setup

    def _tutorial(self, page: int) -> None:
        players = self.night.setup.players(self.session.observations)
        self.driver.open(Tutorial(self.app, self.night.setup, self.session, players, print))
        for _page in range(page):
            self.driver.press("space")

    def _podium(self, played: Played) -> None:
        self._ended(played).do(do.FinishNow())


class _Kept(NightScene):
    def close(self) -> None:
        """The film goes on for the screens that follow."""


class _Attract(_Kept):
    def show(self, ui: Ui) -> None:
        show_attract(ui, self.host.session, mirrored=False, moves=True)


class _KeptTeaching(TeachCards):
    def close(self) -> None:
        """As above."""


def _sure(lock: Lock) -> Lock:
    hands = (replace(Reading.of(hand.pose), points=hand.points) for hand in lock.hands)
    return Lock(lock.time_s, Pair(*hands))


def _face(card: Card) -> CardFace:
    picture = pygame.transform.smoothscale(card_picture(card, SIZE), (SIZE, SIZE))
    return CardFace(pygame.surfarray.array3d(picture).swapaxes(0, 1).copy(), 1.4, SIZE)
