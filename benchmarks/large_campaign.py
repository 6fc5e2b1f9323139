"""A campaign of any size, written straight into the database. A usual one has a size of 1."""

from datetime import timedelta
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from advancement.models import Argument, Entry, GameSession, Hook, Pick
from advancement.rules.prompts import Kind, Phase
from benchmarks.stories import PASSWORD, SCENARIO, lengthen, prose
from campaigns.heraldry import arms_for
from campaigns.models import Campaign, Character, Contact, Invitation, Membership, Role, User
from campaigns.services.appearances import rematch
from campaigns.services.campaigns import create_campaign
from joust.models import Bet, Joust, Knight, LedgerRow, Tournament
from joust.services.entries import Terms, create_tournament
from joust.services.tournaments import start_tournament
from matrix.services.games import create_game

USUAL = {
    "members": 20,
    "campaigns": 20,
    "invitations": 5,
    "characters": 200,
    "sessions": 30,
    "entries": 500,
    "knights": 100,
    "jousts": 125,
    "ledger": 5000,
    "tournaments": 5,
    "games": 5,
    "actions": 1000,
}
_ARMS = arms_for("").code


class Large(NamedTuple):
    campaign: Campaign
    gm: User
    player: User
    # For the first word of an address, the id of the largest row that it can name.
    ids: dict[str, int]


@transaction.atomic
def add_large_campaign(slug: str, size: float, round_robin: int = 32) -> Large:
    """Its GM, who is named `slug`, runs many others too."""
    many = {name: max(3, round(usual * size)) for name, usual in USUAL.items()}
    chance = Random(0)
    gm = User.objects.create(username=slug, password=make_password(PASSWORD))
    campaign = create_campaign(actor=gm, name=slug, description="", visibility="public")
    players = _add_company(campaign, gm, many, chance)
    ids = {
        "members": campaign.memberships.get(user=players[0]).pk,
        "invitations": campaign.invitations.latest("pk").pk,
        **_add_sessions(campaign, many, chance),
        **_add_jousts(campaign, gm, players, many, round_robin),
    }
    games = [create_game(campaign, actor=gm, scenario=SCENARIO) for _ in range(many["games"])]
    lengthen(games[0], players, many["actions"])
    ids |= {"games": games[0].pk, "actions": games[0].actions.latest("pk").pk}
    rematch(campaign.pk)
    ids["world"] = ids["characters"]
    return Large(campaign, gm, players[0], ids)


def _add_company(campaign: Campaign, gm: User, many: dict[str, int], chance: Random) -> list[User]:
    players = User.objects.bulk_create(
        User(username=f"{campaign.slug}-player-{number}", arms=_ARMS, password=gm.password)
        for number in range(1, many["members"])
    )
    others = Campaign.objects.bulk_create(
        Campaign(name=f"Campaign {number}", slug=f"{gm}-{number}", description=prose(chance))
        for number in range(1, many["campaigns"])
    )
    Membership.objects.bulk_create(
        [
            *(Membership(campaign=campaign, user=one, role=Role.PLAYER) for one in players),
            *(Membership(campaign=one, user=gm, role=Role.GM) for one in others),
            *(Membership(campaign=one, user=players[0], role=Role.PLAYER) for one in others),
        ]
    )
    Invitation.objects.bulk_create(
        Invitation(campaign=campaign) for _ in range(many["invitations"])
    )
    owners = dict(enumerate(players))
    characters = Character.objects.bulk_create(
        Character(
            campaign=campaign,
            name=f"Character {number}",
            description=prose(chance),
            owner=owners.get(number),
        )
        for number in range(many["characters"])
    )
    Contact.objects.bulk_create(
        Contact(character=one, name=f"Contact {number} of {one}")
        for one in characters
        for number in range(2)
    )
    return players


