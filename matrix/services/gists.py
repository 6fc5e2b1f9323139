"""M16: a denied action is remembered as a hash, which the same words give again."""

import hashlib

from campaigns import prose
from matrix.models import Action
from matrix.rules.world import Effects, labels


def gist(text: str, effects: Effects | None = None) -> str:
    return hashlib.sha256("\n".join([prose.gist(text), *labels(effects)]).encode()).hexdigest()


def denied_gist(action: Action) -> str:
    """If a rewrite kept the words, they still stand, and only what it did with them is denied."""
    text, old = action.post.text, action.replaces
    kept_words = old and gist(old.post.text) == gist(text) and old.effects != action.effects
    return gist(text, action.effects if kept_words else None)
