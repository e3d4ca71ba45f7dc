"""Every screen of the live game, checked for clipped and overlapping text, and saved."""
