from django.db.models import F, QuerySet

from campaigns import limits
from campaigns.access import Viewer, role_in
from campaigns.compiled import CompiledUpdate
from campaigns.live.hub import publish_name_on_commit
from campaigns.models import Campaign, Role, User
from campaigns.prose import isolated
from campaigns.refusal import Refusal, conflict, enforce, forbidden
from campaigns.services.locking import bump, locked, once
from campaigns.text import clean_line
from joust.access import joust_by_id, require_purse
from joust.models import Bet, Book, Joust, LedgerRow, Tournament
from joust.queries import bars
from joust.queries.purses import purse, takes_wagers
from joust.rules.odds import payout
from joust.services import ledger
from joust.services.drawing import heed_bet

MOST_COINS = 1_000_000_000


def lay_bet(
    joust: Joust, *, actor: User, side: int, stake: int, bettor: User | None = None, key: str = ""
) -> Bet:
    """J17, J18. A GM names the `bettor` for whom they lay it."""
    with locked(joust.campaign_id, actor, keeps_edition=True) as viewer:

        def make() -> Bet:
            current = joust_by_id.get_or_404(joust.pk)
            user = _bettor(viewer, actor, bettor)
            _check_bet(viewer.campaign, current, user, side, stake)
            bet = current.bets.create(
                user=user,
                laid_by=actor,
                side=side,
                stake=stake,
                payout=payout(stake, current.chances[side]),
            )
            ledger.write(joust.campaign_id, user.pk, LedgerRow.Kind.STAKE, -stake, bet)
            bump(current)
            if current.tournament:
                heed_bet(current.tournament)
                stir_crowd(current.tournament.pk)
            return bet

        sent = ("bet", joust.pk, side, stake, bettor and bettor.pk)
        return once(Bet, make, actor=actor, key=key, sent=sent)


@CompiledUpdate
def _bump_crowd(pk: int) -> tuple[QuerySet[Tournament], dict[str, object]]:
    return Tournament.objects.filter(pk=pk), {"crowd_version": F("crowd_version") + 1}


def stir_crowd(tournament_id: int) -> None:
    """Tells the hall's pages, and leaves the tournament's own alone. Call it under the lock."""
    _bump_crowd(tournament_id)
    publish_name_on_commit(Tournament.CROWD, tournament_id)


def grant_coins(
    campaign: Campaign, *, actor: User, user: User, amount: int, note: str = "", key: str = ""
) -> LedgerRow:
    with locked(campaign.pk, actor) as viewer:

        def make() -> LedgerRow:
            viewer.require_gm()
            if role_in(campaign, user) is None:
                raise Refusal(
                    "Only a member of this campaign has a purse in it.", code="not-a-member"
                )
            _check_coins(amount, "A grant")
            why = clean_line(note, "The note", limits.NOTE_CHARACTERS, required=False)
            return ledger.write(campaign.pk, user.pk, LedgerRow.Kind.GRANT, amount, note=why)

        sent = ("grant", campaign.pk, user.pk, amount, note)
        return once(LedgerRow, make, actor=actor, key=key, sent=sent)


def set_wagers(campaign: Campaign, *, actor: User, is_open: bool) -> None:
    """J16. Bets that are already laid stand."""
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        Book.objects.update_or_create(campaign=campaign, defaults={"is_open": is_open})
        for joust in campaign.jousts.filter(status=Joust.Status.PENDING):
            bump(joust)
        for tournament in campaign.tournaments.filter(status=Tournament.Status.RUNNING):
            bump(tournament)


def _bettor(viewer: Viewer, actor: User, named: User | None) -> User:
    user = named or actor
    if user != actor:
        viewer.require_gm()
    role = role_in(viewer.campaign, user)
    require_purse(role)
    if role == Role.GM:
        raise forbidden(
            "GMs keep the book. They do not bet, but may lay a bet for a player.",
            code="gm-cannot-bet",
        )
    return user


def _check_bet(campaign: Campaign, joust: Joust, user: User, side: int, stake: int) -> None:
    if not takes_wagers(campaign):
        raise conflict("The GM has turned wagers off in this campaign.", code="wagers-off")
    enforce(bars.to_betting(joust))
    _check_side(side)
    _check_coins(stake, "A stake")
    who, against = isolated(user.name), isolated(joust.knights[1 - side].name)
    if not joust.may_back(user.pk, side):
        raise forbidden(
            f"Nobody bets against a knight that they own or ride, as {who} does {against}.",
            code="own-knight",
        )
    if joust.bets.filter(user=user, side=1 - side).exists():
        raise conflict(
            f"Nobody backs both sides, and {who} has already backed {against}.", code="both-sides"
        )
    check_stake(side, stake, purse(campaign, user))


def check_stake(side: int, stake: int, coins: int) -> None:
    _check_side(side)
    _check_coins(stake, "A stake")
    if stake > coins:
        raise conflict(
            f"No stake can exceed the purse, which holds {coins:,}.", code="purse-too-small"
        )


def _check_side(side: int) -> None:
    if side not in (0, 1):
        raise Refusal("Choose the knight to back.", code="unknown-side")


def _check_coins(amount: int, what: str) -> None:
    if not 1 <= amount <= MOST_COINS:
        raise Refusal(
            f"{what} is a whole number of coins, from 1 to {MOST_COINS:,}.", code="out-of-range"
        )
