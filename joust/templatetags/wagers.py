from collections.abc import Sequence

from django import template

from joust.models import Bet

register = template.Library()


@register.filter
def as_one(bets: Sequence[Bet]) -> Bet | None:
    """One member's bets on one joust, which are all on one side (J18). It is not for saving."""
    if not bets:
        return None
    stake, payout = sum(one.stake for one in bets), sum(one.payout for one in bets)
    return Bet(joust=bets[0].joust, side=bets[0].side, stake=stake, payout=payout)
