"""Plot one seat of a trace file that `referee judge --trace` wrote."""

import argparse
import json
import math
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from referee.observe.trace import Sight

Line = dict[str, Any]

_SIDES = {"left": "tab:blue", "right": "tab:red"}
_SIGHTS = {Sight.BLURRED: "orange", Sight.COVERED: "black", Sight.OUT: "grey", Sight.LOST: "cyan"}


def read_seat(path: Path, number: int) -> tuple[list[Line], list[Line]]:
    """The seat's samples and its flips."""
    lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    seats = {line["seat"]: line for line in lines if "seat" in line}
    if number not in seats:
        raise LookupError(f"it has the seats {sorted(seats)}, and no seat {number}")
    samples = [
        line for line in lines if "side" in line and line["player"] == seats[number]["player"]
    ]
    return samples, seats[number]["flips"]


def plot(samples: list[Line], flips: list[Line], start_s: float, end_s: float) -> Figure:
    figure = Figure(figsize=(14, 6), layout="constrained")
    speeds, turns = figure.subplots(2, sharex=True)
    for row, (side, colour) in enumerate(_SIDES.items()):
        own = [s for s in samples if s["side"] == side and start_s <= s["t"] <= end_s]
        speeds.plot([s["t"] for s in own], [s["speed"] for s in own], color=colour, label=side)
        for sure, marker in ((True, "o"), (False, "x")):
            read = [s for s in own if "turn" in s and (s["plain"] and s["own"]) == sure]
            turns.plot([s["t"] for s in read], [s["turn"] for s in read], marker, color=colour)
        for sight, shade in _SIGHTS.items():
            times_s = [s["t"] for s in own if s["sight"] == sight]
            label = None if row else str(sight)
            turns.plot(times_s, [-1.4 - row / 8] * len(times_s), "|", color=shade, label=label)
    for flip in (flip for flip in flips if start_s <= flip["t"] <= end_s):
        for axes in (speeds, turns):
            axes.axvline(flip["t"], color="green", linestyle="-" if flip["counts"] else ":")
            axes.axvspan(flip["from_s"] or flip["t"], flip["t"], color="green", alpha=0.15)
    speeds.set(
        ylabel="hand lengths a second", title="Green lines are flips; dotted ones are no lock"
    )
    turns.set(ylabel="turn: 1 is turned over", xlabel="seconds")
    speeds.legend(loc="upper right")
    turns.legend(loc="center right")
    return figure


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path)
    parser.add_argument("picture", type=Path, help="a PNG, SVG or PDF file to write")
    parser.add_argument("--seat", type=int, default=1)
    parser.add_argument("--between", type=float, nargs=2, default=(0, math.inf), metavar="S")
    options = parser.parse_args(arguments)
    try:
        plot(*read_seat(options.trace, options.seat), *options.between).savefig(options.picture)
    except (OSError, ValueError, LookupError, TypeError) as error:
        parser.error(f"can't plot {options.trace}: {error}")


if __name__ == "__main__":
    main()
