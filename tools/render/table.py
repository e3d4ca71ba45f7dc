"""Paint the table top: its surface, the clutter on it and each round's cards."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from tools.render.looks import Colour
from tools.render.seats import Seat
from tools.render.vectors import Array, Image, moved, placement, smoothstep

CARD_CM = (5.6, 8.4)
INK = {"L": (40, 84, 160), "R": (186, 50, 44)}
PAPER = (232, 230, 222)
SURFACES = ("oak", "walnut", "felt", "laminate", "gingham", "marble", "slate")


def _surface(name: str, rng: np.random.Generator, size: tuple[int, int], per_cm: float) -> Array:
    """An RGB picture of bare table."""

    def noise(x_cm: float, y_cm: float) -> Array:
        cells = (int(size[1] / per_cm / y_cm) + 2, int(size[0] / per_cm / x_cm) + 2)
        return np.asarray(
            cv2.resize(rng.standard_normal(cells), size, interpolation=cv2.INTER_CUBIC)
        )

    y, x = np.indices(size[::-1]) / per_cm
    if name in ("oak", "walnut"):
        colour = (178, 140, 96) if name == "oak" else (128, 96, 70)
        plank, across = np.divmod(y + 5, 14)
        rings = np.sin(5 * y + 5 * noise(35, 5) + 9 * plank)
        grain = 0.03 * rings + 0.03 * noise(12, 0.25)
        shade = grain + 0.05 * np.sin(7 * plank) - 0.25 * (across < 0.15)
    elif name == "gingham":
        colour = (222, 224, 226)
        bands = [
            smoothstep(-0.2, 0.2, np.sin(0.9 * axis + 0.15 * noise(25, 25))) for axis in (x, y)
        ]
        dye = np.add(*bands)[..., None] * (0.26, 0.2, 0.1)
        return np.asarray(colour * (1 - dye + 0.02 * noise(9, 4)[..., None]))
    elif name == "marble":
        colour = (208, 206, 202)
        veins = np.abs(noise(30, 18) + 0.25 * noise(5, 5) + 0.06 * noise(1, 1))
        shade = 0.015 * noise(4, 4) - 0.2 * np.exp(-10 * veins)
    else:
        colour = {"felt": (52, 108, 78), "laminate": (190, 190, 184), "slate": (84, 90, 98)}[name]
        shade = 0.02 * noise(0.25, 0.25) + 0.015 * noise(12, 12)
    return np.asarray(colour * (1 + shade[..., None]))


class Brush:
    """Draws flat objects, measured in centimetres, at one place on a BGRA picture."""

    def __init__(self, picture: Image, to_pixels: Array) -> None:
        self.picture, self.to_pixels = picture, to_pixels
        self.per_cm = float(np.hypot(*to_pixels[:2, 0]))

    def fill(self, outline: Array, colour: Colour, height_cm: float = 0) -> None:
        points = moved(self.to_pixels, outline)
        fixed_point = (points * 16).astype(np.int32)
        if height_cm:
            shadow = np.zeros(self.picture.shape[:2], np.uint8)
            cv2.fillConvexPoly(shadow, fixed_point, (120,), cv2.LINE_AA, 4)
            blurred = cv2.stackBlur(shadow, (int(height_cm * self.per_cm) * 2 + 3,) * 2)
            cv2.multiply(self.picture, cv2.merge([255 - blurred] * 4), self.picture, 1 / 255)
        cv2.fillConvexPoly(self.picture, fixed_point, (*colour[::-1], 255), cv2.LINE_AA, 4)

    def box(
        self, x: float, y: float, size: Sequence[float], colour: Colour, height_cm: float = 0
    ) -> None:
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * np.array(size) / 2
        self.fill(np.add(corners, (x, y)), colour, height_cm)

    def disc(self, x: float, y: float, radius: float, colour: Colour, height_cm: float = 0) -> None:
        angles = np.linspace(0, 2 * np.pi, 48)
        self.fill(
            radius * np.stack([np.cos(angles), np.sin(angles)], 1) + (x, y), colour, height_cm
        )

    def text(self, y: float, words: str, height_cm: float, colour: Colour) -> None:
        font, scale = cv2.FONT_HERSHEY_DUPLEX, height_cm * self.per_cm / 22
        (width, _), _ = cv2.getTextSize(words, font, scale, 1)
        column, row, _ = (self.to_pixels @ (0, y, 1)).astype(int)
        origin = (column - width // 2, row)
        cv2.putText(self.picture, words, origin, font, scale, (*colour[::-1], 255), 1, cv2.LINE_AA)


def _mug(brush: Brush) -> None:
    brush.box(5, 0, (3.5, 1.3), (214, 212, 204), 1)
    brush.disc(0, 0, 4.2, (226, 224, 216), 2)
    brush.disc(0, 0, 3.6, (160, 154, 144))
    brush.disc(0.2, -0.2, 3.2, (66, 40, 24))


def _phone(brush: Brush) -> None:
    brush.box(0, 0, (7, 14.5), (58, 60, 66), 0.6)
    brush.box(0, 0, (6.4, 13.7), (18, 20, 24))


def _score_pad(brush: Brush) -> None:
    brush.box(0, 0, (8, 11), (230, 222, 170), 0.4)
    for y in range(-4, 5):
        brush.box(0, y, (7, 0.03), (150, 160, 170))
    brush.box(2, 1, (0.7, 14), (204, 90, 36), 0.4)


def _snacks(brush: Brush) -> None:
    brush.disc(0, 0, 6, (58, 110, 140), 2)
    brush.disc(0, 0, 5.3, (40, 82, 108))
    for nut in range(34):
        x, y = 0.75 * np.sqrt(nut) * np.array([np.cos(2.4 * nut), np.sin(2.4 * nut)])
        brush.disc(x, y, 0.7, (190 + nut % 5 * 8, 140 + nut % 7 * 6, 90))


def _deck(brush: Brush) -> None:
    brush.box(0.4, -0.3, CARD_CM, PAPER, 0.8)
    brush.box(0, 0, CARD_CM, PAPER, 0.2)
    brush.box(0, 0, (4.8, 7.6), (92, 48, 112))
    brush.disc(0, 0, 1.5, (226, 190, 80))


CLUTTER: list[Callable[[Brush], None]] = [_deck, _mug, _phone, _score_pad, _snacks]


class Table:
    def __init__(
        self,
        rng: np.random.Generator,
        surface: str,
        size: tuple[int, int],
        width_cm: float,
        seats: Sequence[Seat],
    ) -> None:
        self.rng = rng
        per_cm = size[0] / width_cm
        self.to_pixels = np.array([[per_cm, 0, size[0] / 2], [0, -per_cm, size[1] / 2], [0, 0, 1]])
        rgb = np.clip(_surface(surface, rng, size, per_cm), 0, 255).astype(np.uint8)
        self.picture = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGRA)
        self.cards_y = 0.0 if len(seats) > 1 else 0.37 * size[1] / per_cm

        taken = [(seat.x, seat.y, 28.0) for seat in seats]
        taken += [(x, self.cards_y, 13.0) for x in (-12, 0, 12)]
        for draw in CLUTTER:
            for x, y in rng.uniform(-0.47, 0.47, (60, 2)) * size / per_cm:
                if all(np.hypot(x - u, y - v) > room for u, v, room in taken):
                    draw(Brush(self.picture, self.to_pixels @ placement(x, y, rng.uniform(0, 360))))
                    taken.append((x, y, 14.0))
                    break

    def with_cards(self, cards: Sequence[str]) -> Image:
        picture = self.picture.copy()
        for place, card in enumerate(cards):
            x, y = self.rng.normal((6.6 * (place - (len(cards) - 1) / 2), self.cards_y), 0.3)
            brush = Brush(picture, self.to_pixels @ placement(x, y, self.rng.normal(0, 3)))
            side, face = card.split("-")
            brush.box(0, 0, CARD_CM, PAPER, 0.2)
            brush.box(0, 1.5, (4.8, 4.6), INK[side])
            brush.text(0.3, side, 2.4, PAPER)
            brush.text(-2.9, face, 0.95, INK[side])
        return picture
