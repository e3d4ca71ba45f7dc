"""Score a scripted game and write the two text files that go with its video."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.render.habits import Habit, Habits
from tools.render.mishaps import HEADS, STRANGERS, Incident
from tools.render.rules import Winner, settle, verdict_of
from tools.render.script import Act, Play, Round

TIE_S, TIE_FRAMES = 0.05, 1.5


@dataclass(frozen=True)
class Notes:
    """What is known of a game with habits or mishaps. Seats and rounds count from 0."""

    habits: Sequence[Habits]  # by seat
    shown: Mapping[int, Sequence[Collection[Habit]]]  # by seat, then round
    mishaps: Sequence[str | None]  # by round
    incidents: Sequence[Incident]
    hid_finger: Collection[tuple[int, int]]  # round and seat

    def of_player(self, number: int, seat: int) -> dict[str, object]:
        habits = sorted(self.shown[seat][number]) if seat in self.shown else []
        hid = {"hid_finger": True} if (number, seat) in self.hid_finger else {}
        return {"habits": habits, **hid}

    def of_round(self, number: int, start_s: float) -> dict[str, object]:
        notes: dict[str, object] = {"mishap": self.mishaps[number]}
        for incident in (i for i in self.incidents if i.round.start_s == start_s):
            notes["mishap_s"] = [round(incident.start_s, 2), round(incident.end_s, 2)]
            if incident.mishap in HEADS | STRANGERS:
                notes["mishap_seat"] = incident.seat + 1
        return notes


def _player(play: Play, round_: Round, points: int) -> dict[str, object]:
    verdict = "unsure" if play.act is Act.HIDDEN else verdict_of(play.locked, round_.target)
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


def truth_of(
    seats: Sequence[Sequence[float]], rounds: Sequence[Round], fps: int, notes: Notes | None
) -> dict[str, object]:
    """Seats, verdicts and scores. `seats` holds each seat's x, y as fractions of the picture."""
    tie_s = max(TIE_S, TIE_FRAMES / fps)
    scores = [0] * len(seats)
    records = []
    for number, round_ in enumerate(rounds, 1):
        right = [play for play in round_.plays if play.locked == round_.target]
        winners = sorted(Winner(play.lock_s or 0, play.seat, play.aim) for play in right)
        before = scores
        scores = settle(before, len(round_.cards), round_.target.bangs, winners, tie_s)
        records.append(
            {
                "round": number,
                "start": round_.start_s,
                "cards": round_.cards,
                "target": round_.target._asdict(),
                **(notes.of_round(number - 1, round_.start_s) if notes else {}),
                "players": [
                    _player(p, round_, scores[p.seat] - before[p.seat])
                    | (notes.of_player(number - 1, p.seat) if notes else {})
                    for p in round_.plays
                ],
            }
        )
    return {
        "seats": [
            {"seat": seat, "name": f"Player {seat}", "x": round(x, 3), "y": round(y, 3)}
            | ({"habits": sorted(notes.habits[seat - 1])} if notes else {})
            for seat, (x, y) in enumerate(seats, 1)
        ],
        "rounds": records,
        "scores": [{"seat": seat, "points": points} for seat, points in enumerate(scores, 1)],
    }


def write_truth(video: Path, truth: dict[str, object], options: Sequence[str]) -> None:
    """Write NAME.truth.json, with the `options` that the referee needs for this video."""
    whole = {"format": 1, "video": video.name, "options": list(options), **truth}
    video.with_suffix(".truth.json").write_text(
        json.dumps(whole, indent=1) + "\n", encoding="utf-8"
    )


def write_rounds(video: Path, rounds: Sequence[Round]) -> None:
    rows = "".join(f"{round_.start_s:g},{' '.join(round_.cards)}\n" for round_ in rounds)
    video.with_suffix(".rounds.csv").write_text("start,cards\n" + rows, encoding="utf-8")
