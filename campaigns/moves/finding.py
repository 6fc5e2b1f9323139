"""How an address leads to a row, and who is asking for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Model
from django.http import Http404, QueryDict

from campaigns import access
from campaigns.access import Viewer
from campaigns.models import Campaign, Token, User
from campaigns.refusal import Refusal, forbidden

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Found(Generic[Row]):
    """A row that someone may know of. Every function in a declaration takes one, named `at`."""

    user: User
    # None for what belongs to no campaign, such as an account.
    standing: Viewer | None
    row: Row
    # The address's query, and the answers that were sent, unchecked.
    query: QueryDict = field(default_factory=QueryDict)
    sent: QueryDict = field(default_factory=QueryDict)
    token: Token | None = None

    @property
    def viewer(self) -> Viewer:
        if self.standing is None:
            raise Http404
        return self.standing

    @property
    def campaign(self) -> Campaign:
        return self.viewer.campaign


def anyone(at: Found[Any]) -> None:
    """Whoever is signed in, and may know of the row."""


def player(at: Found[Any]) -> None:
    at.viewer.require_player()


def gm(at: Found[Any]) -> None:
    at.viewer.require_gm()


def gm_role(at: Found[Any]) -> None:
    """In an archived campaign too."""
    at.viewer.require_gm_role()


def one_campaign_token() -> Refusal:
    return forbidden("This token is for one campaign alone.", "one-campaign-token")


@dataclass(frozen=True)
class Finder(Generic[Row]):
    """One kind of row that addresses lead to."""

    # An access function. It takes the user and the value in the address, if there is one.
    find: Callable[..., tuple[Viewer | None, Row]]
    # What the pages of its moves share: `back`, `template`, `tab`, `subject`, and for a live page
    # its `version`, and the addresses that the move is `shown_on` without leaving them.
    page: Callable[[Found[Row]], Mapping[str, Any]] = lambda at: {}
    # The row's attribute that stands in its addresses, if one does.
    key: str = "pk"
    # What its addresses begin with.
    under: str = ""
    # Who may make a move on it, unless the move says otherwise.
    require: Callable[[Found[Row]], None] = anyone

    def __truediv__(self, rest: str) -> "Route[Row]":
        """`GAME / "close"` is `games/<int:pk>/close/`."""
        value = self.key and f"<{'int' if self.key == 'pk' else 'slug'}:{self.key}>"
        return Route(self, "".join(f"{part}/" for part in (self.under, value, rest) if part))

    def found(self, user: User, key: object, token: Token | None = None, **more: Any) -> Found[Row]:
        """A token that is for one campaign knows of no other."""
        viewer, row = self.find(user) if key is None else self.find(user, key)
        if token and viewer and token.campaign_id not in (None, viewer.campaign.pk):
            raise Http404
        return Found(user, viewer, row, token=token, **more)


class Route(NamedTuple, Generic[Row]):
    on: Finder[Row]
    whole: str


def _campaign(user: User, slug: str) -> tuple[Viewer, Campaign]:
    viewer = access.campaign_for(user, slug)
    return viewer, viewer.campaign


CAMPAIGN = Finder(_campaign, key="slug", under="c", require=gm)
ACCOUNT = Finder[User](lambda user: (None, user), lambda at: {"back": "/"}, key="")
