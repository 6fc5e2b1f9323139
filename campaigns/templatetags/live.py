"""Tags for pages that are mostly rendered once for everyone. Every template has these."""

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString

from campaigns.live import reusing
from campaigns.live.parts import InParts
from campaigns.templatetags.partials import RenderNode, render

register = template.Library()


class RenderOnceNode(RenderNode):
    def render(self, context: template.Context) -> str:
        inputs = {name: context.get(name) for name in self.passed}
        inputs |= {name: value.resolve(context) for name, value in self.values.items()}
        return reusing.render_once(self.name, **inputs)


@register.tag
def render_once(parser: Parser, token: Token) -> RenderNode:
    """As `render`, but with no viewer, and once for any one set of inputs."""
    node = render(parser, token)
    return RenderOnceNode(node.name, node.passed, node.values)


class ForReaderNode(template.Node):
    def __init__(self, own: FilterExpression | None, nodelist: template.NodeList) -> None:
        self.own, self.nodelist = own, nodelist

    def render(self, context: template.Context) -> str:
        html: str = self.nodelist.render(context)
        if self.own:
            html = reusing.fill(html, self.own.resolve(context))
        return reusing.finish(html, context["request"])


@register.tag
def for_reader(parser: Parser, token: Token) -> ForReaderNode:
    """Finishes what was rendered for anyone. `{% for_reader own %}` also fills the own slots."""
    nodelist = parser.parse(["endfor_reader"])
    parser.delete_first_token()
    _, *own = token.split_contents()
    return ForReaderNode(parser.compile_filter(own[0]) if own else None, nodelist)


@register.filter
def whole(shared: InParts, part_id: str = "") -> SafeString:
    return shared.whole(shared.parts[part_id] if part_id else shared.outline)
