"""Ruling: which of the things observed are a round's locks and shots. All of it is pure."""

import math
from collections.abc import Iterable, Iterator, Sequence

from referee.game.corrections import Correction
from referee.game.lock import Lock, Played, Round, tie_margin_s, with_ends
from referee.game.pose import Side
from referee.game.rules import AIM_S, HOLD_S, BangRule, LockMode, Player, Rules
from referee.game.scoring import GameResult, score_game
from referee.game.verdict import Verdict, call_lock
from referee.observe.span import Span
from referee.ruling.observations import Aim, Flip, Observations, Seat

DOUBLE_BANG_S = 1.5
"""Two aimed guns look like a lock, until they move again within this time."""
NOTICE_S = 0.7
"""From the end of a flip until it has been reported."""
_LONGEST_AIM_S = 8.0
_UNSEEN_S = 1.0  # long enough out of sight to have locked and turned back
_FAR = 0.1  # radians for each picture's width
_SLACK_S = 0.05  # holds are only timed to the nearest reading


def rule(
    observations: Observations,
    rounds: Sequence[Round],
    players: Sequence[Player],
    rules: Rules,
    corrections: Iterable[Correction] = (),
) -> GameResult:
    """Score the rounds. One with no end of its own lasts until the next starts."""
    played = (play_round(observations, round_, players, rules) for round_ in with_ends(rounds))
    return score_game(players, played, rules, corrections)


def play_round(
    observations: Observations, round_: Round, players: Sequence[Player], rules: Rules
) -> Played:
    """The locks of one round. While it still runs, only those that are final."""
    span = Span(round_.start_s, math.inf if round_.end_s is None else round_.end_s)
    over = observations.finished or observations.until_s >= span.end_s
    left_out = {player.seat: player.left_out for player in players}
    locks = {}
    for seat in observations.seats:
        if seat.number not in left_out:
            continue
        if rules.lock is LockMode.FLIP:
            lock = _flip_lock(observations, seat, round_, span, over, rules)
        else:
            held = list(_held_locks(seat, span))
            calls = [(call_lock(h, round_.target, left_out[seat.number]).verdict, h) for h in held]
            lock = _match_lock(calls, over) if rules.lock is LockMode.MATCH else None
            lock = lock or (held[-1] if over and held else None)
        if lock is None and over:
            lock = _unseen_lock(seat, span, observations.until_s)
        if lock:
            locks[seat.number] = lock
    return Played(round_, locks, tie_margin_s(observations.frame_s))


def all_locks(observations: Observations, mode: LockMode) -> list[tuple[int, Lock]]:
    """Every lock with its seat, in order of time, for a recording whose rounds are unknown."""
    locks: list[tuple[int, Lock]] = []
    for seat in observations.seats:
        if mode is LockMode.FLIP:
            starts = (index for index, flip in enumerate(seat.flips) if flip.armed)
            flips = (_come_down(seat.flips[index:]) for index in starts)
            locks += [(seat.number, Lock(flip.time_s, flip.hands)) for flip in flips]
        else:
            locks += [(seat.number, lock) for lock in _held_locks(seat, Span(0, math.inf))]
    return sorted(locks, key=lambda entry: (entry[1].time_s, entry[0]))


def _flip_lock(
    observations: Observations, seat: Seat, round_: Round, span: Span, over: bool, rules: Rules
) -> Lock | None:
    flips = [flip for flip in seat.flips if span.start_s < flip.time_s <= span.end_s]
    first = next((index for index, flip in enumerate(flips) if flip.armed), None)
    if first is None:
        return Lock(flips[0].time_s, flips[0].hands, seen=False) if over and flips else None
    flip = flips[first]
    two_guns = len(BangRule.BOTH.sides(round_.target)) == len(Side)
    if two_guns or not round_.has_target:
        flip = _come_down(flips[first:])
        waited = observations.until_s >= flip.time_s + DOUBLE_BANG_S + NOTICE_S
        if flip.raised and len(flip.aims) < len(Side):
            return Lock(flip.time_s, flip.hands, seen=False) if over else None
        if two_guns and not (over or waited or flip.aims):
            return None
    aims = [aim for aim in flip.aims if aim.span.end_s >= span.start_s + AIM_S]
    if rules.bang is BangRule.OFF:
        aims = []
    return Lock(
        flip.time_s,
        flip.hands,
        aimed=frozenset(aim.side for aim in aims),
        aim=_victim(observations, seat, aims),
    )


