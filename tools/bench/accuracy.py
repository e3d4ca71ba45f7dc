"""Judge games whose truth is known (NAME.mp4, NAME.rounds.csv, NAME.truth.json), and count."""

import argparse
import json
import math
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from referee.records.results import Json

SEAT_RADIUS = 0.15
BEHIND_S = 0.03
"""A player who locked this much later than another must never win alone."""


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    errors_s: list[float] = field(default_factory=list)

    def add_game(self, truth: Json, result: Json) -> None:
        places = {seat["seat"]: (seat["x"], seat["y"]) for seat in result["seats"]}
        self.counts.update(seats=len(truth["seats"]), reported=len(places))
        self.counts["found"] += sum(
            math.dist((seat["x"], seat["y"]), places.get(seat["seat"], (9, 9))) < SEAT_RADIUS
            for seat in truth["seats"]
        )
        for true, called in zip(truth["rounds"], result["rounds"], strict=True):
            by_seat = {player["seat"]: player for player in called["players"]}
            pairs = [(want, by_seat.get(want["seat"], {})) for want in true["players"]]
            for want, got in pairs:
                self._add_verdict(want, got)
            self._add_race([(want, got) for want, got in pairs if want["verdict"] == "right"])

    def _add_verdict(self, want: Json, got: Json) -> None:
        verdict = got.get("verdict")
        unsure = verdict == "unsure"
        kind = "right" if verdict == want["verdict"] else "unsure" if unsure else "miscalled"
        self.counts.update(["verdicts", kind])
        if want["lock_s"] and got.get("lock_s") and not unsure:
            self.errors_s.append(abs(want["lock_s"] - got["lock_s"]))
        if want["bangs"] or got.get("bangs"):
            agrees = (got.get("bangs"), got.get("aim")) == (want["bangs"], want["aim"])
            self.counts.update(shots=1, shots_right=agrees)

    def _add_race(self, right: list[tuple[Json, Json]]) -> None:
        first_s = min((want["lock_s"] or 0 for want, _ in right), default=0)
        ahead = [got for want, got in right if (want["lock_s"] or 0) < first_s + BEHIND_S]
        if ahead and all(got.get("verdict") != "unsure" for got in ahead):
            self.counts.update(races=1, races_right=any(got.get("place") == 1 for got in ahead))

    def __str__(self) -> str:
        n = self.counts
        return (
            f"{n['found']}/{n['seats']} (+{n['reported'] - n['found']}) | "
            f"{n['right']}/{n['verdicts']} | {n['unsure']} | {n['miscalled']} | "
            f"{n['races_right']}/{n['races']} | {n['shots_right']}/{n['shots']} | "
            f"{np.quantile(self.errors_s or [0], 0.95):.3f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    print("| Game | Seats | Right | Unsure | Miscalled | First | Shots | Time error | Advice |")
    for folder in parser.parse_args().folders:
        total = Tally()
        for path in sorted(folder.glob("*.truth.json")):
            truth, game = json.loads(path.read_text(encoding="utf-8")), Tally()
            command = [sys.executable, "-m", "referee", "judge", str(folder / truth["video"])]
            output = subprocess.check_output(
                [*command, "--json", *truth["options"]], stderr=subprocess.DEVNULL
            )
            result = json.loads(output)
            for tally in (game, total):
                tally.add_game(truth, result)
            print(f"| {truth['video']} | {game} | {' '.join(result['advice'])} |", flush=True)
        print(f"| all of {folder.name} | {total} | |")


if __name__ == "__main__":
    main()
