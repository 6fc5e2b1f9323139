"""Tags and filters that every template has, without loading them."""

from datetime import datetime
from functools import lru_cache
from urllib.parse import quote, urlencode, urlsplit

from django import template
from django.conf import settings
from django.db.models import QuerySet
from django.template.base import Parser, Token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns import queries
from campaigns.access import Viewer
from campaigns.forms.base import new_key
from campaigns.heraldry import Arms
from campaigns.hosting.listening import listening_url
from campaigns.live.parts import PartNode
from campaigns.live.reusing import clock_time
from campaigns.models import Campaign, SiteSettings, User, name_of
from campaigns.paths import path_to
from campaigns.registry import Part, Tab, game_apps
from campaigns.templatetags import prose

register = template.Library()
register.filters.update(prose.register.filters)
register.filter("name", name_of)

# Release 0.1.0 had these here.
render_prose, diff_from, plain = prose.render_prose, prose.diff_from, prose.plain
excerpt, markdown, markdown_line = prose.excerpt, prose.markdown, prose.markdown_line

_CORNERS = [(8, 8), (22, 22), (22, 8), (8, 22)]
_PIPS = {
    1: [(15, 15)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (15, 15)],
    4: _CORNERS,
    5: [*_CORNERS, (15, 15)],
    6: [*_CORNERS, (8, 15), (22, 15)],
}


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
def sheet(url_name: str, *args: object, **query: object) -> SafeString:
    """A link's attributes: it opens over the page, or as a page of its own without JavaScript."""
    address = path_to(url_name, *args)
    if query:
        address += "?" + urlencode(query, safe="/", quote_via=quote)
    return format_html('href="{0}" hx-get="{0}" hx-target="#sheet-body"', address)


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
    """Kept for 0.1.0."""
    return queries.campaigns_of(user)


@register.filter
def other_campaigns(viewer: Viewer) -> list[tuple[str, str]]:
    """The slugs and names for the switcher. The home page has any more."""
    return queries.other_campaigns(viewer.user.pk, viewer.campaign.pk) if viewer.user else []


@register.simple_tag
def sign_up_mode() -> str:
    return SiteSettings.current().sign_up
