"""Overlay, hands and cards on off-screen surfaces. Nothing here needs a window."""

import os

# Importing Pygame prints a banner, which would end up in the JSON on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
