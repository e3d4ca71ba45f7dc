"""Which camera practice uses, and how it stands."""

from contextlib import suppress
from dataclasses import replace

from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.records.profiles import load_profile
from referee.records.settings import Settings
from referee.ui.address import storable
from referee.ui.app import App
from referee.video.sources.devices import list_cameras
from referee.video.sources.phone import is_phone
from referee.video.sources.stream import is_address


def practice_camera(settings: Settings, plays: str | None = None) -> str:
    """The one chosen for it, or the built-in one, or else that of table games.

    `plays` is the latter as it was typed in this run, with any password.
    """
    table, own = plays or settings.camera, settings.practice_address
    if own:
        return table if table and storable(table) == own else own
    is_there = any(device.index == settings.practice_camera for device in list_cameras())
    return table if table and not is_there else str(settings.practice_camera)


def setup_at(camera: str, settings: Settings) -> Setup:
    """Practice faces its camera, unless that is the table's and is not built in."""
    is_tables = storable(camera) == settings.camera
    setup = Setup(profile=load_profile("laptop"), mirrored=settings.mirrored and is_tables)
    if is_tables and camera != "0":
        with suppress(RefereeError):
            return replace(setup, profile=load_profile(settings.profile))
    return setup


def remember_camera(app: App, camera: str) -> None:
    """A file is not remembered."""
    if camera.isdecimal():
        app.remember(practice_camera=int(camera), practice_address=None)
    elif is_address(camera) or is_phone(camera):
        app.remember(practice_address=storable(camera))
