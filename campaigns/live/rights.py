"""Whether a socket may open, and whether the open ones may stay."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from campaigns.access import Viewer, may_read, token_in, usable_tokens
from campaigns.live.cache import with_editions
from campaigns.models import Campaign, Membership, Role, User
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
    """Kept for 0.1.0."""
    return set(viewers_of(tickets))


def viewers_of(tickets: Collection[Ticket]) -> dict[Ticket, Viewer | None]:
    """The valid ones of any number, in a fixed number of queries. Only a sign-in has a viewer."""
    wanted = with_editions(Campaign.objects.only("visibility", "archived", "edition"))
    campaigns = wanted.in_bulk({ticket.campaign_id for ticket in tickets})
    sign_ins = _valid_sign_ins({ticket.sign_in for ticket in tickets if ticket.sign_in})
    bearers = _valid_bearers({ticket.bearer for ticket in tickets if ticket.bearer})
    people: set[SignIn | Bearer] = {*sign_ins, *bearers}
    members = _members(campaigns, {person.user_id for person in people})
    links = _valid_links({ticket.link for ticket in tickets if ticket.link})
    viewers: dict[Ticket, Viewer | None] = {one: None for one in tickets if one.link in links}
    for ticket in tickets:
        campaign, person = campaigns.get(ticket.campaign_id), ticket.sign_in or ticket.bearer
        if ticket.link or campaign is None or (person and person not in people):
            continue
        role, own_version = members.get((campaign.pk, person and person.user_id), (None, 0))
        if may_read(campaign.visibility, is_member=role is not None):
            user = ticket.sign_in and _account(ticket.sign_in.user_id)
            viewers[ticket] = Viewer(campaign, user, role, own_version) if user else None
    return viewers


@lru_cache(maxsize=1000)
def _account(user_id: int) -> User:
    """A mark needs no more of an account than its id."""
    return User(pk=user_id)


def _members(
    campaign_ids: Collection[int], user_ids: set[int]
) -> dict[tuple[int, int | None], tuple[Role, int]]:
    if not user_ids:
        return {}
    members = Membership.objects.filter(campaign__in=campaign_ids, user__in=user_ids)
    rows = members.values_list("campaign", "user", "role", "own_version")
    return {(campaign, user): (Role(role), version) for campaign, user, role, version in rows}


def _valid_bearers(bearers: set[Bearer]) -> set[Bearer]:
    if not bearers:
        return set()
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
    if not sign_ins:
        return set()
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
