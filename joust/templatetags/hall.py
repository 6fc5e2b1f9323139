"""For the hall's pages: text that is fitted to a screen, and the way in to the stands."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from joust.rules.fitting import SIZES, size_for

register = template.Library()


@register.filter
def fit(text: object, box: str) -> str:
    """The class that sets it as large as it can be in a box of "21x6" rems, on the big screen."""
    size = size_for(str(text), *map(float, box.split("x")))
    return f"fit-{len(SIZES) - 1} overlong" if size is None else f"fit-{size}"


@register.simple_tag
def qr_code(address: str) -> SafeString:
    import segno

    drawn = segno.make_qr(address).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    return mark_safe(
        drawn.replace("<svg", '<svg role="img" aria-label="The address, as a QR code"', 1)
    )


@register.filter
def is_loopback(address: str) -> bool:
    """No phone in the hall could open it."""
    return any(f"//{host}" in address for host in ("127.", "localhost", "[::1]"))
