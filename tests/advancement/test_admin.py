"""Arguments in the GMs' admin."""

from advancement.models import Argument
from advancement.services import deciding
from tests.advancement.moves import Evening
from tests.campaigns.admin import listing
from tests.pages import client_for, soup


def test_a_filter_lists_only_the_arguments_that_wait_to_be_judged(cast):
    past = Evening(cast)
    past.argue(cast.odo)
    past.move_to("closed")
    evening = Evening(cast)
    waiting = evening.argue(cast.odo)
    evening.judge(evening.argue(cast.odo, "hope"))
    evening.succeed(cast.odo, "motive")
    evening.strike(evening.argue(cast.aude))
    deciding.send_back(evening.argue(cast.aude, "hope"), actor=cast.gm, note="Why?")

    gm, address = client_for(cast.gm), listing(Argument)
    everything = gm.get(address)
    link = soup(everything).find("a", string="Waiting to be judged")["href"]
    assert everything.context["cl"].result_count == 6
    assert list(gm.get(address + link).context["cl"].result_list) == [waiting]
