"""A file of traces, to see why a lock was called as it was. docs/formats.md describes it."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

from referee.observe.trace import Glimpse, Traces
from referee.ruling.observations import Observations

FORMAT = 1


class TraceWriter:
    """Writes JSON lines: a heading, a line for each hand in each frame, and the seats."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._write({"format": FORMAT})

    def add(self, traces: Traces) -> None:
        for line in _samples(traces):
            self._write(line)

    def finish(self, observations: Observations) -> None:
        for seat in observations.seats:
            flips = [{"t": f.time_s, "from_s": f.from_s, "counts": f.counts} for f in seat.flips]
            self._write({"seat": seat.number, "player": seat.key, "flips": flips})

    def _write(self, line: dict[str, Any]) -> None:
        self._file.write(json.dumps(line, separators=(",", ":")) + "\n")


def _samples(traces: Traces) -> Iterator[dict[str, Any]]:
    for player in traces.players:
        for side, samples in player.samples.items():
            for sample in samples:
                line = {"player": player.key, "side": side, "t": round(sample.time_s, 3)}
                line |= {"speed": sample.speed, "sight": sample.sight}
                yield line | (_read(sample.glimpse, traces.size) if sample.glimpse else {})


def _read(glimpse: Glimpse, size: tuple[int, int]) -> dict[str, Any]:
    return {
        "x": round(glimpse.place[0] / size[0], 4),
        "y": round(glimpse.place[1] / size[1], 4),
        "turn": round(glimpse.turn, 2),
        "open": [round(chance, 2) for chance in glimpse.open],
        "plain": bool(glimpse.plain),
        "own": bool(glimpse.own),
    }
