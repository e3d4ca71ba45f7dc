from pathlib import Path

FOOTAGE = Path(__file__).parent / "footage"
"""Rendered games, each with its rounds file and its truth."""
