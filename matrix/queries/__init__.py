"""Reads. Each takes a reader or a game that came from `access`."""
