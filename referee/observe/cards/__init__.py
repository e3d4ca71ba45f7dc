"""Printed cards on the table."""
