"""Who is at the table: new pairs of hands become people, unless they are someone known."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from referee.game.pose import Side
from referee.game.rules import MOST_SEATS
from referee.observe.camera.moments import Moments
from referee.observe.hands.arm import arm_of
from referee.observe.profile import Profile
from referee.observe.seats.pairing import pair_up
from referee.observe.seats.person import Person
from referee.observe.thresholds import MATCHING
from referee.vision.hand import Hand

_BYSTANDERS = 2  # pairs that are followed besides the players', such as a poster's


class Roster:
    def __init__(self, profile: Profile, *, solo: bool, sides: Sequence[Side], flips: bool) -> None:
        self.people: list[Person] = []
        self.seated: frozenset[int] = frozenset()
        """The keys of those who have a seat."""
        self.closed = False
        """Whether the roll call has ended."""
        self._profile, self._solo, self._sides, self._flips = profile, solo, sides, flips
        self._keys = 0
        self._unpaired_s: float | None = None

    @property
    def hands(self) -> list[Hand]:
        return [hand for person in self.people for hand in person.hands]

    @property
    def has_room(self) -> bool:
        most = 1 if self._solo else MOST_SEATS
        return not self.closed and len(self.seated) < most and len(self.people) < most + _BYSTANDERS

    @property
    def wants_hands(self) -> bool:
        """Whether a pair found anywhere in the picture could be of use."""
        return self.has_room or not all(person.hands for person in self.people)

    def admit(self, free: Sequence[Hand], moments: Moments) -> bool:
        """Give pairs of free hands to their absent owners, or to new people. True if any is new."""
        count = len(self.people)
        for hands in self._pair(free, moments):
            place = np.mean([hand.centre for hand in hands.values()], axis=0)
            if owner := self._owner(hands, place, moments):
                moved = _distance(owner, place) > MATCHING.shift or self._solo
                for track in owner.tracks:
                    if moved:
                        track.move_home(hands[track.side])
                    track.see(hands[track.side], moments.newest, moments, own=True)
            elif self.has_room and not any(_is_near(person, place) for person in self.people):
                self._keys += 1
                face = self._profile.locked_face
                self.people.append(Person(self._keys, hands, moments.newest, face))
        return len(self.people) > count

    def review(self, moments: Moments) -> None:
        """Drop new people whose hands did not last, and get used to how the others look now."""
        now = moments.newest
        for person in self.people:
            followed_s = min(track.read_s for track in person.tracks) - person.found_s
            person.proven |= person.is_whole and followed_s >= MATCHING.proven_s
            if all(track.own for track in person.tracks if not track.lost) and person.hands:
                person.trusted_s = now.time_s
            if all(track.waits for track in person.tracks):
                for track in person.tracks:
                    track.wait()
        self.people = [person for person in self.people if self._stays(person, now.time_s)]
        doubted = [p for p in self.people if p.is_whole and not all(t.own for t in p.tracks)]
        relit = len(doubted) > max(len(self.people) / 2, 1)
        for person in doubted:
            doubted_s = now.time_s - person.trusted_s
            skins = (
                person.looks.skin(arm_of(track.hand, now), track.expected.turn(track.hand))
                for track in person.tracks
            )
            redressed = doubted_s > MATCHING.redressed_s and max(skins) < 1
            if redressed or (relit and doubted_s > MATCHING.relit_s):
                person.relearn(now)

    def _stays(self, person: Person, now_s: float) -> bool:
        if person.key in self.seated:
            return True
        if not person.proven:
            owners = (other for other in self.people if other.proven and not other.is_whole)
            if any(_is_near(other, person.place) for other in owners):
                return False
            return now_s - person.found_s < MATCHING.trial_s
        return now_s - max(track.read_s for track in person.tracks) < MATCHING.gone_s

    def _pair(self, hands: Sequence[Hand], moments: Moments) -> Sequence[Mapping[Side, Hand]]:
        now = moments.newest
        if len(self._sides) == 1:
            own = [hand for hand in hands if hand.side in self._sides]
            return [{hand.side: hand} for hand in sorted(own, key=lambda hand: -hand.length_px)[:1]]
        arms = {hand: arm_of(hand, now) for hand in hands}
        pairs = pair_up(hands, None if self._solo else self._profile.facing, arms)
        if pairs or self.people or len(hands) > 2:
            self._unpaired_s = None
        elif len(hands) == 2:
            self._unpaired_s = now.time_s if self._unpaired_s is None else self._unpaired_s
            if now.time_s - self._unpaired_s >= MATCHING.any_order_s or not self._flips:
                return pair_up(hands, None, arms)
        return pairs

    def _owner(
        self, hands: Mapping[Side, Hand], place: np.ndarray, moments: Moments
    ) -> Person | None:
        """The absent person who looks like this, and can have got here."""
        now, unmatched_s = moments.newest, moments.steadier.unmatched_s
        absent = [person for person in self.people if not person.hands]
        if self._solo:
            return next(iter(absent), None)
        arms = {side: arm_of(hand, now) for side, hand in hands.items()}

        def unlike(person: Person) -> float:
            return max(
                person.looks.unlike(arms[track.side], track.expected.turn(hands[track.side]))
                for track in person.tracks
            )

        for person in sorted(
            absent, key=lambda p: unlike(p) + _distance(p, place) / MATCHING.shift
        ):
            reaimed = unmatched_s is not None and unmatched_s > person.trusted_s
            if _distance(person, place) < MATCHING.shift or reaimed:
                if unlike(person) < 1:
                    return person
            elif not self.has_room and unlike(person) < MATCHING.just_like:
                free_place = all(_distance(other, place) > MATCHING.shift for other in self.people)
                if free_place and now.time_s - person.trusted_s > MATCHING.absent_s:
                    return person
        return None


def _distance(person: Person, place: np.ndarray) -> float:
    return math.dist(person.place, place) / person.length_px


def _is_near(person: Person, place: np.ndarray) -> bool:
    """Whether hands there are in this person's place, or within reach of their missing ones."""
    return _distance(person, place) < (MATCHING.own_place if person.is_placed else MATCHING.shift)
