"""Rendered games with real voices: python -m tools.bench.shouts VOICES VIDEO…

VOICES is a folder as for `score.py voices`. Its talk and noise become each video's sound track.
The first three seats are taught. Each of their right Bang locks gets a shout, but for every third
of those without an aim, and so does one in four of their other locks.
"""

import argparse
import csv
import itertools
import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from referee import judge_video
from referee.hearing.files import voice_in
from referee.hearing.samples import RATE, Samples
from referee.records.voices import save_voice
from tools.render.dub import dub, read_sound, splice

Json = dict[str, Any]

_BEFORE_S, _AFTER_S = 0.25, 0.75  # of a shout, as it is cut out
_EARLY_S = 0.9  # before the lock


def cut_up(folder: Path) -> tuple[Samples, dict[str, Iterator[Samples]]]:
    """The table's sound without its shouts, and each player's shouts in turn."""
    table, shouts = read_sound(folder / "table.opus"), dict[str, list[Samples]]()
    is_talk = np.ones(len(table), bool)
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as file:
        for label in csv.DictReader(file):
            start, end = (round((float(label["t"]) + s) * RATE) for s in (-_BEFORE_S, _AFTER_S))
            shouts.setdefault(label["player"], []).append(table[start:end])
            is_talk[start:end] = False
    return table[is_talk], {name: itertools.cycle(shouts[name]) for name in sorted(shouts)}


def outcome_of(got: Json, asks: list[Json], want: Json, *, is_shouted: bool, seats: int) -> str:
    is_asked = {"seat": got["seat"], "about": "shot"} in asks
    if got["verdict"] != want["verdict"]:
        return "verdict unsure" if got["verdict"] == "unsure" else "WRONG VERDICT"
    if is_asked:
        return "asked, with a shot scored" if got["bangs"] else "asked"
    bangs = want["bang_hands"] * bool(want["bangs"] or is_shouted)
    victim = want["aim"] if want["bangs"] else 3 - want["seat"] if bangs and seats == 2 else None
    return "as it should be" if (got["bangs"], got["aim"]) == (bangs, victim) else "SILENT"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", type=Path)
    parser.add_argument("videos", type=Path, nargs="+")
    options = parser.parse_args()
    talk, takes = cut_up(options.voices)
    names, tally, errors_s = list(takes), Counter[tuple[str, str]](), []
    unaimed, others = (
        itertools.cycle((True, True, False)),
        itertools.cycle((True, False, False, False)),
    )
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        for name in names:
            save_voice(voice_in(options.voices / f"{name}.teach.opus", name))
        for video in options.videos:
            truth = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))
            talk = np.roll(talk, 41 * RATE)
            track = np.resize(talk, round((truth["rounds"][-1]["start"] + 12) * RATE))
            shouted_s: dict[tuple[int, int], float] = {}
            for true, want in ((r, p) for r in truth["rounds"] for p in r["players"][: len(names)]):
                wanted = want["bangs"] or next(unaimed if want["bang_hands"] else others)
                time_s = (want["lock_s"] or 0) - _EARLY_S
                if wanted and time_s > 0 and all(abs(time_s - s) > 1 for s in shouted_s.values()):
                    shouted_s[true["round"], want["seat"]] = time_s
                    splice(track, time_s - _BEFORE_S, next(takes[names[want["seat"] - 1]]))
            result = judge_video(
                dub(video, track, Path(folder, video.name)),
                rounds=video.with_suffix(".rounds.csv"),
                players=names[: len(truth["seats"])],
                profile="laptop" if "laptop" in truth["options"] else None,
            )
            for time_s in shouted_s.values():
                errors_s += [e for s in result["shouts"] if (e := abs(s["t"] - time_s)) < 0.5][:1]
            for called, true in zip(result["rounds"], truth["rounds"], strict=True):
                for got, want in zip(called["players"], true["players"], strict=True):
                    is_shouted = (true["round"], want["seat"]) in shouted_s
                    kind = (
                        "aimed" if want["bangs"] else "unaimed" if want["bang_hands"] else "other"
                    )
                    kind += ", shouted" if is_shouted else ", silent"
                    seats = len(truth["seats"])
                    outcome = outcome_of(
                        got, called["asks"], want, is_shouted=is_shouted, seats=seats
                    )
                    tally[kind, outcome] += 1
                    if outcome.isupper():
                        at_s = shouted_s.get((true["round"], want["seat"]), -1)
                        near = [shout for shout in result["shouts"] if abs(shout["t"] - at_s) < 0.5]
                        where = f"{video.stem}, round {true['round']}, seat {want['seat']}"
                        print(f"{where}, {kind}: {outcome}; heard {near}")
    for (kind, outcome), count in sorted(tally.items()):
        print(f"{count:4}  {kind}: {outcome}")
    print(f"{len(errors_s)} shouts were heard, timed to {max(errors_s, default=0):.2f} s at worst.")


if __name__ == "__main__":
    main()
