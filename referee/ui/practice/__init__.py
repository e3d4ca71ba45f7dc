"""The screens of solo practice."""

from dataclasses import replace

from referee.engine.session import Session
from referee.records.plan import Mode
from referee.ui.app import App, Scene
from referee.ui.practice.camera import practice_camera, setup_at
from referee.ui.practice.scene import PracticeScene, Terms


def first_scene(app: App, plays: str | None = None, mode: Mode | None = None) -> Scene:
    """Practice as the menu opens it: as it was left. `plays` is the camera of table games."""
    settings = app.settings
    camera = practice_camera(settings, plays)
    terms = Terms(setup_at(camera, settings))
    session = Session(app.phones.open_camera(camera, mirrored=terms.setup.mirrored))
    plan = replace(settings.practice, mode=mode or settings.practice.mode)
    scene = PracticeScene(app, session, plan, terms, camera)
    session.start()
    return scene
