"""From pixels to hands, fingers and printed cards."""
