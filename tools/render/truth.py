"""Score a scripted game and write the two text files that go with its video."""

import json
from collections.abc import Sequence
from pathlib import Path

from tools.render.rules import settle, verdict_of
from tools.render.script import Act, Play, Round


def _player(play: Play, round_: Round, points: int) -> dict[str, object]:
    verdict = verdict_of(play.locked, round_.target)
    left, right = play.locked or (None, None)
    bang_hands = round_.target.bangs if verdict == "right" else 0
    bangs = bang_hands if play.shoots else 0
    return {
        "seat": play.seat + 1,
        "verdict": verdict,
        "lock_s": play.lock_s,
        "left": left,
        "right": right,
        "bang_hands": bang_hands,
        "bangs": bangs,
        "aim": play.aim + 1 if bangs and play.aim is not None else None,
        "points": points,
        **({} if play.act is Act.PLAIN else {"act": play.act.name.lower()}),
    }


def write_truth(
    video: Path,
    seats: Sequence[tuple[float, float]],
    rounds: Sequence[Round],
    options: Sequence[str] = (),
) -> None:
    """Write NAME.truth.json. `seats` holds each seat's x, y as fractions of the picture."""
    scores = [0] * len(seats)
    records = []
    for number, round_ in enumerate(rounds, 1):
        right = [play for play in round_.plays if play.locked == round_.target]
        winners = [(p.seat, p.aim) for p in sorted(right, key=lambda play: play.lock_s or 0)]
        before, scores = scores, settle(scores, len(round_.cards), round_.target.bangs, winners)
        records.append(
            {
                "round": number,
                "start": round_.start_s,
                "cards": round_.cards,
                "target": round_.target._asdict(),
                "players": [
                    _player(p, round_, scores[p.seat] - before[p.seat]) for p in round_.plays
                ],
            }
        )
    truth = {
        "format": 1,
        "video": video.name,
        "options": list(options),
        "seats": [
            {"seat": seat, "name": f"Player {seat}", "x": round(x, 3), "y": round(y, 3)}
            for seat, (x, y) in enumerate(seats, 1)
        ],
        "rounds": records,
        "scores": [{"seat": seat, "points": points} for seat, points in enumerate(scores, 1)],
    }
    video.with_suffix(".truth.json").write_text(json.dumps(truth, indent=1) + "\n")


def write_rounds(video: Path, rounds: Sequence[Round], ends: bool = False) -> None:
    """Write NAME.rounds.csv, with an `end` column if asked."""
    rows = [("start", "cards", "end")]
    rows += [(f"{r.start_s:g}", " ".join(r.cards), f"{r.reset_s:g}") for r in rounds]
    lines = [",".join(row if ends else row[:2]) + "\n" for row in rows]
    video.with_suffix(".rounds.csv").write_text("".join(lines))
