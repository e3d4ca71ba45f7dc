"""Names for outputs that people did not name themselves."""

import os
from pathlib import Path

from referee.records.storage import numbered_names


def free_name(path: Path) -> Path:
    """`path`, or if that is taken the first of NAME-2, NAME-3 and so on that is not."""
    return next(name for name in numbered_names(path) if not os.path.lexists(name))
