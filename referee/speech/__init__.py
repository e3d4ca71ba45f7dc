"""Text to sound, through the voices of the system. None is bundled."""
