"""The system's own message box, which needs no window."""

import sys
import textwrap

import pygame

from referee.ui.badge import TITLE

_COLUMNS = 80


def show_message(text: str) -> None:
    """Waits until it is closed. Under X11 it would not break long lines itself."""
    if sys.platform == "linux":
        wrapper = textwrap.TextWrapper(_COLUMNS, break_long_words=False, break_on_hyphens=False)
        text = "\n".join(map(wrapper.fill, text.splitlines()))
    pygame.display.message_box(TITLE, text, "error")
