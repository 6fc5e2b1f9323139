"""Tags and filters that every template has, without loading them."""

import re
from datetime import datetime
from functools import lru_cache
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.db.models import QuerySet
from django.template.base import Parser, Token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns import prose, queries
from campaigns.access import Viewer
from campaigns.forms.base import new_key
from campaigns.heraldry import Arms
from campaigns.hosting.listening import listening_url
from campaigns.live.parts import PartNode
from campaigns.live.reusing import clock_time
from campaigns.models import Campaign, SiteSettings, User, name_of
from campaigns.paths import path_to
from campaigns.registry import Part, Tab, game_apps

register = template.Library()

_CORNERS = [(8, 8), (22, 22), (22, 8), (8, 22)]
_PIPS = {
    1: [(15, 15)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (15, 15)],
    4: _CORNERS,
    5: [*_CORNERS, (15, 15)],
    6: [*_CORNERS, (8, 15), (22, 15)],
}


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
    return mark_safe(prose.render_excerpt(text, terms))


@register.filter
def marked(words: str, terms: list[str]) -> SafeString:
    """As `excerpt`, for words that have no markup."""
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


register.filter("name", name_of)


@register.simple_tag
@lru_cache(maxsize=512)
def shield(code: str) -> SafeString:
    """It stands beside a name, so it is hidden from screen readers. The page holds its outline."""
    return format_html(
        '<svg class="shield" viewBox="0 0 60 72" aria-hidden="true">'
        '<g clip-path="url(#shield-clip)">{}</g><use href="#shield-outline"/></svg>',
        mark_safe(Arms.from_code(code).svg()) if code else "",
    )


@register.simple_tag
def die(face: int) -> SafeString:
    return format_html(
        '<svg class="die" viewBox="0 0 30 30" role="img" aria-label="A die showing {}">'
        '<rect x="1" y="1" width="28" height="28" rx="6"/>{}</svg>',
        face,
        format_html_join("", '<circle cx="{}" cy="{}" r="2.4"/>', _PIPS[face]),
    )


@register.tag(name="part")
def part_block(parser: Parser, token: Token) -> PartNode:
    nodelist = parser.parse(["endpart"])
    parser.delete_first_token()
    return PartNode(nodelist)


@register.simple_tag
def one_tap(url_name: str, *args: object) -> SafeString:
    """A form's attributes, for a move with nothing to type. A refusal opens in the sheet."""
    return format_html(
        'method="post" action="{0}" hx-post="{0}" hx-target="#sheet-body" hx-sync="this:drop"',
        path_to(url_name, *args),
    )


@register.simple_tag
def key_field() -> SafeString:
    return format_html('<input type="hidden" name="key" value="{}">', new_key())


@register.simple_tag
def when(moment: datetime, wording: str = "age") -> SafeString:
    """The browser rewrites the text. The zone is named for readers without JavaScript."""
    exact = moment.isoformat(timespec="seconds")
    return format_html(
        '<time datetime="{}"{}>{}</time>',
        exact,
        "" if wording == "age" else format_html(' data-wording="{}"', wording),
        clock_time(exact, timezone.get_current_timezone()),
    )


@register.simple_tag
def sheet(url_name: str, *args: object) -> SafeString:
    """A link's attributes: it opens over the page, or as a page of its own without JavaScript."""
    return format_html('href="{0}" hx-get="{0}" hx-target="#sheet-body"', path_to(url_name, *args))


@register.simple_tag(takes_context=True)
def full_url(context: template.RequestContext, path: str) -> str:
    """A link to pass on, which is no use to anyone else if it names this very machine."""
    here = context["request"].build_absolute_uri("/")[:-1]
    local = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
    if urlsplit(here).hostname in local and urlsplit(listening_url()).hostname not in local:
        here = listening_url()
    return f"{settings.SITE_URL or here}{path}"


@register.simple_tag(takes_context=True)
def show_part(context: template.RequestContext, part: Part) -> SafeString:
    return render_to_string(part.template, part.context, context.request)


@register.simple_tag
def campaign_tabs() -> list[Tab]:
    of_games = (tab for app in game_apps for tab in app.tabs)
    return [*of_games, Tab("World", "world"), Tab("Company", "company")]


@register.simple_tag
def campaigns_of(user: User) -> QuerySet[Campaign]:
    return queries.campaigns_of(user)


@register.filter
def other_campaigns(viewer: Viewer) -> list[tuple[str, str]]:
    """The slugs and names for the switcher. The home page has any more."""
    return queries.other_campaigns(viewer.user.pk, viewer.campaign.pk) if viewer.user else []


@register.simple_tag
def sign_up_mode() -> str:
    return SiteSettings.current().sign_up
