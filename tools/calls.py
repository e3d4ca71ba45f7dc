"""Write the calls of a recorded game to a file, in the system's voice.

python -m tools.calls VIDEO OUT.wav [--lang fr] [--players Ana,Bo]
"""

import argparse
import wave
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.engine.flow.base import Phase
from referee.engine.judge import choose_rounds, judge_recording, saved_setup
from referee.engine.night.caller import Caller
from referee.engine.night.view import NightView
from referee.game.events import Plan
from referee.game.names import parse_names
from referee.game.rules import Rules
from referee.game.scoring import GameResult
from referee.i18n import LANGUAGES, language, set_language
from referee.records.settings import Calling
from referee.speech.phrases import RATE, Phrases
from referee.words.show import with_seat_names


def calls_of(result: GameResult) -> Iterator[str]:
    caller, view = Caller(asks=False), NightView(Phase.COUNTDOWN, Rules(), Plan(), ())
    moments = []
    for count in range(1, len(result.rounds) + 1):
        moments += [replace(view, wait_s=wait_s) for wait_s in (3, 2, 1)]
        so_far = replace(result, rounds=result.rounds[:count])
        moments.append(replace(view, phase=Phase.VERDICT, result=so_far))
    for moment in (*moments, replace(view, phase=Phase.OVER, result=result)):
        yield from caller.follow(moment, Calling.FULL) or ()


def write_calls(texts: Sequence[str], out: Path) -> None:
    phrases = Phrases(language())
    phrases.prepare(texts)
    phrases.wait()
    phrases.close()
    with wave.open(str(out), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for text in texts:
            if (speech := phrases.ready(text)) is None:
                raise SystemExit("No voice is installed. `referee doctor` names the remedy.")
            file.writeframes(np.concatenate([speech, np.zeros(RATE // 3, np.int16)]).tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("--players", type=parse_names, default=())
    options = parser.parse_args()
    setup = saved_setup(options.video)
    setup = replace(setup, names=options.players or setup.names)
    result = judge_recording(options.video, setup, choose_rounds(options.video)).result
    set_language(options.lang)
    texts = list(calls_of(with_seat_names(result)))
    write_calls(texts, options.out)
    print(*texts, sep="\n")


if __name__ == "__main__":
    main()
