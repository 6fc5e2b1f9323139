"""A page's title, and what a chat program shows of a link to it. Every template has this."""

from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Visibility
from campaigns.templatetags.tiltyard import full_url

register = template.Library()


@register.simple_block_tag(takes_context=True)
def titled(context: template.RequestContext, content: str) -> SafeString:
    """Only a public page has a preview. Its view may give a `summary` and a `picture`."""
    request: Any = context.get("request")
    viewer = context.get("viewer")
    words = mark_safe(content.strip())
    waiting = len(request.needs()) if hasattr(request, "needs") else 0
    title = format_html("<title>{}{} · Tiltyard</title>", f"({waiting}) " * bool(waiting), words)
    campaign = viewer.campaign if viewer else context.get("shown_campaign")
    if not campaign or campaign.visibility == Visibility.PRIVATE:
        return title
    tags = {
        "og:site_name": "Tiltyard",
        "og:type": "website",
        "og:title": words,
        "og:url": full_url(context, request.path),
        "og:description": context.get("summary") or f"From {campaign}, a campaign on Tiltyard.",
    }
    if picture := context.get("picture"):
        tags |= {"og:image": full_url(context, picture), "twitter:card": "summary_large_image"}
    return title + format_html_join("", '<meta property="{}" content="{}">', tags.items())
