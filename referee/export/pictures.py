"""Small pictures as files, for the report and for phones."""

import base64
import io
from dataclasses import dataclass

import pygame
from PIL import Image
from pygame import Rect, Surface

from referee.draw.overlays.evidence import draw_lock
from referee.draw.overlays.exhibits import Exhibit, draw_exhibited
from referee.draw.primitives.cards import card_back, card_picture
from referee.draw.primitives.characters import draw_character
from referee.draw.primitives.faces import draw_face
from referee.draw.primitives.hands import HAND_ASPECT, draw_hand
from referee.draw.primitives.icons import draw_verdict_token
from referee.draw.primitives.layout import fitted
from referee.draw.primitives.theme import NIGHT
from referee.game.cards import Card
from referee.game.pose import Pose, Side
from referee.game.scoring import Outcome
from referee.game.verdict import Verdict
from referee.video.frame import Frame
from referee.vision.cards.face import CardFace

_CARD_PX, _HAND_PX, _TOKEN_PX, _LOCK_PX, _EXHIBIT_PX = 176, 280, 72, 300, 400
_CHARACTER_PX = 96


@dataclass(frozen=True, slots=True)
class ImageFile:
    media_type: str
    data: bytes

    @property
    def address(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


def card_image(card: Card | None, height_px: int = _CARD_PX, label: str = "") -> ImageFile:
    """None is a card that lies face down."""
    return _packed(card_picture(card, height_px, label) if card else card_back(height_px))


def face_image(face: CardFace) -> ImageFile:
    picture = Surface((_LOCK_PX, _LOCK_PX))
    return _packed(picture.subsurface(draw_face(picture, face, picture.get_rect())))


def hand_image(side: Side, pose: Pose) -> ImageFile:
    picture = Surface((_HAND_PX * HAND_ASPECT, _HAND_PX), pygame.SRCALPHA)
    draw_hand(picture, picture.get_rect(), side, pose)
    return _packed(picture)


def token_image(verdict: Verdict) -> ImageFile:
    picture = Surface((_TOKEN_PX, _TOKEN_PX), pygame.SRCALPHA)
    draw_verdict_token(picture, verdict, picture.get_rect())
    return _packed(picture)


def character_image(look: int) -> ImageFile:
    picture = Surface((_CHARACTER_PX, _CHARACTER_PX), pygame.SRCALPHA)
    draw_character(picture, look, picture.get_rect())
    return _packed(picture)


def lock_image(frame: Frame, outcome: Outcome) -> ImageFile:
    picture = Surface((2 * _LOCK_PX, _LOCK_PX))
    picture.fill(NIGHT)
    draw_lock(picture, picture.get_rect(), frame, outcome)
    return _packed(picture)


def exhibit_image(frame: Frame, exhibit: Exhibit) -> ImageFile:
    aspect = 1 if exhibit.around else frame.size[0] / frame.size[1]
    picture = Surface(fitted(Rect(0, 0, 2 * _EXHIBIT_PX, _EXHIBIT_PX), aspect).size)
    draw_exhibited(picture, picture.get_rect(), frame, exhibit)
    return _packed(picture)


def _packed(picture: Surface) -> ImageFile:
    """PNG for a drawing on a clear ground, and JPEG for a photo."""
    image = Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
    kind = "png" if picture.get_flags() & pygame.SRCALPHA else "jpeg"
    data = io.BytesIO()
    (image.quantize() if kind == "png" else image.convert("RGB")).save(data, kind)
    return ImageFile(f"image/{kind}", data.getvalue())