def _add_sessions(campaign: Campaign, many: dict[str, int], chance: Random) -> dict[str, int]:
    """Every player has a character, and the first has a share of every game session."""
    last = many["sessions"]
    sessions = GameSession.objects.bulk_create(
        GameSession(
            campaign=campaign,
            number=number,
            title=f"Evening {number}",
            phase=Phase.POST_GAME if number == last else Phase.CLOSED,
        )
        for number in range(1, last + 1)
    )
    prompts = [campaign.prompts.filter(kind=kind)[0] for kind in (Kind.GROWTH, Kind.BOND)]
    picks = Pick.objects.bulk_create(
        Pick(session=session, prompt=one, phase=Phase.POST_GAME, text=one.text, kind=one.kind)
        for session in sessions
        for one in prompts
    )
    characters = list(campaign.characters.exclude(owner=None))
    answers = ((pick, character) for character in characters for pick in picks)
    arguments = Argument.objects.bulk_create(
        Argument(
            pick=pick,
            author_id=character.owner_id,
            entered_by_id=character.owner_id,
            character=character,
            text=prose(chance),
            target=10,
            die=5 if number % 6 == 5 else 15,
            rolled_at=timezone.now(),
        )
        for number, (pick, character) in enumerate(islice(answers, many["entries"] * 6 // 5))
    )
    Entry.objects.bulk_create(
        Entry(
            campaign=campaign,
            argument=one,
            session=one.pick.session,
            kind=one.pick.kind,
            text=one.text,
            character=one.character,
        )
        for one in arguments
        if one.die == 15
    )
    hooks = Hook.objects.bulk_create(
        Hook(campaign=campaign, text=prose(chance), session=one) for one in sessions
    )
    waiting = arguments[len(picks) - 1]
    Entry.objects.filter(argument=waiting).delete()
    Argument.objects.filter(pk=waiting.pk).update(die=None, rolled_at=None)
    return {
        "sessions": sessions[-1].pk,
        "arguments": waiting.pk,
        "prompts": prompts[0].pk,
        "picks": picks[-1].pk,
        "entries": campaign.chronicle.create(text=prose(chance)).pk,
        "hooks": hooks[0].pk,
        "characters": characters[0].pk,
        "contacts": characters[0].contacts.all()[0].pk,
    }


def _add_jousts(
    campaign: Campaign, gm: User, players: list[User], many: dict[str, int], round_robin: int
) -> dict[str, int]:
    knights = Knight.objects.bulk_create(
        Knight(campaign=campaign, name=f"Sir Number {number}", arms=_ARMS)
        for number in range(max(many["knights"], round_robin))
    )
    ended = timezone.now() - timedelta(days=1)
    jousts = Joust.objects.bulk_create(
        Joust(
            campaign=campaign,
            way="quick",
            first=knights[0],
            second=opponent,
            first_rank="normal",
            second_rank="normal",
            status=Joust.Status.WALKOVER,
            winning_side=0,
            ended_at=ended,
        )
        for opponent in islice(cycle(knights[1:]), many["jousts"])
    )
    bets = Bet.objects.bulk_create(
        Bet(joust=joust, user=user, laid_by=user, side=0, stake=1, payout=2, returned=1)
        for joust, user in islice(
            zip(cycle(jousts), cycle(players), strict=False), many["ledger"] // 2
        )
    )
    LedgerRow.objects.bulk_create(
        LedgerRow(campaign=campaign, user=bet.user, bet=bet, kind=kind, amount=amount)
        for bet in bets
        for kind, amount in [(LedgerRow.Kind.STAKE, -1), (LedgerRow.Kind.RETURN, 1)]
    )
    Tournament.objects.bulk_create(
        Tournament(campaign=campaign, name=f"Tourney {number}")
        for number in range(many["tournaments"])
    )
    field = [one.pk for one in knights[:round_robin]]
    terms = Terms("All against all", "round_robin", way="quick")
    tournament = create_tournament(campaign, actor=gm, terms=terms, knight_ids=field)
    start_tournament(tournament, actor=gm)
    return {
        "knights": knights[0].pk,
        "jousts": tournament.jousts.earliest("pk").pk,
        "tournaments": tournament.pk,
        "entrants": tournament.entrants.all()[0].pk,
        "entering": campaign.tournaments.earliest("pk").pk,
    }
