"""`{% render %}`, an include whose partial sees only what it is given. Every template has it."""

from django import template
from django.template.base import FilterExpression, Parser, Token

from campaigns.live.parts import COLLECTOR

register = template.Library()

# What every partial has without being given it.
AMBIENT = ("request", "user", "viewer", "csrf_token", COLLECTOR)


class RenderNode(template.Node):
    def __init__(self, name: str, passed: list[str], values: dict[str, FilterExpression]) -> None:
        self.name, self.passed, self.values = name, passed, values
        self.kept = (*AMBIENT, *passed)
        self.partial: template.Template | None = None

    def render(self, context: template.Context) -> str:
        if self.partial is None:
            assert context.template
            self.partial = context.template.engine.get_template(self.name)
        outer = context.dicts
        given = {name: layer[name] for layer in outer for name in self.kept if name in layer}
        for name, value in self.values.items():
            given[name] = value.resolve(context)
        # The first layer holds True, False and None. `context.new` would copy far more.
        context.dicts = [outer[0], given]
        try:
            return self.partial.render(context)
        finally:
            context.dicts = outer


@register.tag
def render(parser: Parser, token: Token) -> RenderNode:
    """`{% render "a/b.html" card face=argument.die %}`, where `card` is short for `card=card`."""
    _, *words = token.split_contents()
    if not words or not words[0].startswith('"'):
        raise template.TemplateSyntaxError("'render' takes a template's name, in double quotes.")
    passed, values = [], {}
    for word in words[1:]:
        name, _, value = word.partition("=")
        if not name.isidentifier():
            raise template.TemplateSyntaxError(f"'render' needs a name for {word}.")
        if value:
            values[name] = parser.compile_filter(value)
        else:
            passed.append(name)
    return RenderNode(words[0].strip('"'), passed, values)
