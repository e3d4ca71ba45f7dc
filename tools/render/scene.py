"""Stage a game: seat the players, script them, and paint each frame."""

import argparse
from collections.abc import Iterator

import cv2
import numpy as np

from tools.render.acting import Actor, Manner
from tools.render.arm import Arm, Player, Rig
from tools.render.camera import LIGHTS, Camera
from tools.render.dealer import Dealer
from tools.render.extras import Lid, bystander
from tools.render.lens import Lens
from tools.render.looks import SKIN_TONES, Look
from tools.render.motion import Track
from tools.render.options import PLAYS, outlines_of, pace_of
from tools.render.room import overlay, paint_body, wall
from tools.render.script import Playwright
from tools.render.seats import Seat, empty_edge, numbering
from tools.render.shade import Studio
from tools.render.table import Table
from tools.render.vectors import Array, Image

TAIL_S = 1.2  # after the last reset begins
TABLE_MARGIN_CM = 14.0  # beyond what an overhead camera sees


class Scene:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.size: tuple[int, int] = tuple(options.size)
        self.pixels_per_cm = self.size[0] / options.width_cm
        self.view_cm = np.array(self.size) / self.pixels_per_cm
        # Separate streams, so that a change of scenery leaves the game as it was.
        story, self._cast, self._scenery, sensor = np.random.default_rng(options.seed).spawn(4)

        if options.laptop:
            self.lens = Lens.in_laptop(self.size, options.width_cm)
            seats = Seat.at_laptop(options.laptop)
        else:
            self.lens = Lens.over_table(self.size, options.width_cm, options.elevation)
            seats = [Seat.at(bearing, self.view_cm, options.inset_cm) for bearing in options.seats]
        places = [self._in_picture(seat.hands_to_room[:3, 3]) for seat in seats]
        self.seats = [seats[index] for index in numbering(places)]

        playwright = Playwright(story, self.seats, pace_of(options), PLAYS[options.play])
        self.rounds = playwright.write(outlines_of(options))
        self.length_s = self.rounds[-1].reset_s + TAIL_S
        self.light = LIGHTS[options.light]
        self.camera = Camera(sensor, self.size, self.light, options.shake_cm, options.flicker)
        tones = options.tones or self._cast.permutation(len(SKIN_TONES)).tolist()
        self.players = [self._player(n, tones[n % len(tones)]) for n in range(len(seats))]

    def _in_picture(self, point: Array) -> list[float]:
        return [float(share) for share in self.lens.project(point)[:2] / self.size]

    def _player(self, number: int, tone: int) -> list[Arm]:
        options, look = self.options, Look.random(self._cast, tone)
        if number + 1 in options.children:
            look = look.as_child()
        manner = Manner(options.fidget, options.thumb_up, options.drag, options.palms_s)
        actor = Actor(self._cast, self.seats, number, look.size, manner)
        left, right = actor.perform(self.rounds, options.roll_call_s)
        player = Player(self.seats[number], look, manner)
        return [Arm(self._cast, left, player, False), Arm(self._cast, right, player, True)]

    def seat_positions(self) -> list[list[float]]:
        """Midway between each player's palms at roll call, as fractions of the picture."""
        time_s = self.options.roll_call_s / 2
        palms = np.array([[arm.palm_to_room(time_s) for arm in arms] for arms in self.players])
        return [self._in_picture(middle) for middle in palms[..., :3, 3].mean(axis=1)]

    def frames(self) -> Iterator[Image]:
        options = self.options
        rig = Rig(Studio(self.pixels_per_cm), self.lens, self.camera.lamp, self.light.shutter_s)
        arms = [arm for pair in self.players for arm in pair]
        edge = empty_edge(self.seats, self.view_cm, options.inset_cm)
        if options.bystander:
            arms.append(self._extra_arm(edge, bystander(self._cast, self.length_s)))
        table, dealer = self._table(), None
        if options.card_images:
            dealer = Dealer(self._scenery, options.card_images, options.card_cm, table)
            dealer.deal(self.rounds, self.seats, self.view_cm, options.deal)
            arms.append(self._extra_arm(edge, dealer.hand(edge, self.rounds)))
        lids = [Lid(seat, number, self.rounds) for number, seat in enumerate(self.seats)]

        times_s = [index / options.fps for index in range(round(self.length_s * options.fps))]
        for time_s, backdrop in zip(times_s, self._backdrops(times_s, table, dealer), strict=True):
            shake = self._shake(time_s)
            if options.shake_cm:
                frame = cv2.warpAffine(
                    backdrop, shake[:2], self.size, borderMode=cv2.BORDER_REFLECT
                )
            else:
                frame = backdrop.copy()
            depths = {arm: self.lens.project(arm.palm_to_room(time_s)[:3, 3])[2] for arm in arms}
            for arm in sorted(arms, key=lambda arm: -depths[arm]):
                arm.paint(frame, time_s, rig, shake)
            for lid in lids:
                lid.paint(frame, time_s, self.lens, shake)
            yield self.camera.expose(frame, time_s)

    def _extra_arm(self, seat: Seat, track: Track) -> Arm:
        look = Look.random(self._cast, int(self._cast.integers(len(SKIN_TONES))))
        return Arm(self._cast, track, Player(seat, look, Manner()), True)

    def _shake(self, time_s: float) -> Array:
        """How the picture has moved, in pixels."""
        scale, (columns, rows) = self.pixels_per_cm, self.size
        to_pixels = np.array([[scale, 0, columns / 2], [0, -scale, rows / 2], [0, 0, 1]])
        return np.asarray(to_pixels @ self.camera.shake(time_s) @ np.linalg.inv(to_pixels))

    def _table(self) -> Table:
        margin_cm = 0 if self.options.elevation == 90 else TABLE_MARGIN_CM
        extent_cm = self.view_cm + 2 * margin_cm
        columns, rows = (extent_cm * self.pixels_per_cm).round().astype(int).tolist()
        return Table(self._scenery, self.options.surface, (columns, rows), extent_cm[0], self.seats)

    def _backdrops(
        self, times_s: list[float], table: Table, dealer: Dealer | None
    ) -> Iterator[Image]:
        """Everything but the arms, at each time. It is painted again only when the cards change."""
        room = wall(self._scenery, self.size)
        for arm, _ in self.players:
            if arm.seat.faces_camera:
                paint_body(room, self._scenery, self.lens, arm.seat, arm.look)
        to_picture = self.lens.homography(np.eye(4)) @ np.linalg.inv(table.to_pixels)

        def with_table(top: Image) -> Image:
            picture = room.copy()
            if not self.options.laptop:
                top[..., 3] = 255  # shadows darkened every channel
                overlay(picture, top, to_picture)
            return picture

        cards = {} if self.options.no_cards else {r.start_s: r.cards for r in self.rounds}
        changes_s = dealer.changes_s() if dealer else list(cards)
        backdrop = with_table(table.picture)
        for time_s in times_s:
            while changes_s and changes_s[0] <= time_s:
                at_s = changes_s.pop(0)
                top = dealer.table_at(at_s) if dealer else table.with_cards(cards[at_s])
                backdrop = with_table(top)
            yield backdrop
