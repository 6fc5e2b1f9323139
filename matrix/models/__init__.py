from matrix.models.games import Bookmark, Game, OriginalRules, Player, Problem
from matrix.models.posts import Action, Post, Remark, Roll, VetoRequest

__all__ = [
    "Action",
    "Bookmark",
    "Game",
    "OriginalRules",
    "Player",
    "Post",
    "Problem",
    "Remark",
    "Roll",
    "VetoRequest",
]
