"""What shouts do to a round's shots. The camera counts the hands, and finds the victim."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace

from referee.game.lock import Lock, Round
from referee.game.names import name_key
from referee.game.pose import Side
from referee.game.rules import AIM_S, Player, Rules
from referee.game.shouts import Heard, SeatShout
from referee.observe.span import Span

_BEFORE_S, _AFTER_S = 0.1, 0.2
"""A shout that begins between these, round a lock, may have come on either side of it."""
_LIKELY = 0.7
"""A shout that is less certainly a player's may be anyone's."""
_AIMING_S = 3.0
"""A shout this long before a shooter's lock can be the one that went with the aim."""
_REPEAT_S = 0.8
"""From one word of "Bang! Bang!" to the other."""


def round_shouts(
    heard: Heard, round_: Round, span: Span, players: Iterable[Player]
) -> tuple[SeatShout, ...]:
    """Two players of one name can't be told apart, so neither is given a shout."""
    seats: dict[str, int | None] = {}
    for player in players:
        key = name_key(player.name)
        seats[key] = None if key in seats else player.seat
    found = []
    for shout in heard.shouts:
        is_paused = any(start_s <= shout.time_s <= end_s for start_s, end_s in round_.pauses)
        if span.start_s + AIM_S <= shout.time_s <= span.end_s + _AFTER_S and not is_paused:
            seat = seats.get(name_key(shout.player or ""))
            is_sure, is_vague = shout.is_sure and seat is not None, shout.certainty < _LIKELY
            found.append(SeatShout(shout.time_s, seat, is_sure, is_vague))
    return tuple(found)


def gun_sides(round_: Round, rules: Rules) -> frozenset[Side]:
    """While the cards are unknown, either hand may be one."""
    if round_.has_target:
        return rules.bang.sides(round_.target)
    return frozenset(Side if rules.bang.poses else ())


def is_heard_out(lock: Lock, heard: Heard) -> bool:
    """Whether every shout that could bear on it has come in."""
    return heard.pending_s is None or heard.pending_s >= lock.time_s + _AFTER_S


def shouted_before(lock: Lock, shouts: Iterable[SeatShout], seat: int) -> list[SeatShout]:
    """Those that may be this seat's, and may have come before its lock."""
    return [s for s in shouts if s.may_be(seat) and s.time_s <= lock.time_s + _AFTER_S]


def with_shouts(
    locks: Mapping[int, Lock],
    shouts: Sequence[SeatShout],
    heard: Heard,
    round_: Round,
    players: Sequence[Player],
    rules: Rules,
) -> dict[int, Lock]:
    """`players` are those who play the round."""
    sides, ruled = gun_sides(round_, rules), dict(locks)
    taught = {p.seat for p in players if name_key(p.name) in map(name_key, heard.taught)}
    stray = _unexplained(shouts, locks, taught)
    for player in players if sides else ():
        if (lock := locks.get(player.seat)) is None:
            continue
        if not lock.aimed:
            others = [other.seat for other in players if other.seat != player.seat]
            guns = sides if round_.has_target else frozenset()
            ruled[player.seat] = _unaimed(
                lock, shouted_before(lock, stray, player.seat), guns, others
            )
        elif rules.needs_shout:
            is_heard = any(
                a <= round_.start_s + AIM_S and lock.time_s <= b for a, b in heard.listened
            )
            own = shouted_before(lock, shouts, player.seat)
            ruled[player.seat] = (
                lock if own else _unshouted(lock, is_sure=player.seat in taught and is_heard)
            )
    return ruled


def _unexplained(
    shouts: Sequence[SeatShout], locks: Mapping[int, Lock], taught: Set[int]
) -> list[SeatShout]:
    """Without those that went with a shot that the camera saw.

    A taught shooter's are known by their voice. Any other's is the last that has no owner.
    """
    left = list(shouts)
    for seat, lock in ((seat, lock) for seat, lock in locks.items() if lock.aimed):
        owner, since_s = seat if seat in taught else None, lock.earliest_s - _AIMING_S
        own = [
            s for s in shouted_before(lock, left, seat) if s.seat == owner and s.time_s >= since_s
        ]
        again = [s for s in own[-2:-1] if own[-1].time_s - s.time_s <= _REPEAT_S]
        for shout in own[-1:] + again * (len(lock.aimed) > 1):
            left.remove(shout)
    return left


def _unaimed(
    lock: Lock, shouts: Sequence[SeatShout], guns: frozenset[Side], others: Sequence[int]
) -> Lock:
    """A sure shout makes a shot of one hand. People say whether a second fired, and at whom."""
    if not (guns and any(s.is_sure and s.time_s <= lock.earliest_s - _BEFORE_S for s in shouts)):
        return replace(lock, shot_in_doubt=True) if shouts else lock
    victim = others[0] if len(others) == 1 else None
    in_doubt = len(guns) > 1 or len(others) > 1
    return replace(lock, aimed=frozenset([min(guns)]), aim=victim, shot_in_doubt=in_doubt)


def _unshouted(lock: Lock, *, is_sure: bool) -> Lock:
    """Only a voice that was taught, and listened for, is surely silent."""
    return replace(lock, aimed=frozenset(), is_unshouted=True, shot_in_doubt=not is_sure)
