"""Reading files: videos, their sound, and photos."""
