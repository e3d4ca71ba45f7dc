"""Overlay, hands and cards on off-screen surfaces."""
