"""A game's result as JSON and as CSV."""

from collections.abc import Iterable
from typing import Any

from referee.game.cards import digit_text
from referee.game.lock import UNREAD, Lock
from referee.game.pose import Side, Target
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.shouts import Shout
from referee.game.verdict import Verdict
from referee.records.storage import csv_text

FORMAT = 1
Json = dict[str, Any]

_CSV_COLUMNS = (
    *("round", "start", "cards", "target_left", "target_right", "seat", "name", "verdict"),
    *("lock_s", "left", "right", "certainty", "place", "bang_hands", "bangs", "aim", "points"),
    *("total", "corrected", "lock_from_s", "asks", "sat_out"),
)


def target_json(target: Target) -> Json:
    return {side.value: str(target[side]) for side in Side}


def result_json(
    result: GameResult, video: str | None, locks: Iterable[tuple[int, Lock]] | None = None
) -> Json:
    """`locks` are listed for a recording whose rounds are unknown."""
    document: Json = {
        "format": FORMAT,
        "video": video,
        "seats": [{"seat": p.seat, "name": p.name, "x": p.x, "y": p.y} for p in result.players],
        "rounds": [_round_json(played) for played in result.rounds],
        "scores": [{"seat": seat, "points": points} for seat, points in result.scores.items()],
        "provisional": result.provisional,
        "open_asks": result.open_asks,
    }
    if locks is not None:
        document["locks"] = [
            {"seat": seat, **_lock_json(lock), "unsure": lock.in_doubt} for seat, lock in locks
        ]
    return document


def shout_json(shout: Shout) -> Json:
    return {"t": shout.time_s, "player": shout.player, "certainty": shout.certainty}


def result_csv(result: GameResult) -> str:
    """One row for each player and round."""
    rows = []
    for played in result.rounds:
        round_ = _round_json(played)
        shared = {f"target_{side}": pose for side, pose in round_["target"].items()}
        shared |= round_ | {"cards": " ".join(round_["cards"])}
        for outcome, player in zip(played.outcomes, round_["players"], strict=True):
            cells = shared | player | {"name": result.player(outcome.seat).name}
            asks = (ask.about for ask in played.asks if ask.seat in (None, outcome.seat))
            cells |= {"total": outcome.total, "asks": " ".join(asks)}
            rows.append([cells.get(name) for name in _CSV_COLUMNS])
    return csv_text([_CSV_COLUMNS, *rows])


def _round_json(played: RoundResult) -> Json:
    return {
        "round": played.round.number,
        "start": round(played.round.start_s, 3),
        "cards": [str(card) for card in played.round.cards],
        "target": target_json(played.round.target),
        "players": [_outcome_json(outcome) for outcome in played.outcomes],
        "asks": [{"seat": ask.seat, "about": ask.about.value} for ask in played.asks],
    }


def _outcome_json(outcome: Outcome) -> Json:
    doubts = outcome.call.doubts if outcome.verdict is Verdict.UNSURE else ()
    return {
        "seat": outcome.seat,
        "verdict": outcome.verdict.value,
        **_lock_json(outcome.lock),
        "bang_hands": outcome.bang_hands,
        "bangs": outcome.bangs,
        "aim": outcome.aim,
        "points": outcome.points,
        "place": outcome.place,
        "certainty": round(outcome.call.certainty, 3),
        "doubts": [digit_text(digit) for digit in doubts],
        "corrected": outcome.corrected,
        "sat_out": outcome.sat_out,
    }


def _lock_json(lock: Lock | None) -> Json:
    poses = {
        side.value: str(lock.poses[side]) if lock and lock.hands[side] != UNREAD else None
        for side in Side
    }
    hidden = {"lock_from_s": round(lock.from_s, 3)} if lock and lock.from_s is not None else {}
    return {"lock_s": round(lock.time_s, 3) if lock else None, **hidden, **poses}
