"""A camera referee for Dexterity Jane.

The names in `__all__` are the whole public surface. Every submodule is internal.
"""

from referee.errors import RefereeError
from referee.library import judge_video, read_image, solve

__all__ = ["RefereeError", "judge_video", "read_image", "solve"]
