"""A stretch of time."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    start_s: float
    end_s: float
