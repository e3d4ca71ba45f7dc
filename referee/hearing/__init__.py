"""Samples to shouts."""
