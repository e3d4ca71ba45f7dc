"""Where to put the camera, with its picture beside the advice."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from pygame import Rect, Surface

from referee.draw.overlays.tags import draw_tags
from referee.draw.primitives.layout import fitted
from referee.draw.primitives.panels import draw_parchment
from referee.draw.primitives.skeleton import draw_skeleton
from referee.draw.primitives.sketch import Sketch, Xy
from referee.draw.primitives.theme import (
    GOLD,
    GREY,
    INK,
    PARCHMENT,
    RUST,
    SAND,
    WOOD,
    mix,
    seat_colour,
)
from referee.draw.primitives.typeface import Font
from referee.engine.night.night import Night
from referee.engine.session import Session
from referee.game.rules import Player
from referee.i18n import N_, _
from referee.records.profiles import load_profile
from referee.ui.app import App, Scene
from referee.ui.cameras import show_picture
from referee.ui.widgets import Ui
from referee.words.show import chief_advice

_SPAN = (200, 100)
_TABLE_Y = 80


class Mount(enum.Enum):
    """Its name, the advice, and its profile."""

    ABOVE = (
        N_("Above the table"),
        N_(
            "Hang a webcam or a phone 70 to 100 cm above the middle of the table, looking down. "
            "A lamp or a shelf will do. All hands must be in the picture."
        ),
        "overhead",
    )
    TILTED = (
        N_("Lid tilted down"),
        N_(
            "Stand the laptop on a box about 40 cm high, and tilt its lid until it sees the table. "
            "Play close to it: the steeper it looks down, the better."
        ),
        "overhead",
    )
    FACING = (
        N_("Facing the laptop"),
        N_(
            "Up to three players sit side by side, an arm’s length away. Fold with your palms "
            "toward you, and lock by turning them to the camera."
        ),
        "laptop",
    )

    def __init__(self, label: str, advice: str, profile: str) -> None:
        self.label, self.advice, self.profile = label, advice, profile


def advice_strip(ui: Ui, picture: Rect) -> Rect:
    return picture.move_to(height=ui.px(64), centery=picture.centery)


def show_advice(ui: Ui, picture: Rect, session: Session) -> None:
    """Across the middle of the picture, where no hands are."""
    if (advice := chief_advice(session.observations.advice)) and not session.status.error:
        ui.notice(advice, advice_strip(ui, picture))


def show_seated(
    ui: Ui, rect: Rect, session: Session, players: Sequence[Player], *, mirrored: bool
) -> bool:
    """The picture with each seat's hands and name, and any advice. Returns whether there is one."""
    view = show_picture(ui, rect, session, mirrored=mirrored)
    if view is None:
        return False
    ui.surface.set_clip(view.rect)
    looks = {player.seat: player.look for player in players}
    for seat in session.observations.seats:
        for hand in filter(None, seat.hands):
            points = [view.to_screen(point) for point in hand.points]
            draw_skeleton(ui.surface, points, colour=seat_colour(looks.get(seat.number, 0)))
    ui.surface.set_clip(None)
    draw_tags(ui.surface, view, players, avoid=[advice_strip(ui, rect)])
    show_advice(ui, rect, session)
    return True


class CameraPlacing(Scene):
    def __init__(
        self, app: App, night: Night, session: Session, change_camera: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self.night, self.session, self.change_camera = night, session, change_camera
        self.mount = Mount.FACING if night.setup.profile.facing else Mount.ABOVE

    def show(self, ui: Ui) -> None:
        ui.title(_("Place the camera"))
        mount = ui.tabs(ui.rect(30, 100, 1220, 58), {m: _(m.label) for m in Mount}, self.mount)
        if mount.profile != self.mount.profile:
            self.night.setup = replace(self.night.setup, profile=load_profile(mount.profile))
            self.app.remember(profile=mount.profile)
        self.mount = mount
        draw_parchment(ui.surface, ui.rect(30, 176, 560, 436))
        place = fitted(ui.rect(60, 190, 500, 250), _SPAN[0] / _SPAN[1])
        ui.surface.blit(_diagram(mount, place.size), place)
        ui.text(_(mount.advice), ui.rect(56, 446, 508, 156), 27, INK, font=Font.PLAIN)
        picture = ui.rect(606, 176, 644, 436)
        show_picture(ui, picture, self.session, mirrored=mount is Mount.FACING)
        show_advice(ui, picture, self.session)
        hint = _("Only the laptop’s own camera? Tilt its lid down, or sit facing it.")
        ui.text(hint, ui.rect(346, 626, 588, 72), 26, SAND, font=Font.PLAIN)
        if ui.button(_("Another camera"), ui.rect(30, 632, 300, 60)):
            self.change_camera()
        elif ui.button(_("Done"), ui.rect(950, 628, 300, 68), primary=True) or ui.back():
            self.app.pop(self)


@lru_cache(maxsize=len(Mount))
def _diagram(mount: Mount, size: tuple[int, int]) -> Surface:
    """The table from the side, with all that the camera sees in gold."""
    sketch, sight = Sketch(size, _SPAN[0]), mix(GOLD, PARCHMENT, 0.45)
    if mount is Mount.ABOVE:
        sketch.shape(sight, [(100, 12), (48, _TABLE_Y), (152, _TABLE_Y)])
        sketch.stroke(GREY, [(100, 7), (100, 2), (122, 2), (128, 8), (128, _TABLE_Y)], 2.2)
        sketch.box(INK, (90, 6, 20, 7), 2)
        sketch.disc(RUST, (100, 13), 2.6)
        _player(sketch, 1, 22, (66, 76))
    elif mount is Mount.TILTED:
        sketch.shape(sight, [(42, 12), (66, _TABLE_Y), (150, _TABLE_Y)])
        sketch.box(mix(WOOD, PARCHMENT, 0.5), (30, 42, 30, _TABLE_Y - 42), 1.5)
        _laptop(sketch, (31, 40), (42, 12))
    else:
        sketch.shape(sight, [(40, 46), (150, 14), (150, 74)])
        _laptop(sketch, (44, _TABLE_Y - 2), (40, 46))
    _player(sketch, 2, 178, (138, 46) if mount is Mount.FACING else (134, 76))
    sketch.box(WOOD, (30, _TABLE_Y, 140, 6), 2)
    for x in (42, 158):
        sketch.stroke(WOOD, [(x, _TABLE_Y + 3), (x, 97)], 5)
    return sketch.finish()


def _laptop(sketch: Sketch, hinge: Xy, lens: Xy) -> None:
    sketch.stroke(INK, [(hinge[0] + 28, hinge[1]), hinge, lens], 3.4)
    sketch.disc(RUST, lens, 2.8)


def _player(sketch: Sketch, seat: int, x: float, hand: Xy) -> None:
    colour, skin = seat_colour(seat), mix(RUST, PARCHMENT, 0.5)
    sketch.stroke(colour, [(x, 58), (x, 90)], 15)
    sketch.stroke(colour, [(x, 56), ((x + hand[0]) / 2, 74), hand], 6)
    sketch.disc(skin, hand, 4.4)
    sketch.disc(skin, (x, 41), 8)
    sketch.stroke(WOOD, [(x - 14, 33), (x - 9, 36), (x + 9, 36), (x + 14, 33)], 2.6)
    sketch.box(WOOD, (x - 7, 25, 14, 11), 3)
