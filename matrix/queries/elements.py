"""Where a game holds its elements' names."""

from campaigns import prose
from campaigns.text import name_key
from matrix.models import Action, Game
from matrix.rules.world import Element

MOST_MENTIONS = 10


def known_elements(game: Game) -> list[Element]:
    """The world's, and then any that only a rewritten or denied version still shows."""
    shown = game.actions.filter(vetoed=False)
    changes = (action.effects for action in shown.filter(changes_world=True).order_by("number"))
    focuses = shown.order_by("focus", "focus_kind").values_list("focus", "focus_kind").distinct()
    named = (element for effects in changes for element in effects.named)
    return _each_once([*game.world.elements, *named, *(Element(*focus) for focus in focuses)])


def new_elements_in(game: Game, action: Action) -> list[Element]:
    """Those that it names and that some player brought in."""
    opening = game.opening_world
    return [one for one in _each_once(action.effects.named) if not opening.find(one.name)]


def mentions(game: Game, name: str, besides: Action | None = None) -> list[Action]:
    """The newest versions whose own words seem to use a name."""
    others = game.actions.filter(vetoed=False).exclude(pk=besides.pk if besides else 0)
    found = others.filter(post__folded__contains=prose.fold(name))
    return list(found.order_by("-number")[:MOST_MENTIONS])[::-1]


def _each_once(elements: list[Element]) -> list[Element]:
    first: dict[str, Element] = {}
    for element in elements:
        first.setdefault(name_key(element.name), element)
    return list(first.values())
