"""Engle Matrix games: one story, told together in a live thread."""
