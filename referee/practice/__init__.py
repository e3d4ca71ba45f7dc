"""Drills, levels and statistics."""
