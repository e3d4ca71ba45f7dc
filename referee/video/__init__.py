"""Timed frames from files, cameras and streams, and video out."""
