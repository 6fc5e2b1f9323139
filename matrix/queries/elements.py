"""Where a game holds its elements' names."""

from campaigns import prose
from campaigns.text import name_key
from matrix.models import Action, Game
from matrix.queries.story import effects_in
from matrix.rules.world import Element

MOST_MENTIONS = 10


def known_elements(game: Game) -> list[Element]:
    """The world's, and then any that only a rewritten or denied version still shows."""
    shown = effects_in(game.actions.filter(vetoed=False), "number")
    return _each_once([*game.world.elements, *(one for effects in shown for one in effects.named)])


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
