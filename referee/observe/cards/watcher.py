"""Watching the table for printed cards."""

from dataclasses import replace

from referee.observe.cards.sighting import CardSighting
from referee.observe.span import Span
from referee.video.frame import Frame
from referee.vision.markers import MarkerFinder
from referee.vision.printed import Marker

SEARCH_EVERY_S = 0.4
"""How often the whole picture is searched."""
TIMED_TO_S = 0.06
"""The frames that are kept to time a card's arrival are this far apart."""
_AT_REST_WIDTHS = 1.0  # a marker that moves less than this between two searches lies still
_BLINK_S = 1.0  # a marker that is missed for no longer than this is the same sighting


class CardWatcher:
    """Turns frames into sightings. What it searches follows from time stamps alone."""

    def __init__(self) -> None:
        self._finder = MarkerFinder()
        self._sightings: list[CardSighting] = []
        self._newest: dict[int, int] = {}
        self._passed: list[Frame] = []
        self._searched_s = self._kept_s = -SEARCH_EVERY_S

    @property
    def sightings(self) -> tuple[CardSighting, ...]:
        """In the order in which they were found."""
        return tuple(self._sightings)

    def feed(self, frame: Frame) -> None:
        if frame.time_s >= self._searched_s + SEARCH_EVERY_S:
            for _id, marker in sorted(self._finder.find(frame).items()):
                self._note(marker, frame.time_s)
            self._passed.clear()
            self._searched_s = self._kept_s = frame.time_s
        elif frame.time_s >= self._kept_s + TIMED_TO_S:
            self._passed.append(frame)
            self._kept_s = frame.time_s

    def _note(self, marker: Marker, time_s: float) -> None:
        index = self._newest.get(marker.id)
        if index is not None:
            last = self._sightings[index]
            if time_s - last.span.end_s <= _BLINK_S and marker.apart(last.marker) < _AT_REST_WIDTHS:
                self._sightings[index] = CardSighting(marker, replace(last.span, end_s=time_s))
                return
        self._newest[marker.id] = len(self._sightings)
        self._sightings.append(CardSighting(marker, Span(self._arrival_s(marker, time_s), time_s)))

    def _arrival_s(self, marker: Marker, time_s: float) -> float:
        """The first frame since the last search that shows the marker where it is now."""
        showing = (f.time_s for f in self._passed if marker.id in self._finder.find(f, marker))
        return next(showing, time_s)
