"""What each system's launcher must say of itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.i18n import N_

DESCRIPTION = N_("A camera referee for the table game")


@dataclass(frozen=True, slots=True)
class System:
    entry: Callable[[], Path]
    """Where the entry belongs."""
    write: Callable[[Path, Path, Sequence[str], Path], None]
    """Takes the entry, the Python to run, its arguments and the icon."""
    icon_suffix: str
