"""Render a game: NAME.mp4, NAME.rounds.csv and NAME.truth.json."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from tools.render.acting import Actor
from tools.render.arm import Arm
from tools.render.camera import LIGHTS, Camera, record
from tools.render.looks import SKIN_TONES, Look
from tools.render.script import ROLL_CALL_S, Playwright
from tools.render.seats import Seat
from tools.render.shade import Studio
from tools.render.table import SURFACES, Table
from tools.render.truth import write_rounds, write_truth
from tools.render.vectors import Image

TAIL_S = 1.2  # after the last reset begins


class Film:
    def __init__(self, options: argparse.Namespace) -> None:
        self.size: tuple[int, int] = tuple(options.size)
        self.light = LIGHTS[options.light]
        # Separate streams, so that a change of scenery leaves the game as it was.
        story, cast, scenery, sensor = np.random.default_rng(options.seed).spawn(4)

        self.pixels_per_cm = self.size[0] / options.width_cm
        view_cm = np.array(self.size) / self.pixels_per_cm
        seats = [Seat.at(bearing, view_cm, options.inset_cm) for bearing in options.seats]
        self.rounds = Playwright(story, seats).write(options.rounds)
        self.table = Table(scenery, options.surface, self.size, options.width_cm, seats)
        self.camera = Camera(sensor, self.size, self.light, options.shake_cm)

        tones = options.tones or cast.permutation(len(SKIN_TONES)).tolist()
        self.players: list[list[Arm]] = []
        for number, seat in enumerate(seats):
            look = Look.random(cast, tones[number % len(tones)])
            left, right = Actor(cast, seats, number).perform(self.rounds)
            self.players.append(
                [Arm(cast, left, seat, look, False), Arm(cast, right, seat, look, True)]
            )

    def seat_positions(self) -> list[tuple[float, float]]:
        """Midway between each player's palms at roll call, as fractions of the picture."""
        time_s = ROLL_CALL_S / 2
        view = self.table.to_pixels @ self.camera.shake(time_s)
        palms = np.array(
            [[view @ arm.palm_to_table(time_s) for arm in arms] for arms in self.players]
        )
        return [(x, y) for x, y in (palms[..., :2, 2].mean(axis=1) / self.size).tolist()]

    def frames(self, fps: int) -> Iterator[Image]:
        studio = Studio(self.pixels_per_cm)
        arms = [arm for pair in self.players for arm in pair]
        backdrop, undealt = self.table.picture, list(self.rounds)
        for index in range(round((self.rounds[-1].reset_s + TAIL_S) * fps)):
            time_s = index / fps
            while undealt and time_s >= undealt[0].start_s:
                backdrop = self.table.with_cards(undealt.pop(0).cards)
            view = self.table.to_pixels @ self.camera.shake(time_s)
            if self.camera.shake_cm:
                shift = (view @ np.linalg.inv(self.table.to_pixels))[:2]
                frame = cv2.warpAffine(backdrop, shift, self.size, borderMode=cv2.BORDER_REFLECT)
            else:
                frame = backdrop.copy()
            for arm in sorted(arms, key=lambda arm: arm.lift_cm(time_s)):
                sprite = arm.sprite(time_s, studio, self.camera.lamp, self.light.shutter_s)
                sprite.paste(frame, view @ arm.to_table(time_s))
            yield self.camera.expose(frame, time_s)


def parser() -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=__doc__)
    add = result.add_argument
    add("video", type=Path, help="the .mp4 to write")
    add("--seed", type=int, default=0)
    add("--rounds", type=int, default=5)
    add(
        "--seats", type=float, nargs="+", default=[0, 180], help="degrees clockwise from the bottom"
    )
    add("--tones", type=int, nargs="+", choices=range(len(SKIN_TONES)), help="by seat, 0 lightest")
    add("--size", type=int, nargs=2, default=[1280, 720], metavar=("WIDTH", "HEIGHT"))
    add("--fps", type=int, default=30)
    add("--width-cm", type=float, default=130, help="how much table the picture spans")
    add("--inset-cm", type=float, default=17, help="from the picture's edge to the palms")
    add("--surface", choices=SURFACES, default="oak")
    add("--light", choices=LIGHTS, default="day")
    add("--shake-cm", type=float, default=0, help="about 0.5 for a hand-held camera")
    add("--kbps", type=int, default=1000, help="the highest average bit rate")
    add("--no-video", action="store_true", help="write only the rounds and the truth")
    return result


def main() -> None:
    options = parser().parse_args()
    film = Film(options)
    options.video.parent.mkdir(parents=True, exist_ok=True)
    if not options.no_video:
        record(film.frames(options.fps), options.video, film.size, options.fps, options.kbps)
    write_rounds(options.video, film.rounds)
    write_truth(options.video, film.seat_positions(), film.rounds)


if __name__ == "__main__":
    main()
