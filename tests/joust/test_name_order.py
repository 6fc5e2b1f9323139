"""Knights and purses are listed as a reader would sort them."""

import re

from joust.queries.purses import bettors
from joust.services.knights import import_roster
from tests.joust.moves import hold
from tests.pages import client_for

MADE = ["Zoe", "Émile", "Adam", "de Vere"]
SORTED = ["Adam", "de Vere", "Émile", "Zoe"]


def order_in(text):
    return list(dict.fromkeys(re.findall("|".join(MADE), text)))


def test_knights_are_in_name_order_except_where_their_order_means_something(cast):
    import_roster(cast.campaign, actor=cast.gm, text="\n".join(MADE))
    knights, gm = list(cast.campaign.knights.order_by("pk")), client_for(cast.gm)
    by_lot, by_hand = (hold(cast, knights, start=False, seeding=how) for how in ("lot", "hand"))
    lists = ("knights/", "jousts/", "jousts/new/", "tournaments/new/")
    for path in [*(f"/c/picardy/{one}" for one in lists), "/gm/joust/knight/"]:
        assert order_in(gm.get(path).text) == SORTED, path
    assert order_in(gm.get(by_lot.get_absolute_url()).text) == SORTED
    source = {"app_label": "joust", "model_name": "entrant", "field_name": "knight"}
    assert order_in(str(gm.get("/gm/autocomplete/", source).json())) == SORTED
    for path in ("/c/picardy/knights.json", by_hand.get_absolute_url()):
        assert order_in(gm.get(path).text) == MADE, path


def test_purses_are_in_the_order_of_the_names_that_are_shown(cast):
    for user, name in [(cast.aude, "Zoe"), (cast.odo, "Émile"), (cast.spectator, "de Vere")]:
        user.display_name = name
        user.save()
    assert order_in(" ".join(map(str, bettors(cast.campaign)))) == SORTED[1:]
