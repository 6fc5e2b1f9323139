from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.costly import downloading
from campaigns.notices.outbox import full_address
from campaigns.views.downloads import download
from matrix import access
from matrix.epub import epub_of
from matrix.queries.book import book_of, rules_as_html, rules_as_markdown


@downloading
@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.started_game_for(request.user, pk)
    context = {"viewer": reader.viewer, "tab": "games", "rules": rules_as_html()}
    return render(request, "matrix/book/page.html", context | {"book": book_of(reader)})


@downloading
@require_safe
def markdown(request: HttpRequest, pk: int) -> HttpResponse:
    book = book_of(access.started_game_for(request.user, pk))
    text = render_to_string("matrix/book/book.md", {"book": book, "rules": rules_as_markdown()})
    return download(text, book.game.title, "md")


@downloading
@require_safe
def epub(request: HttpRequest, pk: int) -> HttpResponse:
    book = book_of(access.started_game_for(request.user, pk))
    address = full_address(book.game.get_absolute_url())
    return download(epub_of(book, address), book.game.title, "epub")
