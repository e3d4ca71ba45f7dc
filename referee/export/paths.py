"""Names for outputs that people did not name themselves."""

import itertools
import os
from pathlib import Path


def free_name(path: Path) -> Path:
    """`path`, or if that is taken the first of NAME-2, NAME-3 and so on that is not."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not os.path.lexists(name))
