"""Finds a row by part of its name, among more than a page or a menu should list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from campaigns import limits
from campaigns.models import Campaign, Contact, Membership
from campaigns.prose import isolated
from campaigns.refusal import Refusal
from campaigns.text import tidy_line
from campaigns.text.names import sort_key

GUESSES = 5


class Name(NamedTuple):
    pk: int
    label: str
    # Its `sort_key`, which has no case, accents or punctuation.
    key: bytes
    note: str = ""


def stored_names(rows: QuerySet[Any]) -> Iterable[Name]:
    """For rows with a `name` and a `sort_key`."""
    listed = rows.values_list("pk", "name", "sort_key")
    return (Name(pk, name, bytes(key)) for pk, name, key in listed)


def member_names(members: QuerySet[Membership]) -> Iterable[Name]:
    """By display name or username."""
    for pk, key, username in members.values_list("pk", "user__sort_key", "user__username"):
        yield Name(pk, username, b" ".join([key, sort_key(username)]))


def names_holding(typed: str, names: Iterable[Name]) -> list[Name]:
    words = _words_of(typed)
    return [name for name in names if all(word in name.key for word in words)]


@dataclass
class Menu:
    """The rows that a field offers."""

    rows: QuerySet[Any]
    campaign: Campaign
    # The address that suggests from among them.
    url_name: str
    names_of: Callable[[QuerySet[Any]], Iterable[Name]] = stored_names

    @cached_property
    def is_long(self) -> bool:
        return self.rows.order_by()[limits.MENU_CHOICES :].exists()

    @property
    def url(self) -> str:
        return reverse(self.url_name, args=[self.campaign.slug])

    @cached_property
    def names(self) -> list[Name]:
        return list(self.names_of(self.rows))

    def label_of(self, pk: int) -> str:
        return next((name.label for name in self.names_of(self.rows.filter(pk=pk))), "")

    def find(self, typed: str) -> int:
        """The one row of that name, or else the only one whose name has those whole words."""
        typed, words = tidy_line(typed), set(_words_of(typed))
        near = names_holding(typed, self.names)
        for fitting in (
            [name for name in self.names if name.label == typed],
            [name for name in near if words == set(name.key.split())],
            [name for name in near if words <= set(name.key.split())],
        ):
            if len(fitting) == 1:
                return fitting[0].pk
        said = f"“{isolated(typed[: limits.NAME_CHARACTERS])}”"
        if not near:
            raise Refusal(f"Nothing here is called {said}.", code="unknown-name")
        guesses = ", ".join(f"“{isolated(name.label)}”" for name in near[:GUESSES])
        more = f" and {len(near) - GUESSES:,} more" if near[GUESSES:] else ""
        sentence = f"Type the whole name. {said} is part of {guesses}{more}."
        raise Refusal(sentence, code="unclear-name")


def character_menu(campaign: Campaign) -> Menu:
    return Menu(campaign.characters.all(), campaign, "character_names")


def contact_menu(campaign: Campaign) -> Menu:
    """Two characters may each know someone of one name, so a label says whose they are."""
    contacts = Contact.objects.filter(character__campaign=campaign).select_related("character")
    return Menu(contacts, campaign, "contact_names", _contact_names)


def _contact_names(contacts: QuerySet[Contact]) -> Iterable[Name]:
    listed = contacts.values_list(
        "pk", "name", "character__name", "sort_key", "character__sort_key"
    )
    for pk, name, whose, key, their_key in listed:
        yield Name(pk, f"{name} (of {whose})", b" of ".join([key, their_key]))


def _words_of(typed: str) -> list[bytes]:
    return list(dict.fromkeys(sort_key(typed[: 2 * limits.QUERY_CHARACTERS]).split()))
