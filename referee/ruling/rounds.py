"""Ruling: which of the things observed are a round's locks and shots. All of it is pure."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import combinations

from referee.game.corrections import Correction, merged
from referee.game.lock import MENDING_S, TIE_S, Lock, Played, Round, tie_margin_s, with_ends
from referee.game.pose import FIST, Finger, Side
from referee.game.rules import AIM_S, HOLD_S, BangRule, LockMode, Player, Rules
from referee.game.scoring import GameResult, score_game
from referee.game.verdict import Verdict, call_lock
from referee.observe.span import Span
from referee.ruling.absence import absent_seats, still_out
from referee.ruling.observations import Flip, Observations, Seat
from referee.ruling.shouts import gun_sides, is_heard_out, round_shouts, with_shouts
from referee.ruling.victims import victim_of

DOUBLE_BANG_S = 1.5
"""Two aimed guns look like a lock, until they move again within this time."""
NOTICE_S = 0.7
"""From the end of a flip until it has been reported."""
_UNSEEN_S = 1.0  # long enough out of sight to have locked and turned back
_ONE_RACE_S = 3.0
_AFTERTHOUGHT_S = 2.0
_SLACK_S = 0.05  # holds are only timed to the nearest reading


def rule(
    observations: Observations,
    rounds: Sequence[Round],
    players: Sequence[Player],
    rules: Rules,
    corrections: Iterable[Correction] = (),
) -> GameResult:
    """Score the rounds. One with no end of its own lasts until the next starts."""
    words = list(merged(corrections).values())
    played: list[Played] = []
    for round_ in with_ends(rounds):
        out = {word.seat for word in words if word.round == round_.number and word.sat_out}
        if played:
            out |= still_out(observations, played[-1], round_.end_s or math.inf)
        played.append(play_round(observations, round_, players, rules, out))
    return score_game(players, played, rules, words)


def play_round(
    observations: Observations,
    round_: Round,
    players: Sequence[Player],
    rules: Rules,
    excused: Set[int] = frozenset(),
) -> Played:
    """The locks of one round. While it still runs, only those that are final.

    The `excused` seats sit it out, and so do those that were away throughout.
    """
    span = Span(round_.start_s, math.inf if round_.end_s is None else round_.end_s)
    over = observations.finished or observations.until_s >= span.end_s
    present = _without(observations, excused)
    locks = _locks(present, round_, span, over, players, rules)
    absent = absent_seats(present, round_, span, locks) if over else frozenset()
    if absent:  # nobody can have aimed at them
        locks = _locks(_without(present, absent), round_, span, over, players, rules)
    played = Played(round_, locks, _tie_s(observations, locks), absent | frozenset(excused))
    if (heard := observations.heard) is None:
        return played
    if gun_sides(round_, rules) and not over:
        locks = {seat: lock for seat, lock in locks.items() if is_heard_out(lock, heard)}
    playing = [player for player in players if player.seat not in played.sat_out]
    shouts = round_shouts(heard, round_, span, playing)
    locks = with_shouts(locks, shouts, heard, round_, playing, rules)
    return replace(played, locks=locks, shouts=shouts)


def _without(observations: Observations, seats: Set[int]) -> Observations:
    kept = tuple(seat for seat in observations.seats if seat.number not in seats)
    return replace(observations, seats=kept)


def _locks(
    observations: Observations,
    round_: Round,
    span: Span,
    over: bool,
    players: Sequence[Player],
    rules: Rules,
) -> dict[int, Lock]:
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
    return locks


def all_locks(observations: Observations, mode: LockMode) -> list[tuple[int, Lock]]:
    """Every lock with its seat, in order of time, for a recording whose rounds are unknown."""
    locks: list[tuple[int, Lock]] = []
    for seat in observations.seats:
        if mode is LockMode.FLIP:
            locks += [(seat.number, _as_lock(flip)) for flip in _final_flips(_unlinked(seat))]
        else:
            locks += [(seat.number, lock) for lock in _held_locks(seat, Span(0, math.inf))]
    return sorted(locks, key=lambda entry: (entry[1].time_s, entry[0]))


def possible_locks(observations: Observations, mode: LockMode) -> list[tuple[int, Lock]]:
    """As `all_locks`, with the new poses of those who seem to have missed a race."""
    locks = all_locks(observations, mode)
    for seat in observations.seats:
        for flip in (flip for flip in seat.flips if not flip.counts and not _is_flat(flip)):
            racers = {n for n, lock in locks if abs(lock.time_s - flip.time_s) < _ONE_RACE_S}
            if racers and seat.number not in racers:
                locks.append((seat.number, Lock(flip.time_s, flip.hands, seen=False)))
    return sorted(locks, key=lambda entry: (entry[1].time_s, entry[0]))


def _flip_lock(
    observations: Observations, seat: Seat, round_: Round, span: Span, over: bool, rules: Rules
) -> Lock | None:
    flips = list(_flips_in(seat, span))
    finals = _final_flips(flips)
    if not finals:
        return Lock(flips[0].time_s, flips[0].hands, seen=False) if over and flips else None
    flip = finals[0]
    # Where fists are due, open hands are a foul, and folding them straight away does not undo it.
    is_foul = round_.has_target and set(round_.target) == {FIST}
    since_s = flip.time_s + (_AFTERTHOUGHT_S if is_foul else 0)
    refolded = (later for later in flips if later.time_s > since_s and not later.counts)
    posed = next((later for later in [*finals, *refolded] if not _is_flat(later)), flip)
    if posed is not flip:
        # Open hands that turn over are more likely resting than locking, if a pose follows.
        flip = replace(posed, from_s=_earliest_s(flip))
    elif _is_flat(flip) and flips[0].time_s < flip.time_s and not flips[0].counts:
        # Open hands are how players come back from a cheer, so what came before may be the lock.
        flip = replace(flip, from_s=min(_earliest_s(flips[0]), _earliest_s(flip)))
    sides = BangRule.BOTH.sides(round_.target) if round_.has_target else frozenset(Side)
    two_guns = len(sides) == len(Side)
    if flip.guns and two_guns and not flip.replaces and len(flip.aims) < len(Side):
        return replace(_as_lock(flip), seen=False) if over else None
    may_come_down = (flip.raised or (two_guns and round_.has_target)) and not flip.aims
    waited = observations.until_s >= flips[-1].time_s + DOUBLE_BANG_S + NOTICE_S
    if may_come_down and not (over or waited or flip.replaces):
        return None
    if rules.bang is BangRule.OFF:
        return _as_lock(flip)
    aims = [a for a in flip.aims if a.side in sides and a.span.end_s >= span.start_s + AIM_S]
    aimed = frozenset(aim.side for aim in aims)
    victim, plain = victim_of(aims, seat, observations)
    # An aimed hand is easily missed, so one gun of two leaves the other in doubt.
    missed = (sides if aimed and round_.has_target else flip.unseen_aims & sides) - aimed
    return replace(_as_lock(flip), aimed=aimed, aim=victim, shot_in_doubt=bool(missed) or not plain)


def _unlinked(seat: Seat) -> list[Flip]:
    """Its flips, of which none casts doubt on one that may be of an earlier round."""
    return [
        replace(flip, aloft_s=max(flip.aloft_s, flip.time_s - DOUBLE_BANG_S))
        if flip.aloft_s
        else flip
        for flip in seat.flips
    ]


def _flips_in(seat: Seat, span: Span) -> Iterator[Flip]:
    """Those of a round. One that was hidden across either end may belong to another."""
    for flip in seat.flips:
        from_s = _earliest_s(flip)
        if span.start_s < flip.time_s and from_s <= span.end_s:
            inside = span.start_s - MENDING_S < from_s and flip.time_s <= span.end_s
            yield flip if inside else replace(flip, counts=False)


def _final_flips(flips: Sequence[Flip]) -> list[Flip]:
    """Those that count, less those from which the hands then came down."""
    final: list[Flip] = []
    hidden_s = None
    for flip in _counted(flips):
        # A lock that was hidden stays so, however well the hands are then seen to come down.
        if final and flip.replaces:
            earlier = final.pop()
            flip = replace(flip, from_s=hidden_s or flip.from_s)
            if flip.time_s - earlier.time_s < HOLD_S:  # one landing, with its bounce
                unseen = flip.unseen_aims | earlier.unseen_aims
                flip = replace(flip, aims=flip.aims or earlier.aims, unseen_aims=unseen)
        hidden_s = None if flip.lay_so else flip.from_s
        while final and flip.aloft_s is not None and final[-1].time_s >= flip.aloft_s:
            earlier = final.pop()
            flip = replace(flip, from_s=min(_earliest_s(earlier), _earliest_s(flip)))
        final.append(flip)
    return final


def _counted(flips: Sequence[Flip]) -> list[Flip]:
    counted: list[Flip] = []
    for flip in (flip for flip in flips if flip.counts):
        while flip.replaces and counted and counted[-1].fleeting:
            counted.pop()
        counted.append(flip)
    return counted


def _earliest_s(flip: Flip) -> float:
    return flip.time_s if flip.from_s is None else flip.from_s


def _is_flat(flip: Flip) -> bool:
    return not any(hand.pose.folded - {Finger.THUMB} for hand in flip.hands)


def _as_lock(flip: Flip) -> Lock:
    return Lock(flip.time_s, flip.hands, seen=flip.own, own=flip.own, from_s=flip.from_s)


def _tie_s(observations: Observations, locks: Mapping[int, Lock]) -> float:
    """The margin that the frames round the closest locks allow."""
    timed = [
        (flip.time_s, tie_margin_s(flip.frame_s))
        for seat in observations.seats
        for flip in seat.flips
        if seat.number in locks and flip.time_s == locks[seat.number].time_s
    ]
    margins = (
        max(one[1], other[1])
        for one, other in combinations(timed, 2)
        if abs(one[0] - other[0]) <= max(one[1], other[1])
    )
    return max(margins, default=min((margin_s for _, margin_s in timed), default=TIE_S))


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
