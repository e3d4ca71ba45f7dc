"""Observing: frames in, a trace of each hand out. It knows nothing of rounds or locks."""
