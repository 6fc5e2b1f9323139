"""Whether a socket may open, and whether the open ones may stay."""

from collections.abc import Collection
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from campaigns.access import may_read, token_in, usable_tokens
from campaigns.models import Campaign, Membership, User
from campaigns.registry import TopicKind


class SignIn(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str


class Bearer(NamedTuple):
    token_id: int
    user_id: int


class WatchLink(NamedTuple):
    kind: TopicKind
    topic_id: int
    token: str


class Ticket(NamedTuple):
    """What a socket was let in on. Signed-out readers of one campaign all hold the same one."""

    campaign_id: int
    sign_in: SignIn | None
    link: WatchLink | None = None
    bearer: Bearer | None = None


def issue_ticket(
    kind: TopicKind,
    topic_id: int,
    session_key: str | None,
    watch_token: str,
    authorization: str = "",
) -> Ticket | None:
    if authorization:
        return _ticket_for_token(kind, topic_id, authorization)
    link = WatchLink(kind, topic_id, watch_token)
    if watch_token and _valid_links({link}):
        return Ticket(0, None, link)
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    visitor = get_user(request)
    try:
        campaign = kind.campaign_for(visitor, topic_id)
    except Http404:
        return None
    if isinstance(visitor, User) and session_key:
        return Ticket(campaign.pk, SignIn(session_key, visitor.pk, visitor.password))
    return Ticket(campaign.pk, None)


def _ticket_for_token(kind: TopicKind, topic_id: int, authorization: str) -> Ticket | None:
    with suppress(Http404):
        if token := token_in(authorization):
            campaign = kind.campaign_for(token.user, topic_id)
            if token.campaign_id in (None, campaign.pk):
                return Ticket(campaign.pk, None, bearer=Bearer(token.pk, token.user_id))
    return None


def valid_tickets(tickets: Collection[Ticket]) -> set[Ticket]:
    """Checks any number of tickets in a fixed number of queries."""
    campaigns = Campaign.objects.filter(pk__in={ticket.campaign_id for ticket in tickets})
    visibilities = dict(campaigns.values_list("pk", "visibility"))
    sign_ins = _valid_sign_ins({ticket.sign_in for ticket in tickets if ticket.sign_in})
    bearers = _valid_bearers({ticket.bearer for ticket in tickets if ticket.bearer})
    people: set[SignIn | Bearer] = {*sign_ins, *bearers}
    members = set(
        Membership.objects.filter(
            campaign__in=visibilities, user__in={person.user_id for person in people}
        ).values_list("campaign_id", "user_id")
    )
    links = _valid_links({ticket.link for ticket in tickets if ticket.link})

    def is_valid(ticket: Ticket) -> bool:
        if ticket.link:
            return ticket.link in links
        person = ticket.sign_in or ticket.bearer
        if ticket.campaign_id not in visibilities or (person and person not in people):
            return False
        is_member = person is not None and (ticket.campaign_id, person.user_id) in members
        return may_read(visibilities[ticket.campaign_id], is_member=is_member)

    return set(filter(is_valid, tickets))


def _valid_bearers(bearers: set[Bearer]) -> set[Bearer]:
    tokens = usable_tokens().filter(pk__in={bearer.token_id for bearer in bearers})
    return {Bearer(*row) for row in tokens.values_list("pk", "user")}


def _valid_links(links: set[WatchLink]) -> set[WatchLink]:
    tokens = {
        kind: kind.watch_tokens([link.topic_id for link in links if link.kind is kind])
        for kind in {link.kind for link in links}
    }
    return {
        link
        for link in links
        if constant_time_compare(tokens[link.kind].get(link.topic_id, ""), link.token)
    }


def _valid_sign_ins(sign_ins: set[SignIn]) -> set[SignIn]:
    sessions = Session.objects.filter(
        pk__in={sign_in.session_key for sign_in in sign_ins}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={sign_in.user_id for sign_in in sign_ins}, is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    passwords = dict(users.values_list("pk", "password"))
    return {
        sign_in
        for sign_in in sign_ins
        if sign_in.session_key in keys and passwords.get(sign_in.user_id) == sign_in.password_hash
    }
