"""What the API reads of accounts and campaigns."""

from datetime import datetime
from itertools import groupby
from typing import Any, TypedDict

from campaigns import limits, prose, queries
from campaigns.api import listing, moves_on, read
from campaigns.costly import searching
from campaigns.models import Ban, Campaign, Character, Invitation, Membership, User
from campaigns.moves import ACCOUNT, CAMPAIGN, Found, gm
from campaigns.notices.waiting import needs_of
from campaigns.refusal import Refusal
from campaigns.registry import Hit, Need
from campaigns.search.finding import sources
from campaigns.views.finders import BAN, CHARACTER, CONTACT, INVITATION, MEMBER
from campaigns.views.search import hits_of, matches_in


class Person(TypedDict):
    id: int
    name: str
    arms: str


def person(user: User | None) -> Person | None:
    """None for nobody, and for an account that is deleted."""
    return Person(id=user.pk, name=user.name, arms=user.arms) if user else None


class Me(Person):
    username: str
    time_zone: str
    scope: str
    campaign: str | None


@read(ACCOUNT / "me")
def me(at: Found[User]) -> Me:
    """Whose token this is, and what it is for."""
    user, token = at.user, at.token
    return Me(
        id=user.pk,
        name=user.name,
        arms=user.arms,
        username=user.username,
        time_zone=user.time_zone,
        scope=token.scope if token else "",
        campaign=token.campaign.slug if token and token.campaign else None,
    )


def _is_within_reach(at: Found[User], campaign_id: int | None) -> bool:
    return at.token is None or at.token.campaign_id in (None, campaign_id)


class Waiting(TypedDict):
    campaign: str
    place: str
    sentence: str
    url: str


@listing(
    ACCOUNT / "waiting",
    rows=lambda at: [one for one in needs_of(at.user) if _is_within_reach(at, one.campaign_id)],
)
def waiting(at: Found[User], need: Need) -> Waiting:
    """What is waiting on you."""
    return Waiting(
        campaign=need.campaign_name, place=need.place, sentence=need.sentence, url=need.url
    )


class CampaignSummary(TypedDict):
    id: int
    slug: str
    url: str
    name: str
    description: str
    visibility: str
    newcomers: str
    archived: bool
    role: str | None


class CampaignDetail(CampaignSummary):
    moves: dict[str, str]


def _campaigns(at: Found[User]) -> Any:
    is_public = at.query.get("public") == "1"
    rows = queries.public_campaigns() if is_public else queries.campaigns_of(at.user)
    only = at.token and at.token.campaign_id
    return rows.filter(pk=only) if only else rows


@listing(ACCOUNT / "campaigns", rows=_campaigns, takes={"public": "1 for the public ones."})
def campaigns(at: Found[Any], row: Campaign) -> CampaignSummary:
    """Your campaigns."""
    return CampaignSummary(
        id=row.pk,
        slug=row.slug,
        url=row.get_absolute_url(),
        name=row.name,
        description=row.description,
        visibility=row.visibility,
        newcomers=row.newcomers,
        archived=row.archived,
        role=getattr(row, "role", None),
    )


@read(CAMPAIGN)
def campaign(at: Found[Campaign]) -> CampaignDetail:
    """A campaign, and your role in it."""
    summary = campaigns(at, at.row)
    summary["role"] = at.viewer.role
    return CampaignDetail(**summary, moves=moves_on(at, CAMPAIGN, at.row))


class Member(TypedDict):
    id: int
    person: Person | None
    role: str
    joined_at: datetime
    moves: dict[str, str]


@listing(CAMPAIGN / "members", rows=lambda at: queries.members(at.viewer))
def members(at: Found[Campaign], row: Membership) -> Member:
    """A campaign's members."""
    moves = moves_on(at, MEMBER, row)
    return Member(
        id=row.pk, person=person(row.user), role=row.role, joined_at=row.joined_at, moves=moves
    )


