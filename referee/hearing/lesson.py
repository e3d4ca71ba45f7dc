"""Learning a shout from someone who repeats it."""

from collections.abc import Iterable

from referee.errors import RefereeError
from referee.hearing.impression import Impression, network
from referee.hearing.onsets import Onset
from referee.hearing.samples import Samples
from referee.hearing.stream import OnsetStream
from referee.hearing.voice import FEWEST_TAKES, MOST_TAKES, Voice
from referee.hearing.warping import word_likeness

SAME_WORD, SAME_SPEAKER = 0.5, 0.35
"""The least likenesses of two takes. Nearly all of one person's reach both."""

_ABOVE_ROOM_DB = 14
"""The peaks of chatter and music stay under this, and those of a word said over them pass it."""
_NEAR_DB = 15
"""A word this much fainter than the loudest comes from someone further away."""
_APART_S = 0.35
"""Closer onsets are syllables of one take."""
_MOST_WORDS = 40
"""That are kept. The faintest gives way."""


class Lesson:
    def __init__(self) -> None:
        self._network = network()
        self._stream = OnsetStream()
        self._alike: dict[Impression, dict[Impression, float]] = {}
        """For each word that was heard, those that resemble it, and how much."""
        self._takes: list[Impression] = []

    @property
    def takes(self) -> int:
        """How many times the most repeated word was heard, in one voice. It can also fall."""
        return len(self._takes)

    def feed(self, samples: Samples, time_s: float) -> None:
        """As `Ear.feed`."""
        self._hear(self._stream.feed(samples, time_s))

    def voice(self, name: str) -> Voice:
        """From all that was fed, to its very end."""
        self._hear(self._stream.finish())
        if self.takes < FEWEST_TAKES:
            cause = "No shout was heard twice" if self.takes else "No shout was heard"
            raise RefereeError(
                f"{cause}, so nothing was learned. Shout the same short word three times, "
                "with a pause after each, near the microphone and while the others are quiet."
            )
        return Voice(name, tuple(heard.take for heard in self._takes[:MOST_TAKES]))

    def _hear(self, onsets: Iterable[Onset]) -> None:
        for onset in onsets:
            if onset.above_room_db >= _ABOVE_ROOM_DB:
                heard = self._network.impression(onset)
                if not (heard.is_talk or heard.is_noise):
                    self._keep(heard)
                    self._takes = self._best_group()

    def _keep(self, heard: Impression) -> None:
        others = [*self._alike, heard]
        self._alike[heard] = {}
        words = word_likeness(heard.take, [other.take for other in others]).tolist()
        for other, word in zip(others, words, strict=True):
            if word >= SAME_WORD and heard.take.speaker @ other.take.speaker >= SAME_SPEAKER:
                self._alike[heard][other] = self._alike[other][heard] = word
        if len(self._alike) > _MOST_WORDS:
            faintest = min(self._alike, key=_level_db)
            for other in self._alike.pop(faintest):
                self._alike.get(other, {}).pop(faintest, None)

    def _best_group(self) -> list[Impression]:
        """The largest and, of equals, the loudest. Its most typical takes come first."""
        least_db = max(map(_level_db, self._alike)) - _NEAR_DB
        groups = []
        for alike in self._alike.values():
            group: list[Impression] = []
            for heard in sorted(alike, key=alike.__getitem__, reverse=True):
                apart_s = (abs(heard.onset.time_s - other.onset.time_s) for other in group)
                if _level_db(heard) >= least_db and all(gap_s >= _APART_S for gap_s in apart_s):
                    group.append(heard)
            groups.append(group)
        return max(groups, key=lambda group: (len(group), sum(map(_level_db, group))))


def _level_db(heard: Impression) -> float:
    return heard.onset.level_db
