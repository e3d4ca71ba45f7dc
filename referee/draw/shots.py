"""Shots, drawn from shooter to victim."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from referee.draw import words
from referee.draw.layout import inset
from referee.draw.sketch import Sketch, star
from referee.draw.text import Font, write
from referee.draw.theme import CREAM, GOLD, INK, RUST, Colour, seat_colour
from referee.game.scoring import Outcome

_BURST = 0.2  # of the picture's shorter side
_BURST_ASPECT = 1.5
_CURVE_STEPS = 20


def draw_shots(
    surface: Surface, picture: Rect, outcomes: Sequence[Outcome], seats: Mapping[int, Rect]
) -> dict[int, Rect]:
    """`seats` has the room that each seat takes. Returns each shooter's "Bang!"."""
    size_px = min(picture.size) * _BURST
    shooters = [outcome for outcome in outcomes if outcome.bangs and outcome.seat in seats]
    bursts: dict[int, Rect] = {}
    for outcome in shooters:
        start = Vector2(seats[outcome.seat].center)
        victim = seats.get(outcome.aim or 0)
        path = _path(start, Vector2(victim.center if victim else picture.center), picture)
        flight = [p for p in path if not seats[outcome.seat].collidepoint(p)]
        flight = [p for p in flight if not (victim and victim.collidepoint(p))] or path
        if victim and len(flight) > 1:
            _draw_arrow(surface, flight, seat_colour(outcome.seat), size_px)
        burst = Rect(0, 0, size_px * _BURST_ASPECT * 0.8, size_px * 0.8)
        places = [burst.move_to(center=p).clamp(picture) for p in flight[len(flight) // 4 :] + path]
        taken = list(bursts.values())
        bursts[outcome.seat] = min(places, key=lambda place: len(place.collidelistall(taken)))
    for outcome in shooters:
        burst = bursts[outcome.seat]
        surface.blit(_burst(burst.size), burst)
        room = inset(burst, burst.w * 0.2, burst.h * 0.2)
        write(surface, words.shout(outcome.bangs), room, burst.h * 0.32, RUST, font=Font.TITLE)
    return bursts


def _path(start: Vector2, end: Vector2, picture: Rect) -> list[Vector2]:
    """A curve over the middle of the table. Two seats that shoot each other get two curves."""
    bend = start.lerp(end, 0.5).lerp(picture.center, 0.9) + (end - start).rotate(90) * 0.16
    shares = (step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    return [start.lerp(bend, share).lerp(bend.lerp(end, share), share) for share in shares]


def _draw_arrow(
    surface: Surface, flight: Sequence[Vector2], colour: Colour, size_px: float
) -> None:
    """A trail of smoke puffs that ends in a point."""
    *trail, tip = flight
    for paint, rim_px in ((INK, 2), (colour, 0)):
        for count, point in enumerate(trail[:-1]):
            pygame.draw.aacircle(
                surface, paint, point, size_px * (0.04 + 0.04 * count / len(trail)) + rim_px
            )
    heading = Vector2(size_px * 0.3, 0).rotate((tip - trail[-1]).as_polar()[1])
    head = [tip + heading * 0.4, tip - heading.rotate(42), tip - heading.rotate(-42)]
    pygame.draw.polygon(surface, colour, head)
    for corner, following in zip(head, head[1:] + head[:1], strict=True):
        pygame.draw.aaline(surface, INK, corner, following, 2)


@lru_cache(maxsize=4)
def _burst(size: tuple[int, int]) -> Surface:
    sketch = Sketch(size, 100 * _BURST_ASPECT)
    for colour, outer, inner in ((INK, 50, 38), (GOLD, 45, 35), (CREAM, 35, 28)):
        sketch.shape(colour, [(x * _BURST_ASPECT, y) for x, y in star((50, 50), outer, inner, 12)])
    return sketch.finish()
