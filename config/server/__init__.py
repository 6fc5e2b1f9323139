"""Runs daphne, with the limits and the clean stop that it lacks."""
