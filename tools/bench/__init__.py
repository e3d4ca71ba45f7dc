"""Measurements of speed, memory and accuracy. Run them on a machine that is otherwise idle."""
