from functools import partial
from itertools import chain
from typing import IO

from django.http import HttpRequest, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.book.epub import Epub, add_pieces
from campaigns.book.gathering import pieces_of
from campaigns.book.setting import markdown_of, page_of
from campaigns.costly import downloading
from campaigns.notices.outbox import full_address
from campaigns.snapshot import snapshot
from campaigns.views.downloads import long_answer, long_download, write_pieces, written_download

# Where the book goes in its page.
_PLACE = "<div data-book></div>"


@downloading
@require_safe
@snapshot()
def page(request: HttpRequest, slug: str) -> HttpResponseBase:
    viewer = access.campaign_for(request.user, slug)
    context = {"viewer": viewer, "tab": "world"}
    before, after = render_to_string("campaigns/world/book.html", context, request).split(_PLACE)
    html = page_of(pieces_of(viewer.campaign))
    write = partial(write_pieces, chain([before], html, [after]))
    return long_answer(write, {"Content-Type": "text/html; charset=utf-8"})


@downloading
@require_safe
@snapshot()
def markdown(request: HttpRequest, slug: str) -> HttpResponseBase:
    campaign = access.campaign_for(request.user, slug).campaign
    return long_download(markdown_of(pieces_of(campaign)), campaign.name, "md")


@downloading
@require_safe
@snapshot()
def epub(request: HttpRequest, slug: str) -> HttpResponseBase:
    campaign = access.campaign_for(request.user, slug).campaign

    def write(file: IO[bytes]) -> None:
        add_pieces(book := Epub(file), pieces_of(campaign))
        book.close(full_address(campaign.get_absolute_url()), timezone.now(), title=campaign.name)

    return written_download(write, campaign.name, "epub")
