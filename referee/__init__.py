"""A camera referee for Dexterity Jane."""
