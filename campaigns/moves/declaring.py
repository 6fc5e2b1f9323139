import inspect
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass
from functools import cache
from itertools import takewhile
from types import ModuleType
from typing import Any, Generic

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, get_resolver, path, reverse

from campaigns.forms.base import ConfirmationForm, MoveForm, attributes
from campaigns.moves.finding import Finder, Found, Route, Row, anyone
from campaigns.paths import path_to
from campaigns.refusal import Refusal

# Stands for what `__post_init__` works out from the rest of a declaration.
_DERIVED: Any = None
Words = str | Callable[[Found[Row]], str]


@dataclass(eq=False)
class Move(Generic[Row]):
    """All that there is to know of one move, bar what its service checks and writes.

    Words are a function, or else text in which {row}, {campaign} and, in a notice, {made} are
    filled in. An address is a function, a path, or the name of one that takes at most the
    campaign's slug.
    """

    # As `GAME / "close"`. Or else a whole route, with the finder of its row in `on`.
    where: InitVar[Route[Row] | str]
    # Its address's name. By default, the name that it is declared under.
    name: str = ""
    _: KW_ONLY
    on: Finder[Row] = _DERIVED
    # Who may make it. It raises a `Refusal`. By default, its finder says.
    require: Callable[[Found[Row]], None] = _DERIVED
    # In place of `require`, where anyone may open the form, and it is the service that says no.
    meant_for: Callable[[Found[Row]], None] | None = None
    # When it is on offer. The service has the last word. This runs for each row of a page, so it
    # makes no query that the page would not.
    offered: Callable[[Found[Row]], object] = lambda at: True
    # The same, where the form should not even open: it returns the reason.
    bar: Callable[[Found[Row]], Refusal | None] = lambda at: None
    even_if_archived: bool = False
    for_tokens: bool = True

    # By default, one with nothing to type.
    form: type[MoveForm] = _DERIVED
    # The fields that its form lets by empty, but its service never does. For the API's documents.
    needs: Sequence[str] = ()
    # What the form's constructor takes before the data. By default, what it asks for by name.
    form_args: Callable[[Found[Row]], Sequence[Any]] = _DERIVED
    initial: Callable[[Found[Row]], Mapping[str, Any]] = lambda at: {}
    # In place of `initial`, for a form that edits the row: see `campaigns.forms.edits`.
    edits: Callable[[Row], Mapping[str, Any]] | None = None
    # What it would do that its maker should first be told, by key. The keys come back as `warned`.
    at_stake: Callable[[Found[Row]], Mapping[Any, str]] | None = None

    # Called with the row, unless it takes keywords alone, then `actor` and the form's `answers()`.
    service: Callable[..., Any]

    heading: Words[Row]
    lead: Words[Row] = ""
    button: Words[Row] = "Save"
    notice: str | Callable[[Found[Row], Any], str] = ""
    # Where Cancel goes. By default, where its finder says, or else to the row.
    back: str | Callable[[Found[Row]], str] = ""
    # By default, to what the service returned if that has an address, or else back.
    leads_to: str | Callable[[Found[Row], Any], str] = ""
    # The live pages that show it, if those depend on what it made. Otherwise its finder says.
    shown_on: Callable[[Found[Row], Any], Container[str]] | None = None
    template: str = ""
    # More for its page, over what its finder gives.
    context: Callable[[Found[Row]], Mapping[str, Any]] = lambda at: {}
    methods: Sequence[str] = ("GET", "HEAD", "POST")
    # For a page with steps of its own. It takes the request, and what is in the address.
    view: Callable[..., HttpResponse] | None = None

    def __post_init__(self, where: Route[Row] | str) -> None:
        self.on, self.route = (self.on, where) if isinstance(where, str) else where
        if self.require is _DERIVED:
            self.require = anyone if self.meant_for else self.on.require
        if self.form is _DERIVED:
            self.form = ConfirmationForm if self.at_stake else MoveForm
        if self.form_args is _DERIVED:
            self.form_args = _asked_for_by(self.form)

    def __call__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A move is its own view."""
        from campaigns.moves.pages import answer

        return answer(request, self, *args, **kwargs)

    def address(self, row: Row) -> str:
        return path_to(self.name, *([getattr(row, self.on.key)] if "<" in self.route else []))

    def is_offered(self, at: Found[Row]) -> bool:
        if at.standing and at.campaign.archived and not self.even_if_archived:
            return False
        try:
            (self.meant_for or self.require)(at)
        except Refusal:
            return False
        return bool(self.offered(at)) and not self.bar(at)

    def words(self, which: str, at: Found[Row], *made: Any) -> str:
        words = getattr(self, which)
        if callable(words):
            return str(words(at, *made))
        campaign = at.standing and at.campaign
        return str(words.format(row=at.row, campaign=campaign, made=next(iter(made), None)))

    def way_back(self, at: Found[Row]) -> str:
        if self.back:
            return _address(self.back, at)
        return str(self.on.page(at).get("back") or at.row.get_absolute_url())  # type: ignore[attr-defined]

    def way_on(self, at: Found[Row], made: Any) -> str:
        if self.leads_to:
            return _address(self.leads_to, at, made)
        return made.get_absolute_url() if hasattr(made, "get_absolute_url") else self.way_back(at)


@dataclass(eq=False, kw_only=True)
class Edit(Move[Row]):
    """Unless it says how it `edits`, each field of its form is the row's own of that name."""

    heading: Words[Row] = "Edit {row}"

    def __post_init__(self, where: Route[Row] | str) -> None:
        super().__post_init__(where)
        own = (name for name in self.form.base_fields if name not in MoveForm.base_fields)
        self.edits = self.edits or attributes(*own)


@dataclass(eq=False, kw_only=True)
class Deletion(Move[Row]):
    heading: Words[Row] = "Delete {row}?"
    lead: Words[Row] = "This cannot be undone."
    button: Words[Row] = "Delete"


def _asked_for_by(form: type[MoveForm]) -> Callable[[Found[Any]], Sequence[Any]]:
    """`viewer`, `campaign` and `user` are those of `at`. Any other name is the row."""
    names = takewhile(lambda name: name not in ("args", "data"), inspect.signature(form).parameters)
    wanted = [name if name in ("viewer", "campaign", "user") else "row" for name in names]
    return lambda at: [getattr(at, name) for name in wanted]


def _address(declared: str | Callable[..., str], at: Found[Any], *made: Any) -> str:
    if callable(declared):
        return declared(at, *made)
    if declared.startswith("/"):
        return declared
    return reverse(declared, args=[at.campaign.slug] if at.standing else [])


def declared_in(*modules: ModuleType) -> list[URLPattern]:
    """The addresses of the moves that these modules declare."""
    patterns = []
    for module in modules:
        for name, move in vars(module).items():
            if isinstance(move, Move) and not hasattr(move, "__name__"):
                # As a view function would have them, for tracebacks and for decorators.
                vars(move).update(__name__=name, __qualname__=name, __module__=module.__name__)
                move.name = move.name or name
            if isinstance(move, Move) and move.__module__ == module.__name__:
                patterns.append(path(move.route, move, name=move.name))
    return patterns


def moves_among(patterns: Sequence[URLPattern | URLResolver]) -> Iterator[Move[Any]]:
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from moves_among(pattern.url_patterns)
        elif isinstance(pattern.callback, Move):
            yield pattern.callback


@cache
def every_move() -> dict[str, Move[Any]]:
    """By the name of its address."""
    return {move.name: move for move in moves_among(get_resolver().url_patterns)}
