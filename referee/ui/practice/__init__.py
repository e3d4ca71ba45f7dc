"""The screens of solo practice."""

from referee.engine.session import Session
from referee.engine.setup import Setup
from referee.records.profiles import load_profile
from referee.ui.app import App, Scene
from referee.ui.practice.scene import PracticeScene, Terms
from referee.video.sources.camera import Camera


def first_scene(app: App) -> Scene:
    """Practice as the menu opens it: at the laptop, and as it was left."""
    settings = app.settings
    mirrored = settings.mirrored and settings.camera == str(settings.practice_camera)
    terms = Terms(Setup(profile=load_profile("laptop"), mirrored=mirrored))
    session = Session(Camera(settings.practice_camera, mirrored=mirrored))
    scene = PracticeScene(app, session, settings.practice, terms)
    session.start()
    return scene
