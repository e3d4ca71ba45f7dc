"""Judge games whose truth is known (NAME.mp4, NAME.rounds.csv, NAME.truth.json), and count."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from tools.bench.comparison import HEADINGS, Tally


def truths_in(folder: Path) -> list[Path]:
    """The folder's own or, if it has none, those of the folders in it: saved wrong calls."""
    return sorted(folder.glob("*.truth.json")) or sorted(folder.glob("[!.]*/*.truth.json"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    folders = parser.parse_args().folders
    for folder in folders:
        if not truths_in(folder):
            parser.error(f"{folder} holds no NAME.truth.json. Give a folder of games.")
    print(f"| Game | {HEADINGS} | Advice |")
    for folder in folders:
        total = Tally()
        for path in truths_in(folder):
            truth, game = json.loads(path.read_text(encoding="utf-8")), Tally()
            command = [sys.executable, "-m", "referee", "judge", str(path.parent / truth["video"])]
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
