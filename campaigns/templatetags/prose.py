"""Filters that show what people wrote. Every template has these, by way of `tiltyard`."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaigns import prose

register = template.Library()


@register.filter(name="prose")
def render_prose(text: str) -> SafeString:
    return mark_safe(prose.render(text))


@register.filter
def document(text: str, under: int = 1) -> SafeString:
    """Prose with headings and lists. `under` is the level of the page's heading above it."""
    return mark_safe(prose.render_document(text, under))


@register.filter
def code_spans(text: str) -> SafeString:
    """OpenAPI's descriptions put a field's name between backticks."""
    return mark_safe(re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.filter
def diff_from(new: str, old: str) -> SafeString:
    return mark_safe(prose.render_diff(old, new))


@register.filter
def plain(text: str) -> str:
    return prose.plain(text)


@register.filter
def plain_document(text: str) -> str:
    return prose.plain_document(text)


@register.filter
def direction(text: object) -> str:
    """For the `dir` of an element that holds only this text."""
    return "rtl" if prose.reads_from_right(str(text)) else "ltr"


@register.filter(is_safe=True)
def isolated(name: object) -> str:
    """For a name among other words, where there can be no `<bdi>`: mail, Markdown, a `<title>`."""
    return prose.isolated(str(name))


@register.filter
def directed(text: str) -> str:
    return prose.directed(text)


@register.filter
def excerpt(text: str, terms: list[str]) -> SafeString:
    """Kept for 0.1.0."""
    return mark_safe(prose.render_excerpt(text, terms))


@register.filter
def marked(words: str, terms: list[str]) -> SafeString:
    """The part around the first match, with every match marked. `words` have no markup."""
    return mark_safe(prose.mark_excerpt(words, terms))


@register.filter
def markdown(text: str) -> SafeString:
    """For a Markdown template only, as is `markdown_line`: neither escapes for HTML."""
    return mark_safe(prose.markdown(text))


@register.filter
def markdown_document(text: str, under: int = 1) -> SafeString:
    return mark_safe(prose.markdown_document(text, under))


@register.filter
def markdown_line(text: object) -> SafeString:
    return mark_safe(prose.markdown_line(str(text)))