class InvitationSummary(TypedDict):
    id: int
    role: str
    label: str
    uses: int
    expires_at: datetime | None
    by_mail: bool
    moves: dict[str, str]


@listing(
    CAMPAIGN / "invitations", require=gm, rows=lambda at: queries.usable_invitations(at.viewer)
)
def invitations(at: Found[Campaign], row: Invitation) -> InvitationSummary:
    """For a GM, the invitations that still work, without their links."""
    moves = moves_on(at, INVITATION, row)
    return InvitationSummary(
        id=row.pk,
        role=row.role,
        label=row.label,
        uses=row.uses,
        expires_at=row.expires_at,
        by_mail=row.by_mail,
        moves=moves,
    )


class Barred(TypedDict):
    id: int
    person: Person | None
    moves: dict[str, str]


@listing(CAMPAIGN / "bans", require=gm, rows=lambda at: queries.bans(at.viewer))
def bans(at: Found[Campaign], row: Ban) -> Barred:
    """For a GM, those who are barred from coming back."""
    return Barred(id=row.pk, person=person(row.user), moves=moves_on(at, BAN, row))


class CharacterSummary(TypedDict):
    id: int
    url: str
    name: str
    description: str
    owner: Person | None
    npc: bool
    retired: bool


class ContactDetail(TypedDict):
    id: int
    name: str
    description: str
    person: int | None
    moves: dict[str, str]


class CharacterDetail(CharacterSummary):
    contacts: list[ContactDetail]
    moves: dict[str, str]


@listing(CAMPAIGN / "characters", rows=lambda at: queries.characters(at.viewer))
def characters(at: Found[Any], row: Character) -> CharacterSummary:
    """A campaign's characters."""
    return CharacterSummary(
        id=row.pk,
        url=row.get_absolute_url(),
        name=row.name,
        description=row.description,
        owner=person(row.owner),
        npc=row.npc,
        retired=row.retired,
    )


@read(CHARACTER)
def character(at: Found[Character]) -> CharacterDetail:
    """A character, with their contacts. Their growth and bonds are in the chronicle."""
    contacts = [
        ContactDetail(
            id=one.pk,
            name=one.name,
            description=one.description,
            person=one.person_id,
            moves=moves_on(at, CONTACT, one),
        )
        for one in at.row.contacts.all()
    ]
    moves = moves_on(at, CHARACTER, at.row)
    return CharacterDetail(**characters(at, at.row), contacts=contacts, moves=moves)


class Match(TypedDict):
    kind: str
    title: str
    url: str
    byline: str
    text: str
    status: str


class _Matches:
    """Sliced like a queryset, so that only one page of them is ever loaded."""

    def __init__(self, at: Found[Campaign]) -> None:
        terms = prose.search_terms(at.query.get("q", "")[: limits.QUERY_CHARACTERS])
        chosen = [one for one in sources() if at.query.get("in", one.name) == one.name]
        if not chosen:
            kinds = ", ".join(one.name for one in sources())
            raise Refusal(f"`in` must be one of: {kinds}.", code="invalid")
        self.viewer = at.viewer
        self.found = [
            (source, match)
            for source in (chosen if terms else ())
            for match in matches_in(source, at.viewer, terms)
        ]

    def __getitem__(self, page: slice) -> list[tuple[str, Hit]]:
        return [
            (source.name, hit)
            for source, pairs in groupby(self.found[page], lambda pair: pair[0])
            for hit in hits_of(source, self.viewer, [match for _, match in pairs])
        ]


@searching
@listing(
    CAMPAIGN / "search",
    rows=_Matches,
    takes={"q": "The words to find.", "in": "One kind of match to look through."},
)
def search(at: Found[Campaign], match: tuple[str, Hit]) -> Match:
    """What holds all of some words."""
    kind, hit = match
    return Match(
        kind=kind, title=hit.title, url=hit.url, byline=hit.byline, text=hit.text, status=hit.status
    )
