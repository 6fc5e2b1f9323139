"""Reads. Each takes a viewer, or something that came from `access`."""
