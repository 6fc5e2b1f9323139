"""Buttons for moves, shown only where the move is on offer. Every template has these."""

from django import template
from django.db.models import Model
from django.utils.html import format_html

from campaigns.access import Viewer
from campaigns.moves import every_move
from campaigns.moves.offers import Offers

register = template.Library()


@register.filter
def offers_to(row: Model, viewer: Viewer | None) -> Offers:
    return Offers(viewer, row)


@register.simple_tag(takes_context=True)
def offer(context: template.Context, name: str, row: Model, label: str, look: str = "") -> str:
    """A link that opens the move in a sheet, or nothing. `look` is its classes."""
    if not Offers(context.get("viewer"), row)[name]:
        return ""
    return format_html(
        '<a{0} href="{1}" hx-get="{1}" hx-target="#sheet-body">{2}</a>',
        format_html(' class="{}"', look) if look else "",
        every_move()[name].address(row),
        label,
    )
