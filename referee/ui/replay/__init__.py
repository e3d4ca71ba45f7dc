"""The replay window: stepping through a recording, marking its rounds and correcting its calls."""

from referee.i18n import _
from referee.ui.app import App, Scene
from referee.ui.chooser import FileChooser
from referee.ui.replay.scene import open_file


def first_scene(app: App) -> Scene:
    return FileChooser(app, _("Choose a recording"), lambda path: open_file(app, path))
