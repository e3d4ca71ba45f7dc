"""One round, as people corrected it, in the form of the truth that a benchmark compares with."""

from collections.abc import Sequence
from dataclasses import replace

from referee.game.corrections import Correction
from referee.game.lock import TIE_S, Played
from referee.game.rules import Player, Rules
from referee.game.scoring import Outcome, RoundResult, score_game
from referee.game.verdict import Verdict
from referee.records.results import Json, result_json

_FACTS = ("seat", "verdict", "lock_s", "left", "right", "bang_hands", "bangs", "aim", "points")


def truth_json(played: RoundResult, players: Sequence[Player], rules: Rules, zero_s: float) -> Json:
    """The round scored alone, without names or head starts, on a clock that starts at `zero_s`.

    A pose or a time that nobody vouches for is null.
    """
    level = not any(player.head_start_s for player in players)
    nameless = [replace(p, name=f"Player {p.seat}", head_start_s=0.0) for p in players]
    locks = {outcome.seat: outcome.lock for outcome in played.outcomes if outcome.lock}
    said = [_as_word(played.round.number, outcome, placed=level) for outcome in played.outcomes]
    alone = score_game(
        nameless, [Played(played.round, locks)], replace(rules, last_out=False), said
    )
    document = result_json(alone, None)
    (round_,), times_s = document["rounds"], _times_s(alone.rounds[0])
    if not level and any(outcome.corrected for outcome in played.outcomes):
        # An order that people gave allowed for the head starts, and so says nothing of the times.
        times_s = {seat: t for seat, t in times_s.items() if not played.outcome(seat).place}
    for player, outcome in zip(round_["players"], played.outcomes, strict=True):
        time_s = times_s.get(outcome.seat)
        player["lock_s"] = None if time_s is None else round(time_s - zero_s, 3)
        if outcome.verdict is not outcome.call.verdict:
            is_right = outcome.verdict is Verdict.RIGHT
            player |= round_["target"] if is_right else dict.fromkeys(round_["target"])
    true_round = {
        **{key: round_[key] for key in ("round", "cards", "target")},
        "start": round(max(0.0, played.round.start_s - zero_s), 3),
        "players": [{key: player[key] for key in _FACTS} for player in round_["players"]],
    }
    return {key: document[key] for key in ("format", "seats", "scores")} | {"rounds": [true_round]}


def _as_word(number: int, outcome: Outcome, *, placed: bool) -> Correction:
    return Correction(
        number,
        outcome.seat,
        outcome.verdict,
        shot=outcome.bangs > 0,
        aim=outcome.aim,
        place=outcome.place if placed else None,
        bangs=outcome.bangs or None,
    )


def _times_s(played: RoundResult) -> dict[int, float]:
    """A benchmark takes the winner from the times, so these must agree with the places."""
    locks = {outcome.seat: outcome.lock for outcome in played.outcomes if outcome.lock}
    right_s = [lock.time_s for seat, lock in locks.items() if played.outcome(seat).place]
    first_s = min(right_s, default=0.0)
    times_s = {}
    for seat, lock in locks.items():
        place, close = played.outcome(seat).place, lock.time_s <= first_s + TIE_S
        if place == 1:
            times_s[seat] = lock.time_s if close else first_s
        elif lock.seen and lock.from_s is None and not (place and close):
            times_s[seat] = lock.time_s
    return times_s
