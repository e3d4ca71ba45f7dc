"""Files to share: annotated video, the report and the printable deck."""

import referee.draw  # noqa: F401 (it keeps Pygame's banner off standard output)
