"""The window: screens, widgets and sound."""

import referee.draw  # noqa: F401 (it keeps Pygame's banner off standard output)