def _come_down(flips: Sequence[Flip]) -> Flip:
    """The first flip or, if that was two guns held still, the one in which they came down."""
    flip = flips[0]
    for following in flips[1:]:
        since_s = following.time_s - flip.time_s
        needed = 1 if flip.raised or since_s <= DOUBLE_BANG_S + HOLD_S else len(Side)
        if following.armed:
            came_down = flip.raised and since_s <= _LONGEST_AIM_S
        else:
            came_down = _hands_aiming(flip, following) >= needed
        if came_down:
            flip = following
        elif following.armed:
            break
    return flip


def _hands_aiming(flip: Flip, following: Flip) -> int:
    """How many hands, judged by the later flip, were only being aimed during the earlier."""
    hold = Span(flip.time_s, flip.time_s + HOLD_S)
    return sum(_overlap_s(aim.span, hold) > HOLD_S / 2 for aim in following.aims)


def _victim(observations: Observations, shooter: Seat, aims: Sequence[Aim]) -> int | None:
    """The seat that lies nearest to the line of the index fingers."""
    width, height = observations.size

    def miss(seat: Seat) -> float:
        total = 0.0
        for aim in aims:
            x, y = aim.wrist
            line = math.atan2((aim.tip[1] - y) * height, (aim.tip[0] - x) * width)
            bearing = math.atan2((seat.y - y) * height, (seat.x - x) * width)
            total += abs(math.remainder(line - bearing, math.tau))
        # Of two seats in one line, the nearer is hit.
        return total / len(aims) + _FAR * math.dist((seat.x, seat.y), (shooter.x, shooter.y))

    others = [seat for seat in observations.seats if seat is not shooter]
    return min(others, key=miss).number if aims and others else None


def _held_locks(seat: Seat, span: Span) -> Iterator[Lock]:
    for hold in seat.holds:
        if _overlap_s(hold.span, span) >= HOLD_S - _SLACK_S:
            yield Lock(max(hold.span.start_s, span.start_s), hold.hands)


def _match_lock(calls: Sequence[tuple[Verdict, Lock]], over: bool) -> Lock | None:
    """The first hold of the target or, once the round is over, the first that may have been."""
    for wanted in (Verdict.RIGHT, Verdict.UNSURE) if over else (Verdict.RIGHT,):
        for verdict, lock in calls:
            if verdict is wanted:
                return lock
    return None


def _unseen_lock(seat: Seat, span: Span, until_s: float) -> Lock | None:
    """A lock that may have come while the seat was hidden, or after the video was cut off."""
    filmed = Span(span.start_s, min(span.end_s, until_s))
    for hidden in seat.hidden:
        to_the_end = hidden.end_s >= filmed.end_s
        if _overlap_s(hidden, filmed) >= (HOLD_S if to_the_end else _UNSEEN_S):
            return Lock(round(max(hidden.start_s, span.start_s), 3), seen=False)
    was_ready = any(_overlap_s(ready, filmed) > 0 for ready in seat.unturned)
    in_mid_hold = seat.turned and was_ready and until_s < span.end_s
    if in_mid_hold or (span.start_s < until_s and _UNSEEN_S < span.end_s - until_s < math.inf):
        return Lock(round(until_s, 3), seen=False)
    return None


def _overlap_s(one: Span, other: Span) -> float:
    return min(one.end_s, other.end_s) - max(one.start_s, other.start_s)
