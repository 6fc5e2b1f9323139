"""Daphne's command. As an installed app, daphne would load Twisted for every other one too."""

from daphne.management.commands.runserver import Command

__all__ = ["Command"]
