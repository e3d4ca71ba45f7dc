"""Whose hands they are."""
