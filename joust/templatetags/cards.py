"""Playing cards, drawn as SVG, and places as ordinals."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from joust.queries.stage import FACE_DOWN
from joust.rules.cards import SUITS, card_name

register = template.Library()

# Each is drawn around the origin, about 20 across.
_PIPS = {
    "H": "M0 10C-17-2-7-15 0-5 7-15 17-2 0 10z",
    "D": "M0-11Q3-5 8.5 0 3 5 0 11-3 5-8.5 0-3-5 0-11z",
    "S": "M0-11C15-1 9 9 1.2 4.5Q2 9 4.5 11h-9Q-2 9-1.2 4.5C-9 9-15-1 0-11z",
    "C": "M-3.2-2.2a4.9 4.9 0 1 1 6.4 0 4.9 4.9 0 1 1-2 6.2Q2 9 4.5 11h-9Q-2 9-1.2 4"
    "a4.9 4.9 0 1 1-2-6.2z",
}
_BACK = mark_safe(
    '<svg class="playing-card back" viewBox="0 0 60 84" role="img" aria-label="A card, face down">'
    '<rect width="60" height="84" rx="6"/>'
    '<rect class="field" x="4" y="4" width="52" height="76" rx="3"/>'
    '<path d="M30 14l18 28-18 28-18-28zM30 27l10 15-10 15-10-15z"/></svg>'
)


@register.simple_tag
def playing_card(card: str) -> SafeString:
    if not card:
        return mark_safe('<span class="playing-card place"></span>')
    if card == FACE_DOWN:
        return _BACK
    return format_html(
        '<svg class="playing-card {}" viewBox="0 0 60 84" role="img" aria-label="{}">'
        '<rect x=".5" y=".5" width="59" height="83" rx="6"/><text x="30" y="26">{}</text>'
        '<path transform="translate(30 53) scale(1.5)" d="{}"/></svg>',
        SUITS[card[-1]],
        card_name(card),
        card[:-1],
        _PIPS[card[-1]],
    )


@register.filter
def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{'th' if 10 <= number % 100 <= 20 else endings.get(number % 10, 'th')}"
