"""How well the ear hears speakers that it was not trained on."""

import argparse
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np

from referee.errors import RefereeError
from referee.game.shouts import Shout
from referee.hearing.ear import Ear
from referee.hearing.lesson import Lesson
from referee.hearing.samples import RATE, Samples
from referee.hearing.voice import Voice
from tools.hearing import acoustics, corpus
from tools.hearing.corpus import Clip, Use
from tools.hearing.scenes import MANNERS, Manner, Room, Table, tables

_HEARD_WITHIN_S, _TIMED_WITHIN_S = 0.25, 0.2


def shouts_of(sound: Samples, voices: Sequence[Voice] = ()) -> list[Shout]:
    ear = Ear(voices)
    return ear.feed(sound, 0) + ear.finish()


def _taught(room: Room, lessons: Sequence[Sequence[Clip]], manner: Manner) -> list[Voice]:
    voices = []
    for takes in lessons:
        lesson = Lesson()
        lesson.feed(room.lesson(takes, manner), 0)
        with suppress(RefereeError):
            voices.append(lesson.voice(takes[0].speaker))
    return voices


def _take_out(shouts: list[Shout], start_s: float) -> Shout | None:
    near = min(shouts, key=lambda shout: abs(shout.time_s - start_s), default=None)
    if near is None or abs(near.time_s - start_s) > _HEARD_WITHIN_S:
        return None
    shouts.remove(near)
    return near


def play(table: Table, room: Room, manner: Manner) -> Counter[str]:
    voices = _taught(room, table.lessons, manner)
    names = [voice.name for voice in voices]
    words = {takes[0].speaker: takes[0].word for takes in table.lessons}
    sound, starts_s = room.record([clip.samples for clip in table.said], manner)
    shouts = shouts_of(sound, voices)
    count = Counter({"lessons": len(table.lessons), "learned": len(voices)})
    for clip, start_s in zip(table.said, starts_s, strict=True):
        if clip.word not in words.values():
            count["other words"] += 1
        elif clip.speaker not in names or words[clip.speaker] != clip.word:
            shout = _take_out(shouts, start_s)
            count["borrowed"] += 1
            count["borrowed sure"] += bool(shout and shout.is_sure and shout.player != clip.speaker)
        else:
            count["shouts"] += 1
            if shout := _take_out(shouts, start_s):
                is_right = shout.player == clip.speaker
                count["heard"] += 1
                count["right"] += is_right
                count["timed"] += abs(shout.time_s - start_s) <= _TIMED_WITHIN_S
                count["sure" if is_right else "sure but wrong"] += shout.is_sure
    return count + Counter({"false": len(shouts), "false sure": sum(s.is_sure for s in shouts)})


def taught(clips: Sequence[Clip], room: Room, most_tables: int) -> None:
    """At half the tables all have the same word."""
    for name, manner in MANNERS.items():
        chance, count = np.random.default_rng(1), Counter[str]()
        for same_word in (True, False):
            for table in islice(tables(clips, chance, same_word=same_word), most_tables // 2):
                count += play(table, room, manner)
        print(f"{name}: {dict(sorted(count.items()))}", flush=True)


def untaught(clips: Sequence[Clip], room: Room) -> None:
    chance = np.random.default_rng(1)
    for engine in sorted({clip.speaker.partition("-")[0] for clip in clips}):
        own = [clip for clip in clips if clip.speaker.startswith(engine)]
        bangs = [clip.samples for clip in own if clip.word == "bang"]
        children = [acoustics.childlike(bang, chance) for bang in bangs]
        others = [clip.samples for clip in own if clip.word != "bang"]
        rows = [(name, bangs, MANNERS[name]) for name in ("quiet", "noisy", "shouted")]
        rows += [(f"child, {name}", children, MANNERS[name]) for name in ("noisy", "shouted")]
        results = []
        for name, words, manner in [*rows, ("other words", others, MANNERS["noisy"])]:
            sound, starts_s = room.record(words, manner)
            shouts = shouts_of(sound)
            heard = sum(bool(_take_out(shouts, start_s)) for start_s in starts_s)
            results.append(f"{name} {heard}/{len(words)}")
        voices = len({clip.speaker for clip in own})
        print(f"{engine}, {voices} voices: {'; '.join(results)}", flush=True)


def _own_words(data: Path, talker: str, room: Room) -> list[Voice]:
    """Each is one recording of a number, at three pitches. The talk has it a few times."""
    lessons = []
    for path in sorted(data.glob(f"talk/*_{talker}/digits/[589].*")):
        takes = (acoustics.raised(corpus.read(path), pitch) for pitch in (0.94, 1, 1.07))
        lessons.append([Clip(path.stem, path.stem, take) for take in takes])
    return _taught(room, lessons, MANNERS["quiet"])


def false_alarms(data: Path, use: Use, room: Room) -> None:
    """On real voices that never say "Bang", with nobody taught and with six players."""
    clips = corpus.commands(data, use)
    seated = islice(tables(clips, np.random.default_rng(1), same_word=False), 2)
    voices = _taught(room, [takes for table in seated for takes in table.lessons], MANNERS["quiet"])
    for name, sound in corpus.talk(data, use):
        both = shouts_of(sound, voices)
        print(
            f"{name}, {len(sound) / RATE / 60:.1f} minutes: untaught {len(shouts_of(sound))}; "
            f"with {len(voices)} taught {len(both)}, sure {sum(s.is_sure for s in both)}"
        )
        own = _own_words(data, name, room)
        heard = shouts_of(sound, own)
        sure = sum(shout.is_sure for shout in heard)
        print(f"  with {len(own)} words of the talker's own taught {len(heard)}, sure {sure}")
    sound = room.record([clip.samples for clip in clips], MANNERS["noisy"])[0]
    print(f"{len(clips)} single words: untaught {len(shouts_of(sound))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("what", choices=("commands", "digits", "bang", "talk"))
    parser.add_argument("--use", choices=("tune", "test"), default="test")
    parser.add_argument("--tables", type=int, default=36, help="at most, in each manner")
    options = parser.parse_args()
    data, use = options.data, options.use
    talk = [samples for _, samples in corpus.talk(data, use)]
    room = Room(corpus.rooms(data, use), talk, np.random.default_rng(2))
    if options.what == "commands":
        taught(corpus.commands(data, use), room, options.tables)
    elif options.what == "digits":
        taught(corpus.digits(data), room, options.tables)
    elif options.what == "bang":
        untaught(corpus.synthetic(data, use), room)
    else:
        false_alarms(data, use, room)


if __name__ == "__main__":
    main()
