"""Chromium as a phone, for the tests and the benchmark. It reaches nothing but loopback."""
