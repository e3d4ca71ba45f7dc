"""Ruling: from traces to gestures, locks, shots and deals. It is pure, and sees no pixels."""
