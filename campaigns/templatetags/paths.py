"""Django's `url` and `static` tags, with their answers remembered. Every template has these."""

from functools import cached_property

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.templatetags.static import static as static_path
from django.utils.html import escape
from django.utils.text import unescape_string_literal

from campaigns.paths import path_to

register = template.Library()


class PathNode(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        name, *args = (one.resolve(context) for one in (self.view_name, *self.args))
        # In a namespace, it matters which of the two admins is asking.
        if ":" in name or self.asvar or self.kwargs or not context.autoescape:
            return super().render(context)
        return escape(path_to(name, *args))


@register.tag
def url(parser: Parser, token: Token) -> PathNode:
    node = defaulttags.url(parser, token)
    return PathNode(node.view_name, node.args, node.kwargs, node.asvar)


class StaticNode(template.Node):
    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def path(self) -> str:
        return escape(static_path(self.name))

    def render(self, context: template.Context) -> str:
        return self.path


@register.tag
def static(parser: Parser, token: Token) -> StaticNode:
    """It takes a name in quotes. For any other use, `{% load static %}`."""
    _, name = token.split_contents()
    return StaticNode(unescape_string_literal(name))
