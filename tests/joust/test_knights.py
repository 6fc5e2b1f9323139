from joust.models import Joust
from joust.services import friendlies, knights, wagers
from tests.factories import KnightFactory
from tests.joust.moves import friendly
from tests.pages import refused


def test_a_knight_whose_only_jousts_were_called_off_with_no_bets_can_be_deleted(cast):
    idle, backed = KnightFactory.create_batch(2, campaign=cast.campaign)
    jousts = [friendly(cast, knight) for knight in (idle, backed, backed)]
    wagers.lay_bet(jousts[-1], actor=cast.odo, side=0, stake=5)
    with refused("cannot be deleted"):
        knights.delete_knight(idle, actor=cast.gm)
    for joust in jousts:
        friendlies.cancel_friendly(joust, actor=cast.gm)
    knights.delete_knight(idle, actor=cast.gm)
    with refused("cannot be deleted"):
        knights.delete_knight(backed, actor=cast.gm)
    assert list(Joust.objects.order_by("pk")) == jousts[1:]
