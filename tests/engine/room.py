"""A host whose camera sees the hands that a test puts down. The seating is the real one."""

from dataclasses import replace
from types import SimpleNamespace

from referee.engine.flow.base import Phase
from referee.engine.listener import Listener
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.engine.night.night import Night
from referee.engine.session import State, Status
from referee.engine.setup import Setup
from referee.game.events import Plan
from referee.game.lock import Reading
from referee.game.pose import FIST, FLAT, Pair
from referee.observe.span import Span
from referee.records.settings import Settings
from referee.ruling.observations import Flip, Observations, Seat
from referee.ruling.seating import Seating
from tests.draw.games import plain_frame

STEP_S = 0.1
PICTURE = plain_frame(size=(64, 36))
OPEN, FISTS = (Pair(Reading.of(pose), Reading.of(pose)) for pose in (FLAT, FIST))


class Room(SimpleNamespace):
    """It stands in for the session and its referee. A post is a pair of hands."""

    def __init__(
        self, names=("Ana", "Bo", "Cy"), resumed=None, head_starts_s=None, match=None, **plan
    ):
        super().__init__(status=Status(State.RUNNING), source=None, recorder=None, is_file=True)
        self.first_size, self.frame_at, self.close = PICTURE.size, PICTURE.at, list
        self.listener, self.listen, self.hush = Listener(), lambda wanted: None, list
        self.now_s, self.posts, self.seating, self.on_step = 0.0, {}, None, None
        for post in range(1, len(names) + 1):
            self.come(post)
        self._see()
        self.night = Night(
            Setup(names=names), match.plan if match else Plan(**plan), seed=23, match=match
        )
        settings = Settings(head_starts_s=head_starts_s or {})
        self.host = Host(self.night, self, resumed, lambda: settings)
        self.wait(STEP_S)

    @property
    def view(self):
        return self.host.view

    @property
    def scores(self):
        result = self.view.result
        return {player.name: result.scores[player.seat] for player in result.players}

    def do(self, command):
        self.host.do(command)
        self.wait(2 * STEP_S)

    def wait(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self.now_s = round(self.now_s + STEP_S, 3)
            self._see()
            (self.on_step or self.host.update)()

    def wait_for(self, phase):
        began_s = self.now_s
        while self.host.phase is not phase:
            assert self.now_s < began_s + 20, f"still {self.host.phase}"
            self.wait(STEP_S)

    def come(self, post):
        self.posts[post] = Seat(post, post / 8, 0.5, OPEN, key=post, open_since_s=self.now_s)

    def change(self, *posts, **values):
        self.posts |= {post: replace(self.posts[post], **values) for post in posts}

    def leave(self, post):
        away = (Span(self.now_s, self.now_s),)
        self.change(post, hands=Pair(None, None), open_since_s=None, away=away)

    def be_taken(self, *posts):
        """Other people's palms come there."""
        self.change(*posts, away=(Span(self.now_s, self.now_s),), is_own=False)
        self.palms(*posts)

    def palms(self, *posts):
        self.change(*posts, hands=OPEN, open_since_s=self.now_s, turned=False)

    def play(self, *posts, gap_s=0.6):
        """These show palms, and lock right in this order."""
        self.palms(*posts)
        self.wait_for(Phase.RACE)
        self.change(*posts, open_since_s=None)
        self.wait(1)
        hands = Pair(*map(Reading.of, self.view.round.target))
        for post in posts:
            self.change(post, flips=(*self.posts[post].flips, Flip(self.now_s, hands)), turned=True)
            self.wait(gap_s)
        self.wait_for(Phase.VERDICT)

    def start(self):
        self.do(do.Start())
        return self

    def ask(self, request):
        request(self)

    def use(self, _make_referee):
        self.seating = None

    def fix_seats(self, _names, keys):
        self.seating = Seating(keys)

    def join(self, post, _name):
        self.move({self.seating.add(): post})

    def move(self, posts):
        self.seating.move(posts, self.now_s)
        self.change(*filter(None, posts.values()), is_own=True)

    def dismiss(self, key):
        self.posts.pop(self.seating.remove(key) if self.seating else key, None)

    def welcome(self, *, wanted):
        """Every post is seen anyway."""

    def use_deck(self, deck):
        """There are no cards on this table."""

    def name_seat(self, key, name):
        """Nobody has taught their fingers."""

    def _see(self):
        for post, seat in self.posts.items():
            if seat.away and not (seat.is_own and any(seat.hands)):
                self.change(post, away=(Span(seat.away[-1].start_s, self.now_s),))
            if seat.open_since_s is not None:
                self.change(post, opened=(Span(seat.open_since_s, self.now_s),))
        seen = Observations(PICTURE.size, self.now_s, seats=tuple(self.posts.values()))
        self.observations = self.seating.apply(seen) if self.seating else seen
        self.frame = PICTURE.at(self.now_s)
