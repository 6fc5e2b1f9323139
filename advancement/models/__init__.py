from advancement.models.arguments import Argument
from advancement.models.sessions import GameSession, Pick, Prompt
from advancement.models.world import Entry, Hook

__all__ = ["Argument", "Entry", "GameSession", "Hook", "Pick", "Prompt"]
