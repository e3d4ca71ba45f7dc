"""Asking people what the referee could not see, alike in a live game and in replay."""
