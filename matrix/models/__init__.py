from matrix.models.games import Bookmark, Game, Offer, OriginalRules, Player, Problem
from matrix.models.posts import Action, Post, Remark, Roll, VetoRequest

__all__ = [
    "Action",
    "Bookmark",
    "Game",
    "Offer",
    "OriginalRules",
    "Player",
    "Post",
    "Problem",
    "Remark",
    "Roll",
    "VetoRequest",
]
