"""Flat things that move through the room: a head, a cup and a poster of two palms."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from tools.render.arm import Rig
from tools.render.hand import PALM_UP, Posture
from tools.render.lens import Lens
from tools.render.looks import SKIN_TONES, Look
from tools.render.mishaps import Incident
from tools.render.motion import Track
from tools.render.room import HAIR, overlay
from tools.render.seats import Seat
from tools.render.shade import Staging, Studio
from tools.render.table import Brush
from tools.render.vectors import Array, Image, moved, placement, rigid, turn

PIXELS_PER_CM = 10
GONE_CM = -70.0  # a prop that is this far behind its place is not painted
HEAD_CM = (8.8, 10.5)  # half its width and length, with the hair
HEAD_NEARNESS = (0.56, 0.62)  # of the way from the hands to the camera
LEAN_S, SLIDE_S = 0.35, 0.5
CUP_HEIGHT_CM = 9.0
POSTER_CM = (36, 25)


@dataclass(frozen=True, eq=False)
class Prop:
    picture: Image  # premultiplied BGRA, centred on the prop's origin; rows run along +y
    home: Array  # from the frame that it moves in to the room
    track: Track  # x, y and lift

    def to_room(self, time_s: float) -> Array:
        now = self.track.at(time_s)
        return self.home @ rigid(np.eye(3), (now["x"], now["y"], now["lift"]))

    def depth_cm(self, time_s: float, lens: Lens) -> float:
        return float(lens.project(self.to_room(time_s)[:3, 3])[2])

    def _to_frame(self, time_s: float, lens: Lens) -> Array | None:
        if self.track.at(time_s)["y"] < GONE_CM + 1:
            return None
        to_cm = np.linalg.inv(_to_pixels(self.picture))
        return np.asarray(lens.homography(self.to_room(time_s)) @ to_cm)

    def paint(self, frame: Image, time_s: float, rig: Rig, shake: Array) -> None:
        if (to_frame := self._to_frame(time_s, rig.lens)) is not None:
            overlay(frame, self.picture, shake @ to_frame)

    def covers(self, pixels: Array, time_s: float, lens: Lens) -> Array:
        """For each column and row of the frame, 1 if the prop hides it and 0 if not."""
        if (to_frame := self._to_frame(time_s, lens)) is None:
            return np.zeros(len(pixels))
        own = cv2.perspectiveTransform(pixels[None], np.linalg.inv(to_frame))[0]
        column, row = own.clip(0, np.array(self.picture.shape[1::-1]) - 1).astype(int).T
        return np.asarray(self.picture[row, column, 3] > 200, float)


def _to_pixels(picture: Image) -> Array:
    return placement(picture.shape[1] / 2, picture.shape[0] / 2, 0, PIXELS_PER_CM)


def _canvas(width_cm: int, length_cm: int) -> tuple[Image, Brush]:
    picture = np.zeros((length_cm * PIXELS_PER_CM, width_cm * PIXELS_PER_CM, 4), np.uint8)
    return picture, Brush(picture, _to_pixels(picture))


def cup(seat: Seat, track: Track) -> Prop:
    picture, brush = _canvas(9, 9)
    brush.disc(0, 0, 3.8, (222, 220, 212))
    brush.disc(0, 0, 3.3, (156, 150, 140))
    brush.disc(0.2, -0.2, 2.9, (110, 62, 28))
    return Prop(picture, seat.body_to_room @ rigid(np.eye(3), (0, 0, CUP_HEIGHT_CM)), track)


def _from_above(rng: np.random.Generator, look: Look) -> Image:
    """The hair, ears, neck and back of someone who leans forward, a little out of focus."""
    picture, brush = _canvas(44, 110)
    angles = np.linspace(0, 2 * np.pi, 48)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    skin, hair = SKIN_TONES[look.tone][0], HAIR[rng.integers(len(HAIR))]
    brush.box(0, -37, (29, 34), look.sleeve)
    brush.fill(circle * (17, 8) + (0, -21), look.sleeve)
    brush.fill(circle * (4.5, 6) + (0, -10), skin)
    for side in (-1, 1):
        brush.fill(circle * (1, 2.2) + (side * 8.6, -1), skin)
    brush.fill(circle * HEAD_CM, hair)
    crown = np.array([0.8, -3])
    for angle, start, shade in rng.uniform((0, 0, 0.6), (2 * np.pi, 0.7, 1.5), (900, 3)):
        rim = np.array([np.cos(angle), np.sin(angle)]) * HEAD_CM * 1.03
        strand = crown + np.outer([start, start + 0.3], rim - crown)
        colour = (*np.minimum(np.multiply(hair[::-1], shade), 255).tolist(), 255)
        ends = moved(brush.to_pixels, strand).astype(np.int32)
        cv2.polylines(picture, [ends], False, colour, 1, cv2.LINE_AA)
    roundness = cv2.GaussianBlur(picture[..., 3] / np.float32(255), (0, 0), 2 * PIXELS_PER_CM)
    picture[..., :3] = picture[..., :3] * (0.35 + 0.6 * roundness[..., None])
    return cv2.GaussianBlur(picture, (0, 0), 0.12 * PIXELS_PER_CM)


def head(
    rng: np.random.Generator, incident: Incident, seat: Seat, look: Look, hands: Array, lens: Lens
) -> Prop:
    """It leans in from behind the seat, between the camera and the point `hands` of the room."""
    camera = np.linalg.inv(lens.from_room)[:3, 3]
    place = hands + rng.uniform(*HEAD_NEARNESS) * (camera - hands)
    track = Track(x=rng.uniform(-1, 1), y=GONE_CM, lift=0)
    start_s, end_s, edge_cm = incident.start_s, incident.end_s, -32.0
    track.move(start_s - LEAN_S - 0.01, start_s - LEAN_S, y=edge_cm)
    track.move(start_s - LEAN_S, start_s + 0.05, y=1.5)
    track.nudge(start_s, end_s, x=rng.uniform(-0.7, 0.7))
    track.move(end_s - 0.05, end_s + LEAN_S, y=edge_cm)
    track.move(end_s + LEAN_S, end_s + LEAN_S + 0.01, y=GONE_CM)
    return Prop(_from_above(rng, look), rigid(turn(2, seat.heading), place), track)


def poster(
    rng: np.random.Generator,
    incidents: Sequence[Incident],
    seats: Sequence[Seat],
    view_cm: Array,
    studio: Studio,
) -> Prop:
    """It slides to the emptiest place on the table, fingers towards the middle."""
    picture, brush = _canvas(*POSTER_CM)
    brush.box(0, 0, POSTER_CM, (206, 208, 210))
    look, size = Look.random(rng, int(rng.integers(len(SKIN_TONES)))), rng.uniform(0.85, 1)
    for side in (-1, 1):
        sprite = studio.draw(Posture((0.03,) * 5, PALM_UP), side > 0, look, Staging((0.2, 0.2)))
        sprite.paste(picture, brush.to_pixels @ placement(side * 7.5, -7.5, 0, size))

    half_cm = np.divide(POSTER_CM, 2)
    shares = np.array([*product(np.linspace(-1, 1, 9), repeat=2)])
    arms = [moved(seat.to_table, [*product((-15, 15), (8, -5, -20))]) for seat in seats]
    taken = np.vstack([(-12, 0), (12, 0), *arms])  # the cards lie in the middle
    x, y = max(
        shares * (view_cm / 2 - half_cm),
        key=lambda place: (np.abs(taken - place) - half_cm).max(axis=1).min(),
    )
    track = Track(x=0, y=GONE_CM, lift=0)
    for incident in incidents:
        track.move(incident.start_s - SLIDE_S, incident.start_s, y=0)
        track.move(incident.end_s, incident.end_s + SLIDE_S, y=GONE_CM)
    return Prop(picture, rigid(turn(2, 180 * (y > 0) + rng.uniform(-5, 5)), (x, y, 0)), track)
