"""Run a long video through the referee at full speed, and print its memory as it goes. Linux."""

import argparse
import itertools
import mmap
import time
from pathlib import Path

from referee.engine.referee import Referee
from referee.engine.setup import Setup
from referee.video.decode.ahead import Ahead
from referee.video.decode.file import VideoFile

REPORT_S = 150


def resident_mb() -> float:
    return (
        int(Path("/proc/self/statm").read_text(encoding="utf-8").split()[1]) * mmap.PAGESIZE / 2**20
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    video = VideoFile(parser.parse_args().video)
    with Referee(Setup()) as referee, Ahead(video) as frames:
        for _, stretch in itertools.groupby(frames, lambda frame: frame.time_s // REPORT_S):
            peak_mb = 0.0
            for frame in stretch:
                referee.feed(frame)
                peak_mb = max(peak_mb, resident_mb())
            seen = referee.observations
            locks = sum(flip.counts for seat in seen.seats for flip in seat.flips)
            print(
                f"{seen.until_s / 60:.1f} min: {time.process_time():.0f} s of CPU, "
                f"{peak_mb:.0f} MB, {len(seen.seats)} seats, {locks} locks",
                flush=True,
            )


if __name__ == "__main__":
    main()
