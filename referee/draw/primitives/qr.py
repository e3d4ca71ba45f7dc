"""QR codes."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

_QUIET = 4  # modules of white all round, which readers need


def draw_qr(surface: Surface, text: str, rect: Rect) -> None:
    """As large as fits with whole pixels to a module."""
    picture = _picture(text, min(rect.size))
    surface.blit(picture, picture.get_rect(center=rect.center))


@lru_cache(maxsize=4)
def _picture(text: str, most_px: int) -> Surface:
    import segno

    rows = list(segno.make_qr(text, error="m").matrix_iter(border=_QUIET))
    grey = bytes(0 if is_dark else 255 for row in rows for is_dark in row for _channel in "RGB")
    small = pygame.image.frombytes(grey, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(small, max(1, most_px // len(rows)))
