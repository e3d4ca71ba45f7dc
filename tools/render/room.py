"""What is seen beyond the table when the camera is not overhead: a wall and seated people."""

import cv2
import numpy as np

from tools.render.lens import Lens
from tools.render.looks import SKIN_TONES, Colour, Look
from tools.render.seats import Seat
from tools.render.table import Brush
from tools.render.vectors import Array, Image, moved, placement, rigid, turn

WALLS: list[Colour] = [(206, 198, 184), (168, 180, 186), (190, 172, 150), (150, 160, 140)]
HAIR: list[Colour] = [(40, 30, 26), (84, 56, 36), (150, 112, 64), (24, 22, 24)]
SHOULDER_CM = np.array([17.0, 36.0])  # out from the spine and above the table, for an adult
BEHIND_HANDS_CM = {False: 46.0, True: 26.0}  # by whether they are held upright
BODY_PIXELS_PER_CM, BODY_CM = 8, 80  # a body is painted on a square card that stands at its seat


def _body_to_room(seat: Seat, look: Look) -> Array:
    """From centimetres on an adult: +x is the player's right and +y is up from the table."""
    scale = look.size**0.7
    return seat.body_to_room @ rigid(
        scale * turn(0, 90), (0, -scale * BEHIND_HANDS_CM[seat.upright], 0)
    )


def shoulder_of(seat: Seat, look: Look, right: bool) -> Array:
    """Where an arm joins its body."""
    return moved(_body_to_room(seat, look), (*SHOULDER_CM * (1 if right else -1, 1), 0))


def wall(rng: np.random.Generator, size: tuple[int, int]) -> Image:
    """An out-of-focus wall with things on it, as a BGRA picture."""
    picture = np.full((*size[::-1], 4), (*WALLS[rng.integers(len(WALLS))][::-1], 255), np.uint8)
    brush = Brush(picture, np.diag([size[0] / 100, size[0] / 100, 1]))
    for x in range(8, 100, 21):
        y, extent = rng.uniform(4, 22), rng.uniform(7, 16, 2)
        red, green, blue = (rng.integers(80, 160) + rng.integers(-25, 25, 3)).tolist()
        brush.box(x, y, extent.tolist(), (70, 56, 44), 0.5)
        brush.box(x, y, (extent - 1.2).tolist(), (red, green, blue))
    return cv2.GaussianBlur(picture, (0, 0), size[0] / 400)


def _portrait(look: Look, hair: Colour) -> tuple[Image, Array]:
    """A seated figure as premultiplied BGRA, and the transform from centimetres to its pixels."""
    side = BODY_CM * BODY_PIXELS_PER_CM
    picture = np.zeros((side * 3 // 2, side, 4), np.uint8)
    to_pixels = np.array(
        [[BODY_PIXELS_PER_CM, 0, side / 2], [0, -BODY_PIXELS_PER_CM, side], [0, 0, 1]]
    )
    brush, skin = Brush(picture, to_pixels), SKIN_TONES[look.tone][0]
    angles = np.linspace(0, 2 * np.pi, 48)

    def oval(x: float, y: float, half_width: float, half_height: float, colour: Colour) -> None:
        outline = [x + half_width * np.cos(angles), y + half_height * np.sin(angles)]
        brush.fill(np.column_stack(outline), colour)

    brush.box(0, -2, (33, 72), look.sleeve)
    oval(0, 34, 21.5, 8, look.sleeve)
    oval(0, 45, 4.8, 7, skin)
    oval(0, 59, 8.8, 10, hair)
    oval(0, 55, 7.4, 10, skin)
    oval(0, 64.5, 6.6, 3, hair)
    oval(0, 49.5, 2.3, 0.55, (140, 70, 66))
    for x in (-3, 3):
        oval(x, 58.4, 1.6, 0.25, hair)
        oval(x, 56.6, 1.3, 0.6, (226, 222, 216))
        oval(x, 56.6, 0.55, 0.55, (44, 32, 28))
    roundness = cv2.GaussianBlur(picture[..., 3] / np.float32(255), (0, 0), 3 * BODY_PIXELS_PER_CM)
    picture[..., :3] = picture[..., :3] * (0.3 + 0.6 * roundness[..., None])
    return picture, to_pixels


def paint_body(
    picture: Image, rng: np.random.Generator, lens: Lens, seat: Seat, look: Look
) -> None:
    portrait, to_pixels = _portrait(look, HAIR[rng.integers(len(HAIR))])
    overlay(
        picture, portrait, lens.homography(_body_to_room(seat, look)) @ np.linalg.inv(to_pixels)
    )


def overlay(picture: Image, layer: Image, to_picture: Array) -> None:
    """Blend a premultiplied BGRA layer into a picture through a homography, in place."""
    rows, columns = layer.shape[:2]
    corners = to_picture @ np.array([[-1, columns] * 2, [-1, -1, rows, rows], [1] * 4])
    if (corners[2] > 0).all():  # else the layer reaches behind the camera, and has no bounds
        pixels, size = corners[:2] / corners[2], picture.shape[1::-1]
        left, top = pixels.min(axis=1).clip(0, size).astype(int)
        right, bottom = (pixels.max(axis=1) + 2).clip(0, size).astype(int)
        picture, to_picture = picture[top:bottom, left:right], placement(-left, -top) @ to_picture
    if not picture.size:
        return
    warped = cv2.warpPerspective(layer, to_picture, picture.shape[1::-1])
    clear = cv2.merge([cv2.bitwise_not(cv2.extractChannel(warped, 3))] * 4)
    cv2.add(cv2.multiply(picture, clear, scale=1 / 255), warped, dst=picture)
