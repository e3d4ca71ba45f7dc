"""What the referee could not see, and so leaves to people."""

import enum
from dataclasses import dataclass


class About(enum.StrEnum):
    """In the order in which to ask, since each answer can raise or close those below it."""

    CARDS = "cards"
    VERDICT = "verdict"
    ORDER = "order"
    SHOT = "shot"


@dataclass(frozen=True, slots=True)
class Ask:
    about: About
    seat: int | None = None
    """None for the cards. An order is asked of each seat that it concerns."""
