"""The fourteen hand cards, at any size and angle."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from referee import words
from referee.draw.primitives.hands import draw_hand
from referee.draw.primitives.layout import inset
from referee.draw.primitives.scatter import CARD_ASPECT, Placement, arranged
from referee.draw.primitives.sketch import Sketch, star
from referee.draw.primitives.text import transcript, write
from referee.draw.primitives.theme import (
    CREAM,
    GOLD,
    INK,
    PARCHMENT,
    RUST,
    SIDE_COLOURS,
    WOOD,
    Colour,
    mix,
)
from referee.draw.primitives.typeface import Font
from referee.game.cards import MOST_CARDS, Card

# A card is drawn in millimetres.
_WIDTH, _HEIGHT = 63, 88
_LABEL_SHARE = 0.2


def draw_card(
    surface: Surface, card: Card | None, place: Placement, *, labelled: bool = False
) -> Rect:
    """None is a card lying face down. Only a labelled card gives its side away."""
    label = words.side_name(card.side) if card and labelled else ""
    picture = _turned(card, round(place.height_px), round(place.angle) % 360, label)
    rect = picture.get_rect(center=place.centre)
    surface.blit(picture, rect)
    return rect


def draw_cards(
    surface: Surface,
    cards: Sequence[Card],
    rect: Rect,
    *,
    seed: int | None = None,
    labelled: bool = False,
) -> list[Rect]:
    """A deal, as large as fits: upright, or with a seed at any angle. Returns their bounds."""
    return [
        draw_card(surface, card, place, labelled=labelled)
        for card, place in zip(cards, arranged(len(cards), rect, seed), strict=False)
    ]


@lru_cache(maxsize=4)
def _blank(height_px: int, border: Colour) -> Surface:
    sketch = Sketch((round(height_px * CARD_ASPECT), height_px), _WIDTH)
    for margin, colour in ((0, INK), (0.6, border), (2.6, CREAM)):
        box = margin, margin, _WIDTH - 2 * margin, _HEIGHT - 2 * margin
        sketch.box(colour, box, 5 - margin)
    return sketch.finish()


def card_picture(card: Card, height_px: int, label: str = "") -> Surface:
    """An upright picture of a card."""
    colour = SIDE_COLOURS[card.side] if label else WOOD
    picture = _blank(height_px, colour).copy()
    face = inset(picture.get_rect(), height_px * 0.045, height_px * 0.05)
    if label:
        band = Rect(face.x, 0, face.w, height_px * _LABEL_SHARE).move_to(bottom=face.bottom)
        face.h -= band.h
        with transcript():  # the label is part of the picture, not of the screen's text
            write(picture, label, band, band.h, colour, font=Font.TITLE)
    draw_hand(picture, face, card.side, card.pose, cuff=colour)
    return picture


def card_back(height_px: int) -> Surface:
    picture = _blank(height_px, PARCHMENT).copy()
    sketch = Sketch(picture.size, _WIDTH, RUST)
    sketch.box(RUST, (3.5, 3.5, _WIDTH - 7, _HEIGHT - 7), 2.5)
    centre = _WIDTH / 2, _HEIGHT / 2
    sketch.disc(mix(RUST, INK, 0.35), centre, 23)
    sketch.shape(GOLD, star(centre, 19, 10, 6))
    picture.blit(sketch.finish())
    return picture


@lru_cache(maxsize=MOST_CARDS + 10)
def _turned(card: Card | None, height_px: int, angle: int, label: str) -> Surface:
    if not angle:
        return card_picture(card, height_px, label) if card else card_back(height_px)
    # Turned at twice the size and with a clear margin, so that its edges stay smooth.
    large = card_picture(card, 2 * height_px, label) if card else card_back(2 * height_px)
    padded = Surface((large.width + 8, large.height + 8), pygame.SRCALPHA)
    padded.blit(large, (4, 4))
    return pygame.transform.smoothscale_by(pygame.transform.rotozoom(padded, -angle, 1), 0.5)
