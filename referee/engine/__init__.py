"""Runs a source of frames through the referee."""
