"""Icons, drawn as shapes because fonts lack them."""

import enum
from functools import lru_cache

from pygame import Rect, Surface

from referee.draw.primitives.sketch import Sketch, Xy, curve, star
from referee.draw.primitives.theme import INK, VERDICT_COLOURS, Colour, ink_on
from referee.game.verdict import Verdict


class Icon(enum.Enum):
    TICK = enum.auto()
    CROSS = enum.auto()
    QUESTION = enum.auto()
    DASH = enum.auto()
    STAR = enum.auto()
    BULLET = enum.auto()
    LEFT = enum.auto()
    RIGHT = enum.auto()
    PLAY = enum.auto()
    PAUSE = enum.auto()
    BOLT = enum.auto()
    UP = enum.auto()
    BUBBLE = enum.auto()
    MICROPHONE = enum.auto()


VERDICT_ICONS = {
    Verdict.RIGHT: Icon.TICK,
    Verdict.FLAT: Icon.CROSS,
    Verdict.WRONG: Icon.CROSS,
    Verdict.NONE: Icon.DASH,
    Verdict.UNSURE: Icon.QUESTION,
}

# Icons are drawn in a square of 100 units.
_SPAN = 100
_CENTRE = (50, 50)
_PEN = 17
_SHERIFF = star(_CENTRE, 42, 22, 6)
_STROKES: dict[Icon, list[list[Xy]]] = {
    Icon.TICK: [[(14, 54), (39, 78), (86, 24)]],
    Icon.CROSS: [[(20, 20), (80, 80)], [(80, 20), (20, 80)]],
    Icon.QUESTION: [
        curve([(28, 30), (36, 14), (54, 10), (71, 21), (69, 40), (53, 51), (50, 62)]),
        [(50, 88), (50, 90)],
    ],
    Icon.DASH: [[(20, 50), (80, 50)]],
    Icon.STAR: [[tip, tip] for tip in _SHERIFF[::2]],
    Icon.LEFT: [[(64, 16), (30, 50), (64, 84)]],
    Icon.RIGHT: [[(36, 16), (70, 50), (36, 84)]],
    Icon.MICROPHONE: [
        curve([(14, 46), (26, 72), (50, 82), (74, 72), (86, 46)]),
        [(50, 84), (50, 92)],
    ],
    Icon.PAUSE: [[(32, 18), (32, 82)], [(68, 18), (68, 82)]],
}
_SHAPES: dict[Icon, list[list[Xy]]] = {
    Icon.STAR: [_SHERIFF],
    Icon.BULLET: [
        curve([(33, 38), (37, 18), (50, 2), (63, 18), (67, 38)]),
        [(31, 44), (69, 44), (69, 84), (31, 84)],
        [(26, 89), (74, 89), (74, 98), (26, 98)],
    ],
    Icon.BOLT: [[(64, 0), (18, 58), (44, 58), (34, 100), (82, 40), (55, 40)]],
    Icon.UP: [[(50, 2), (92, 52), (65, 52), (65, 96), (35, 96), (35, 52), (8, 52)]],
    Icon.BUBBLE: [[(2, 10), (98, 10), (98, 70), (54, 70), (24, 98), (28, 70), (2, 70)]],
    Icon.MICROPHONE: [
        curve(
            [
                (34, 16),
                (39, 4),
                (50, 0),
                (61, 4),
                (66, 16),
                (66, 48),
                (61, 60),
                (50, 64),
                (39, 60),
                (34, 48),
            ]
        )
    ],
    Icon.PLAY: [[(22, 10), (90, 50), (22, 90)]],
}
_TOKEN_ICON = 0.58


def draw_icon(surface: Surface, icon: Icon, rect: Rect, colour: Colour) -> None:
    """As large as fits, centred in `rect`."""
    picture = _icon(icon, min(rect.size), colour)
    surface.blit(picture, picture.get_rect(center=rect.center))


def draw_token(surface: Surface, icon: Icon | None, rect: Rect, colour: Colour) -> None:
    """An outlined disc with an icon on it. It stands out on any picture."""
    picture = _token(icon, min(rect.size), colour)
    surface.blit(picture, picture.get_rect(center=rect.center))


def draw_verdict_token(surface: Surface, verdict: Verdict, rect: Rect) -> None:
    draw_token(surface, VERDICT_ICONS[verdict], rect, VERDICT_COLOURS[verdict])


@lru_cache(maxsize=256)
def _icon(icon: Icon, size_px: int, colour: Colour) -> Surface:
    sketch = Sketch((size_px, size_px), _SPAN, colour)
    for points in _SHAPES.get(icon, ()):
        sketch.shape(colour, points)
    for points in _STROKES.get(icon, ()):
        sketch.stroke(colour, points, _PEN)
    return sketch.finish()


@lru_cache(maxsize=256)
def _token(icon: Icon | None, size_px: int, colour: Colour) -> Surface:
    sketch = Sketch((size_px, size_px), _SPAN)
    sketch.disc(INK, _CENTRE, 50)
    sketch.disc(colour, _CENTRE, 44)
    token = sketch.finish()
    if icon:
        picture = _icon(icon, round(size_px * _TOKEN_ICON), ink_on(colour))
        token.blit(picture, picture.get_frect(center=(size_px / 2, size_px / 2)))
    return token
