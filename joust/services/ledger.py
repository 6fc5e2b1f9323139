"""Every movement of coins and horses. Call these under the campaign's lock."""

from campaigns.services.locking import bump_member
from joust.models import Bet, Horse, Joust, LedgerRow
from joust.queries.purses import OPENING_COINS
from joust.services import guest_ledger

Kind = LedgerRow.Kind


def write(
    campaign_id: int,
    user_id: int | None,
    kind: str,
    amount: int,
    bet: Bet | None = None,
    note: str = "",
) -> LedgerRow:
    if user_id:
        LedgerRow.objects.get_or_create(
            campaign_id=campaign_id,
            user_id=user_id,
            kind=Kind.OPENING,
            defaults={"amount": OPENING_COINS},
        )
    bump_member(campaign_id, user_id)
    return LedgerRow.objects.create(
        campaign_id=campaign_id, user_id=user_id, kind=kind, amount=amount, bet=bet, note=note
    )


def settle(joust: Joust) -> None:
    """J17, J19. Stakes come back unless the joust was ridden and had a winner."""
    stands = joust.status == Joust.Status.FINISHED and joust.winning_side is not None
    for bet in joust.bets.filter(returned=None):
        bet.returned = (
            (bet.payout if bet.side == joust.winning_side else 0) if stands else bet.stake
        )
        bet.save()
        if bet.returned:
            write(joust.campaign_id, bet.user_id, Kind.RETURN, bet.returned, bet)
        else:
            bump_member(joust.campaign_id, bet.user_id)
    guest_ledger.settle(joust, joust.winning_side if stands else None)


def lay_again(annulled: Joust, joust: Joust) -> None:
    """The same bets, at the same odds, whatever the purses now hold."""
    for old in annulled.bets.values("user_id", "laid_by_id", "side", "stake", "payout"):
        bet = joust.bets.create(**old)
        write(joust.campaign_id, bet.user_id, Kind.STAKE, -bet.stake, bet)
    guest_ledger.lay_again(annulled, joust)


def award_horses(joust: Joust) -> None:
    knights = joust.knight_ids
    Horse.objects.bulk_create(
        Horse(joust=joust, winner_id=knights[side], loser_id=knights[1 - side])
        for side in joust.score.horses
    )


def reverse(joust: Joust) -> None:
    """T7: new rows leave every purse and stable as if the joust had never been."""
    for bet in joust.bets.all():
        if bet.returned is not None and bet.returned != bet.stake:
            write(joust.campaign_id, bet.user_id, Kind.REVERSAL, bet.stake - bet.returned, bet)
            bet.returned = bet.stake
            bet.save()
        # Even a bet whose stake came back is now shown as annulled.
        bump_member(joust.campaign_id, bet.user_id)
    guest_ledger.reverse(joust)
    Horse.objects.bulk_create(
        Horse(joust=joust, winner_id=horse.winner_id, loser_id=horse.loser_id, count=-1)
        for horse in list(joust.horses.all())
    )
