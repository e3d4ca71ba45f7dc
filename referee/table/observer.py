"""Observing: timed frames in, each seat's flips and holds out.

Each seat is looked at in steps of frame time. Only every few steps, at a meeting, do the seats
learn where the others' hands are, and are new seats sought. Between meetings they run apart, a step
at a time or all steps at once, so that no result depends on the machine's speed.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from referee.game.pose import Side
from referee.game.rules import MOST_SEATS, LockMode
from referee.observe.advice import Advice
from referee.observe.profile import OwnHands, Profile
from referee.ruling.observations import Observations
from referee.table.advice import Adviser
from referee.table.held import Glance
from referee.table.numbering import seat_order
from referee.table.pairing import pair_up
from referee.table.reel import Reel, Spool
from referee.table.scout import Scout
from referee.table.track import is_free
from referee.table.watch import SeatWatch
from referee.table.workers import Workers
from referee.video.frame import Frame
from referee.vision.hand import Hand
from referee.vision.reader import HandReader

_STEP_S, _SOLO_STEP_S = 0.095, 0.06
_MEETING_S = 0.45
_TRIAL_S = 2.0  # for a new seat to prove itself
_PROVEN_S = 0.45  # for which both its hands must be followed
_BYSTANDERS = 2
_ANY_ORDER_S = 1.5  # with no seat for this long, a lone pair may lie either way round
_SHIFT = 2.2  # hand lengths that a player may move while out of view


class Observer:
    def __init__(
        self,
        workers: Workers,
        profile: Profile,
        mode: LockMode,
        *,
        solo: bool,
        sides: Sequence[Side],
        own_hands: Callable[[int], OwnHands],
    ) -> None:
        self._workers, self._profile, self._mode = workers, profile, mode
        self._solo, self._sides, self._own_hands = solo, sides, own_hands
        self._spool, self._adviser = Spool(), Adviser(profile)
        self._steps: list[Reel] = []  # that the seats have yet to take
        self._hands: dict[SeatWatch, list[Hand]] = {}  # as at the last meeting
        self._scout: Scout | None = None
        self._size = (0, 0)
        self._watches: list[SeatWatch] = []
        self._seated: list[SeatWatch] = []
        self._known: list[SeatWatch] = []
        self._dismissed: list[SeatWatch] = []
        self._fixed = False
        self._stepped_s = self._met_s = -math.inf
        self._unpaired_s: float | None = None

    def fix_seats(self, keys: Sequence[int] | None = None) -> None:
        """Keep these players, or else those who are seated now, in this order from now on."""
        if keys is not None:
            self._seated = [self._known[key - 1] for key in keys]
        self._fixed = True

    def dismiss(self, key: int) -> None:
        """Take a seat away: its hands are no player's."""
        self._dismissed.append(watch := self._known[key - 1])
        self._seated = [other for other in self._seated if other is not watch]

    def feed(self, frame: Frame, *, promptly: bool) -> Observations | None:
        """Take a frame, and return any new observations. Without `promptly`, they come later."""
        step_s = _SOLO_STEP_S if self._solo else _STEP_S
        if not self._spool.add(frame) or frame.time_s - self._stepped_s < step_s:
            return None
        self._stepped_s = frame.time_s
        self._steps.append(reel := self._spool.cut())
        meets = self._solo or frame.time_s - self._met_s >= _MEETING_S
        if not (meets or promptly):
            return None
        self._watch_seats()
        if meets:
            self._meet(reel)
        return self._observations(reel)

    def finish(self) -> Observations:
        """Look at what is left. The advice is now that on the whole video."""
        if not self._spool:
            return Observations(finished=True)
        reel = self._spool.cut()
        if reel.now_s > self._stepped_s:
            self._steps.append(reel)
        self._watch_seats()
        return replace(self._observations(reel), advice=self._adviser.overall, finished=True)

    def _observations(self, reel: Reel) -> Observations:
        size = reel.newest.size
        seats = tuple(
            replace(
                watch.seat(number, size, self._own_hands(number)), key=self._known.index(watch) + 1
            )
            for number, watch in enumerate(self._seated, 1)
        )
        return Observations(size, reel.now_s, reel.frame_s, seats, self._adviser.recent)

    def _watch_seats(self) -> None:
        steps, self._steps = self._steps, []
        owns = {watch: self._own_hands(number) for number, watch in enumerate(self._seated, 1)}
        low = Advice.LOW_ANGLE in self._adviser.overall

        def catch_up(reader: HandReader, watch: SeatWatch) -> None:
            others = [hand for w, hands in self._hands.items() if w is not watch for hand in hands]
            for reel in steps:
                watch.step(Glance(reel, reader, owns.get(watch, OwnHands()), low), others)

        self._workers.map(catch_up, self._watches)

    def _meet(self, reel: Reel) -> None:
        self._met_s = reel.now_s
        if self._fixed:
            self._watches = list(self._seated)
        self._look_for_seats(reel)
        self._try_newcomers(reel)
        self._number_seats()
        self._adviser.step(reel, self._seated)
        self._hands = {watch: watch.hands for watch in self._watches}

    def _look_for_seats(self, reel: Reel) -> None:
        frame = reel.newest
        if self._scout is None or frame.size != self._size:
            self._scout, self._size = Scout(frame.size, self._profile, frame.time_s), frame.size
        if all(watch.hands for watch in self._watches) and not self._has_room(self._watches):
            return
        taken = [hand for watch in self._watches for hand in watch.hands]
        for hands in self._pair(self._scout.step(frame, taken, self._workers), frame.time_s):
            self._watches.append(SeatWatch(hands, reel, self._profile, self._mode, self._solo))

    def _try_newcomers(self, reel: Reel) -> None:
        """New hands become a seat, unless they are a seated player's or do not last."""
        kept = [watch for watch in self._watches if watch.proven]
        for new in [watch for watch in self._watches if not watch.proven]:
            if old := self._same_player(new, kept):
                if new.is_whole and not old.is_whole:
                    old.take_over(new, reel)
            elif reel.now_s - new.found_s < _TRIAL_S and self._has_room(kept):
                new.proven = new.is_whole and new.followed_s >= _PROVEN_S
                kept.append(new)
        self._watches = kept

    def _has_room(self, watches: Sequence[SeatWatch]) -> bool:
        most = 1 if self._solo else MOST_SEATS
        players = [watch for watch in watches if watch.plays or self._solo]
        return not self._fixed and len(players) < most and len(watches) < most + _BYSTANDERS

    def _pair(self, hands: list[Hand], now_s: float) -> Sequence[Mapping[Side, Hand]]:
        if len(self._sides) == 1:
            own = [hand for hand in hands if hand.side in self._sides]
            return [{hand.side: hand} for hand in sorted(own, key=lambda hand: -hand.length_px)[:1]]
        pairs = pair_up(hands, None if self._solo else self._profile.facing)
        if pairs or self._watches or len(hands) > 2:
            self._unpaired_s = None
        elif len(hands) == 2:
            self._unpaired_s = now_s if self._unpaired_s is None else self._unpaired_s
            if now_s - self._unpaired_s >= _ANY_ORDER_S or self._mode is not LockMode.FLIP:
                return pair_up(hands, None)
        return pairs

    def _same_player(self, new: SeatWatch, watches: Sequence[SeatWatch]) -> SeatWatch | None:
        """The seat whose player these hands are, back from out of view or found twice."""

        def distance(watch: SeatWatch) -> float:
            return math.dist(watch.place, new.place) / watch.length_px

        empty = [watch for watch in watches if not watch.hands]
        if len(empty) == 1 and not self._has_room(watches):
            return empty[0]
        for watch in sorted(watches, key=distance):
            near = distance(watch) < (1 if watch.is_whole else _SHIFT)
            if near or not all(is_free(hand, watch.hands) for hand in new.hands):
                return watch
        return None

    def _number_seats(self) -> None:
        if self._fixed:
            return
        proven = [w for w in self._watches if w.proven and w not in self._dismissed]
        self._known += [watch for watch in proven if watch not in self._known]
        seated = ([watch for watch in proven if watch.plays] or proven)[:MOST_SEATS]
        if set(seated) != set(self._seated):
            width, height = self._size
            places = [(w.found_at[0] / width, w.found_at[1] / height) for w in seated]
            self._seated = [seated[index] for index in seat_order(places)]
