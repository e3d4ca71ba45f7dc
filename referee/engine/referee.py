"""The one referee that live play, practice and recordings all feed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

import cv2

from referee.engine.setup import Setup
from referee.game.rules import LockMode
from referee.observe.cards.boxed import BoxedFinder
from referee.observe.cards.printed import PrintedFinder
from referee.observe.cards.watcher import CardWatcher
from referee.observe.observer import Observer
from referee.observe.profile import OwnHands
from referee.observe.trace import Traces
from referee.observe.workers import Workers
from referee.ruling.observations import Observations
from referee.ruling.seating import Seating, seating_of
from referee.ruling.table import Table
from referee.video.frame import Frame
from referee.vision.cards.taught import TaughtDeck
from referee.vision.networks import load_bundle


class Referee:
    """Carries traces from observing to ruling, and questions back.

    Call it from one thread. Any thread may read `observations`.
    """

    def __init__(self, setup: Setup, on_traces: Callable[[Traces], object] | None = None) -> None:
        cv2.setNumThreads(1)  # the pictures are small, and the workers already fill the cores
        self._setup, self._on_traces = setup, on_traces
        self.observations = Observations()
        self.awaits_signal = False
        """Set it while a game waits for open palms or fists."""
        self.heard = setup.heard
        """Set it before a frame, if there is sound."""
        self._boxed = None if setup.boxed_cards is None else BoxedFinder(setup.boxed_cards)
        finder = self._boxed or (PrintedFinder() if setup.printed_cards else None)
        self._cards = CardWatcher(finder) if finder else None
        self._workers = Workers(load_bundle(setup.model))
        flips, solo, own = setup.rules.lock is LockMode.FLIP, setup.solo, self._own_hands
        self._observer = Observer(
            self._workers, setup.profile, flips=flips, solo=solo, sides=setup.sides, own_hands=own
        )
        if self._boxed:
            self._observer.is_drawn = self._boxed.is_drawn
        self._table = Table(
            flips=flips,
            facing=setup.profile.facing,
            solo=solo,
            own_hands=own,
            latecomers_last=setup.latecomers_last,
        )
        self._seating: Seating | None = None
        self._names: dict[int, str] = {}  # by a seat's key, once people have given them

    def feed(self, frame: Frame, *, hurried: bool = False) -> None:
        """`hurried` says that frames are waiting, so that hands are read less often."""
        traces = self._observer.feed(frame, hurried=hurried, attentive=self.awaits_signal)
        if self._cards and self._observer.moments:
            people = (person for person in self._observer.roster.people if person.proven)
            self._cards.step(self._observer.moments, [h for p in people for h in p.hands])
        if traces:
            self._rule(traces)

    def use_deck(self, deck: TaughtDeck) -> None:
        """Name boxed cards by these faces from now on."""
        if self._boxed:
            self._boxed.deck = deck

    def fix_seats(
        self, names: Sequence[str] = (), keys: Sequence[int | None] | None = None
    ) -> None:
        """End the roll call with the seats of these `keys`, in this order, or else as they are.

        None is for a player who is not there.
        """
        self._seating = Seating(self._table.keys if keys is None else keys)
        self._names = dict(zip(self._seating.keys, names or self._setup.names, strict=False))
        self._table.fix_seats(self._seating.posts)
        self.welcome(wanted=False)

    def welcome(self, *, wanted: bool) -> None:
        """Whether to look for newcomers, who are guests until they are given a seat."""
        self._observer.roster.closed = not wanted

    def name_seat(self, key: int, name: str) -> None:
        self._names[key] = name

    def join(self, post: int, name: str) -> None:
        """Give the hands with this key the next seat."""
        assert self._seating
        self.name_seat(key := self._seating.add(), name)
        self.move({key: post})

    def move(self, posts: Mapping[int, int | None]) -> None:
        """From now on, the seats with these keys have those hands, or none."""
        assert self._seating
        self._seating.move(posts, self.observations.until_s)
        self._table.fix_seats(self._seating.posts)
        self._vouch(posts.values())

    def dismiss(self, key: int) -> None:
        """Take a false seat away. Those after it move up, and it is not found again."""
        post = self._seating.remove(key) if self._seating else key
        if post is not None:
            self._table.dismiss(post)

    def finish(self) -> None:
        """Say that no more frames will come."""
        if traces := self._observer.finish():
            self._rule(traces)
        self.observations = replace(self.observations, finished=True, heard=self.heard)

    def close(self) -> None:
        self._workers.close()

    def _rule(self, traces: Traces) -> None:
        if self._on_traces:
            self._on_traces(traces)
        observations = self._table.add(traces, self._observer.answer)
        self._observer.roster.seated = frozenset(self._table.keys)
        cards = self._cards.sightings if self._cards else ()
        if self._setup.seat_changes:
            self._follow_changes(observations)
        if self._seating:
            observations = self._seating.apply(observations)
        self.observations = replace(observations, cards=cards, heard=self.heard)

    def _follow_changes(self, seen: Observations) -> None:
        changes, since_s = self._setup.seat_changes, self.observations.until_s
        self._seating = seating_of(changes, seen)
        self._names = {key: self._setup.name(n) for n, key in enumerate(self._seating.keys, 1)}
        if moved := {change.seat for change in changes if since_s < change.time_s <= seen.until_s}:
            self._vouch(s.post for s in self._seating.apply(seen).seats if s.number in moved)

    def _vouch(self, posts: Iterable[int | None]) -> None:
        wanted = set(posts)
        for person in self._observer.roster.people:
            if person.key in wanted:
                person.vouch(self._observer.moments.newest)

    def _own_hands(self, key: int) -> OwnHands:
        if self._seating:
            return self._setup.own_hands(self._names.get(self._seating.key_at(key) or 0, ""))
        keys = self._table.keys
        if key not in keys:
            return OwnHands()
        return self._setup.own_hands(self._setup.name(keys.index(key) + 1))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
