"""A card that was seen."""

from dataclasses import dataclass

from referee.observe.span import Span
from referee.vision.printed import Marker


@dataclass(frozen=True, slots=True)
class CardSighting:
    """A printed card lay face up in one place."""

    marker: Marker
    span: Span
