"""Sets a book's pieces as HTML or as Markdown, one at a time."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator

from django.template.loader import render_to_string
from django.utils.html import escape, format_html

from campaigns import prose
from campaigns.book.gathering import Title
from campaigns.book.kinds import Passage, Piece, Plate, Style, Typeset

_LEVELS = {Style.CHAPTER: 3, Style.HEADING: 4}


def html_of(piece: Piece | Title, address_of: Callable[[Plate], str]) -> str:
    if isinstance(piece, Typeset):
        return f'<div class="rulebook">{piece.html}</div>'
    if isinstance(piece, Plate):
        image = '<p class="plate {}"><img src="{}" alt="{}"/></p>'
        return format_html(image, piece.size, address_of(piece), piece.picture.alt)
    if not piece.text:
        return ""
    if isinstance(piece, Title) or piece.style in _LEVELS:
        level = piece.level if isinstance(piece, Title) else _LEVELS[piece.style]
        return f"<h{level}>{escape(piece.text)}</h{level}>"
    if piece.style in (Style.LINE, Style.NOTE):
        return f'<p class="{piece.style.value}">{escape(piece.text)}</p>'
    is_prose = piece.style == Style.PROSE
    html = prose.render(piece.text) if is_prose else prose.render_document(piece.text, 3)
    return f'<div class="prose">{html}</div>'


def page_of(pieces: Iterable[Piece | Title]) -> Iterator[str]:
    """The contents come last, since the book is read only once."""
    contents: list[tuple[str, bool]] = []
    for piece in pieces:
        html = html_of(piece, lambda plate: plate.picture.address(plate.size))
        if title := title_in(piece):
            contents.append((title, isinstance(piece, Title)))
            html = html.replace(">", f' id="part-{len(contents)}">', 1)
        yield html
    yield render_to_string("campaigns/world/contents.html", {"contents": contents})


def title_in(piece: Piece | Title) -> str:
    """If it starts the book, a volume or a chapter."""
    if isinstance(piece, Title) or (isinstance(piece, Passage) and piece.style == Style.CHAPTER):
        return piece.text
    return ""


def markdown_of(pieces: Iterable[Piece | Title]) -> Iterator[str]:
    """Its pictures are in the file, at the end, so that it needs no site to be read."""
    plates: list[Plate] = []
    for piece in pieces:
        if isinstance(piece, Plate):
            plates.append(piece)
            yield f"![{prose.markdown_line(piece.picture.alt)}][picture-{len(plates)}]\n\n"
        elif isinstance(piece, Typeset):
            yield f"{piece.markdown}\n\n"
        elif isinstance(piece, Title):
            yield f"{'#' * piece.level} {prose.markdown_line(piece.text)}\n\n"
        elif piece.text:
            yield f"{_markdown(piece.style, piece.text)}\n\n"
    for number, plate in enumerate(plates, start=1):
        data = b64encode(data_of(plate)).decode()
        yield f"[picture-{number}]: data:{plate.picture.media_type};base64,{data}\n"


def _markdown(style: Style, text: str) -> str:
    if style == Style.PROSE:
        return prose.markdown(text)
    if style == Style.DOCUMENT:
        return prose.markdown_document(text, 3)
    line = prose.markdown_line(text)
    if style in _LEVELS:
        return f"{'#' * _LEVELS[style]} {line}"
    return f"*{line}*" if style == Style.NOTE else line


def data_of(plate: Plate) -> bytes:
    return bytes(plate.picture.renditions.get(size=plate.size).data)
