"""Writing video."""
