"""The ear's share of one core in steady talk, and how well it times shouts in an hour of video."""

import argparse
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.hearing.ear import Ear
from referee.hearing.files import shouts_in, voice_in
from referee.hearing.samples import RATE, Samples
from referee.hearing.voice import MOST_TAKES, Voice
from referee.video.decode.sound import mono_chunks
from tools.hearing.recordings import write_video

_PIECE = RATE // 50
_HOUR_S, _EVERY_S, _DROPOUT_S = 3660, 60, 0.5
_FIRST_FRAME_S, _FIRST_SOUND_S = 0.4, 1.7


def core_share(sound: Samples, voices: list[Voice]) -> float:
    """The time of all threads, when the sound comes in pieces of 20 ms."""
    ear, started_s = Ear(voices), time.process_time()
    for at in range(0, len(sound), _PIECE):
        ear.feed(sound[at : at + _PIECE], at / RATE)
    return (time.process_time() - started_s) / (len(sound) / RATE)


def timing_errors_s(lesson: Path, voice: Voice) -> list[float]:
    """The lesson comes once a minute in a variable-rate video, on a late track with dropouts."""
    starts_s = np.arange(_FIRST_SOUND_S, _HOUR_S, _EVERY_S)
    sound = _sound_of(lesson)

    def pieces() -> Iterator[tuple[float, Samples]]:
        length = round((_EVERY_S - _DROPOUT_S) * RATE) // 1024 * 1024
        for start_s in starts_s:
            yield float(start_s), np.pad(sound, (0, length - len(sound)))

    with tempfile.TemporaryDirectory() as folder:
        video = write_video(Path(folder) / "hour.mp4", pieces(), (_FIRST_FRAME_S, _HOUR_S))
        heard_s = np.array([shout.time_s for shout in shouts_in(video, [voice])])
    within_s = [shout.time_s for shout in shouts_in(lesson, [voice])]
    due_s = np.add.outer(starts_s - _FIRST_FRAME_S, within_s).ravel()
    return [float(np.abs(heard_s - each_s).min()) for each_s in due_s]


def _sound_of(path: Path) -> Samples:
    return np.concatenate([samples for _, samples in mono_chunks(path, RATE)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", type=Path, help="a shout, said three times")
    parser.add_argument("talk", type=Path, nargs="*", help="recordings of steady talk")
    parser.add_argument("--hour", action="store_true", help="also time shouts in a long video")
    options = parser.parse_args()
    voice = voice_in(options.lesson, "Ana")
    six = [replace(voice, takes=(voice.takes * MOST_TAKES)[:MOST_TAKES])] * 6
    for path in options.talk:
        shares = (core_share(_sound_of(path), voices) for voices in ([], six))
        print("{}: {:.1%} of a core untaught, {:.1%} with six voices".format(path.name, *shares))
    if options.hour:
        errors_s = timing_errors_s(options.lesson, voice)
        print(f"{len(errors_s)} shouts in an hour, the worst off by {max(errors_s):.2f} s")


if __name__ == "__main__":
    main()
