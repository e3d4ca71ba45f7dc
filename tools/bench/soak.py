"""Loop a video through the referee at full speed, and print its memory as it goes. Linux."""

import argparse
import itertools
import mmap
import time
from pathlib import Path

from referee.engine.referee import Referee
from referee.engine.setup import Setup
from referee.video.ahead import Ahead
from referee.video.file import VideoFile


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--minutes", type=float, default=60, help="of footage")
    options = parser.parse_args()
    began_s, start_s = time.perf_counter(), 0.0
    with Referee(Setup()) as referee:
        for loop in itertools.count(1):
            peak_mb = 0.0
            with Ahead(VideoFile(options.video)) as frames:
                for frame in frames:
                    referee.feed(frame.at(start_s + frame.time_s))
                    peak_mb = max(peak_mb, resident_mb())
            seen = referee.observations
            start_s += frame.time_s + seen.frame_s
            locks = sum(flip.armed for seat in seen.seats for flip in seat.flips)
            print(
                f"loop {loop}: {start_s / 60:.1f} min in {time.perf_counter() - began_s:.0f} s, "
                f"{peak_mb:.0f} MB, {len(seen.seats)} seats, {locks} locks",
                flush=True,
            )
            if start_s >= 60 * options.minutes:
                break


if __name__ == "__main__":
    main()
