"""The one referee that live play, practice and recordings all feed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import cv2

from referee.engine.setup import Setup
from referee.observe.cards.watcher import CardWatcher
from referee.ruling.observations import Observations
from referee.table.observer import Observer
from referee.table.workers import Workers
from referee.video.frame import Frame
from referee.vision.networks import load_bundle


class Referee:
    """Feed it from one thread. Any thread may read `observations` or call `fix_seats`."""

    def __init__(self, setup: Setup, *, live: bool = True) -> None:
        """If not `live`, it works in larger batches: the same observations, later but faster."""
        cv2.setNumThreads(1)  # the pictures are small, and the workers already fill the cores
        self._setup, self._live = setup, live
        self.observations = Observations()
        self._cards = CardWatcher() if setup.printed_cards else None
        self._workers = Workers(load_bundle(setup.model))
        self._observer = Observer(
            self._workers,
            setup.profile,
            setup.rules.lock,
            solo=setup.solo,
            sides=setup.sides,
            own_hands=lambda seat: self._setup.own_hands(self._setup.name(seat)),
        )

    def feed(self, frame: Frame) -> None:
        if self._cards:
            self._cards.feed(frame)
        if observations := self._observer.feed(frame, promptly=self._live):
            self._publish(observations)

    def fix_seats(self, names: Sequence[str] = (), keys: Sequence[int] | None = None) -> None:
        """End the roll call with the seats of these `keys`, in this order, or else as they are."""
        self._setup = replace(self._setup, names=tuple(names) or self._setup.names)
        self._observer.fix_seats(keys)

    def dismiss(self, key: int) -> None:
        """Take a false seat away. Those after it move up, and it is not found again."""
        self._observer.dismiss(key)

    def finish(self) -> None:
        """Say that no more frames will come."""
        self._publish(self._observer.finish())

    def close(self) -> None:
        self._workers.close()

    def _publish(self, observations: Observations) -> None:
        cards = self._cards.sightings if self._cards else ()
        self.observations = replace(observations, cards=cards)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
