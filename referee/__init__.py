"""A camera referee for Dexterity Jane.

The names in `__all__` are the whole public surface. Every submodule is internal.
"""

from referee.errors import RefereeError

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from referee.library import judge_video, read_image, solve

__all__ = ["RefereeError", "judge_video", "read_image", "solve"]


def __getattr__(name: str) -> object:
    """The functions load on first use, so that the command is soon able to take a Ctrl-C."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from referee import library

    return getattr(library, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
