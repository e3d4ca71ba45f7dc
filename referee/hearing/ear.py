"""Sound in, shouts out."""

import math
from collections.abc import Iterable, Sequence

from referee.game.shouts import SURE_SHOUT, Shout
from referee.hearing.impression import Impression, network
from referee.hearing.odds import odds
from referee.hearing.onsets import Onset
from referee.hearing.samples import Samples
from referee.hearing.stream import OnsetStream
from referee.hearing.voice import Voice

LEAST_BANG = 0.3
"""For an untaught "Bang". At this, about one other lone word in a hundred sets it off."""
MOST_UNSURE = SURE_SHOUT - 0.05
"""For a voice that was not taught, and for a taught word in the middle of a sentence."""

_LEAST_ODDS = 0.15
"""That a shout is a player's. A doubtful one costs only a question, and a lost one a shot."""
_STRANGER_ODDS = 10.0
"""A taught word is nobody's only at these odds, as a shouting player is less like themselves."""
_CAUTION = 0.75
"""Odds are raised to this power, so that it takes 50 to 1 to be sure, and to move a point."""
_ONE_SHOUT_S = 0.3
"""Onsets closer than this belong to one utterance, however short its word."""


class Ear:
    """Listens to one stream of sound. Only `voices` may be set from another thread."""

    def __init__(self, voices: Sequence[Voice] = ()) -> None:
        self.voices = voices
        self._network = network()
        self._stream = OnsetStream()
        self._last_shout_s = (-math.inf, -math.inf)

    @property
    def until_s(self) -> float:
        """Every shout that begins before this has been returned. It lags by at most 0.82 s."""
        return self._stream.until_s

    def feed(self, samples: Samples, time_s: float) -> list[Shout]:
        """`time_s` is that of the first sample. A gap is silence, and an overlap is heard once."""
        return self._shouts(self._stream.feed(samples, time_s))

    def finish(self) -> list[Shout]:
        """The shouts in the last of the sound."""
        return self._shouts(self._stream.finish())

    def _shouts(self, onsets: Iterable[Onset]) -> list[Shout]:
        shouts = []
        for onset in onsets:
            if self._last_shout_s[0] <= onset.time_s < self._last_shout_s[1]:
                continue
            heard = self._network.impression(onset)
            if shout := shout_in(heard, self.voices):
                shouts.append(shout)
                self._last_shout_s = onset.time_s, max(heard.span_s[1], onset.time_s + _ONE_SHOUT_S)
        return shouts


def shout_in(heard: Impression, voices: Sequence[Voice]) -> Shout | None:
    """Voices that sound alike share the certainty, so that neither is sure."""
    if heard.is_noise:
        return None
    time_s = heard.span_s[0]
    if voices:
        owns, borrowed = zip(*(odds(heard, voice) for voice in voices), strict=True)
        own, stranger = max(owns), max(borrowed)
        total = 1 + sum(owns) + stranger
        if own >= _LEAST_ODDS and own * _STRANGER_ODDS >= stranger:
            careful = (own / (total - own)) ** _CAUTION
            certainty = careful / (1 + careful) * (MOST_UNSURE if heard.is_talk else 1)
            return Shout(time_s, voices[owns.index(own)].name, certainty)
        if stranger >= _STRANGER_ODDS:
            return Shout(time_s, None, MOST_UNSURE * stranger / total)
    return Shout(time_s, None, MOST_UNSURE * heard.bang) if heard.bang >= LEAST_BANG else None
