"""Play a video through Chromium's camera into `referee play --camera phone`, and check the result.

    python -m tools.phones.game VIDEO [--delay-ms 300] [--reload-at 12.5]

The video needs its rounds file and its truth beside it.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tools.phones.chromium import SIDEWAYS, as_camera, chromium, phone

Json = dict[str, Any]

_MISTIMED_S = 0.2
_LONGEST_S = 300
# Chromium would start its file anew at a reload, unless another page holds the camera.
_HOLD = "async () => { window.held = await navigator.mediaDevices.getUserMedia({ video: %s }); }"


@dataclass
class Comparison:
    verdicts: int = 0
    right: int = 0
    asked: list[str] = field(default_factory=list)
    silent: list[str] = field(default_factory=list)
    """Wrong verdicts, winners, shots and lock times about which nothing is asked."""
    gap_errors_s: list[float] = field(default_factory=list)
    """For each two locks of a round."""


@contextmanager
def running(*arguments: object) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """The referee on loopback with a phone as its camera, and the address that it tells."""
    # A phone has cores of its own. Here they are shared, and Chromium's camera can't wait.
    line = ["nice", "-n", "19", sys.executable, "-m", "referee", *map(str, arguments)]
    line += ["--camera", "phone", "--bind", "127.0.0.1", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(line, stdout=pipe, stderr=pipe, encoding="utf-8") as process:
        try:
            assert process.stderr
            yield process, next(told for told in process.stderr if "https://" in told).split()[-1]
        finally:
            process.kill()


def play(
    camera: Path, arguments: Sequence[object], delay_ms: int = 0, reloads_s: Sequence[float] = ()
) -> Json:
    with chromium(camera) as browser, running(*arguments) as (process, address):
        page = phone(browser, SIDEWAYS, delay_ms=delay_ms)
        holder = page.context.new_page()
        holder.goto(address + "icon.svg")
        page.bring_to_front()
        page.goto(address)
        page.wait_for_timeout(2000)  # as a person would take, while the referee loads
        page.click("#start")
        page.wait_for_selector("#stop")
        began_s = time.monotonic()
        if reloads_s:
            page.wait_for_timeout(500)
            holder.evaluate(_HOLD % "{ width: 1280, height: 720 }")
        for reload_s in reloads_s:
            page.wait_for_timeout(1000 * max(0, began_s + reload_s - time.monotonic()))
            page.reload()
        result: Json = json.loads(process.communicate(timeout=_LONGEST_S)[0])
        return result


def compare(result: Json, truth: Json) -> Comparison:
    """Times count from Chromium's first frame, which need not be the file's."""
    found = Comparison()
    called = {round_["round"]: round_ for round_ in result["rounds"]}
    if len(result["seats"]) != len(truth["seats"]):
        found.silent.append(f"{len(result['seats'])} seats")
        return found
    for true in truth["rounds"]:
        _compare_round(found, called[true["round"]], true)
    return found


def _compare_round(found: Comparison, called: Json, true: Json) -> None:
    asks = {(ask["seat"], ask["about"]) for ask in called["asks"]}
    found.asked += [f"round {true['round']}: {about}, seat {seat}" for seat, about in asks]
    errors_s = []
    for got, want in zip(called["players"], true["players"], strict=True):
        found.verdicts += 1
        found.right += got["verdict"] == want["verdict"]
        names = ["verdict"] * (got["verdict"] != "unsure") + ["bangs", "aim", "points"] * (not asks)
        found.silent += [
            f"round {true['round']}, seat {want['seat']}: {name} {got[name]}, not {want[name]}"
            for name in names
            if got[name] != want[name]
        ]
        is_timed = got["verdict"] != "unsure" and got.get("lock_from_s") is None
        if is_timed and got["lock_s"] is not None and want["lock_s"] is not None:
            errors_s.append(got["lock_s"] - want["lock_s"])
    gaps_s = [abs(one - other) for one, other in itertools.combinations(errors_s, 2)]
    found.gap_errors_s += gaps_s
    if max(gaps_s, default=0) > _MISTIMED_S:
        found.silent.append(f"round {true['round']}: locks {max(gaps_s):.2f} s out of step")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--delay-ms", type=int, default=0)
    parser.add_argument("--reload-at", type=float, action="append", default=[])
    options = parser.parse_args()
    video = options.video
    truth = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))
    arguments = ["play", "--rounds", video.with_suffix(".rounds.csv"), *truth["options"]]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        camera = as_camera(video, Path(folder) / "camera.mjpeg")
        found = compare(play(camera, arguments, options.delay_ms, options.reload_at), truth)
    print(f"{found.right} of {found.verdicts} verdicts are true.")
    print("Asked:", "; ".join(found.asked) or "nothing")
    print("Wrong, and not asked:", "; ".join(found.silent) or "nothing")
    print("Errors of the gaps, in ms:", *sorted(round(1000 * s) for s in found.gap_errors_s))


if __name__ == "__main__":
    main()
