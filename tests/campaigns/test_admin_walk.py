"""Every model in the GMs' admin, as its own GM, another campaign's GM and a player."""

import re

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from campaigns.admin.site import gm_site
from campaigns.models import Character, Contact, Invitation, WorldEntry
from matrix.services.vetoes import ask_for_veto
from tests.campaigns.admin import form_of, listing, make_rival, page_of
from tests.pages import client_for, client_with, queries_of, soup, words

MODELS = list(gm_site._registry)
each_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
SECRETS = ["Picardy", "maud", "odo", "Aymer", "Stopped Wheel", "Sir Number", "Tourney", "Session 1"]
SECRETS += ["teal field", "Haunted", "Marmalade"]


@pytest.fixture
def rival(db):
    return make_rival()


def own_rows(world, model):
    page = client_with(world[2][-1]).get(listing(model))
    return [link["href"] for link in soup(page).select("#result_list tbody th a")]


@each_model
def test_another_campaigns_gm_finds_nothing_of_ours(world, rival, model):
    other, [row, *_] = client_for(rival), own_rows(world, model)
    pk = row.split("/")[-3]
    lists = [listing(model) + query for query in ("", "?campaign=picardy", "?q=o", "add/")]
    guesses = [row.replace("change", step) for step in ("change", "history", "delete")]
    for address in ["/gm/", *lists, *guesses]:
        shown = words(other.get(address, follow=True), "body")
        assert [secret for secret in SECRETS if secret in shown] == []
    assert all(other.get(address).status_code in (302, 403) for address in guesses)
    for action in gm_site.get_model_admin(model).actions or ():
        sent = {"action": action.name, "_selected_action": pk, "_answered": 1}
        sent |= dict.fromkeys(action.form_class.base_fields, "2")
        made = queries_of(lambda sent=sent: other.post(listing(model), sent))
        assert [sql for sql in made if re.match("INSERT|UPDATE|DELETE", sql)] == []


@each_model
def test_a_player_is_turned_away(world, db, model):
    player = client_with(world[2][3])
    for address in [listing(model), own_rows(world, model)[0]]:
        assert player.get(address, follow=True).status_code == 403


@each_model
def test_a_gms_pages_open_save_and_show_no_address_hand_or_asker(world, db, model):
    cast, things, visitors = world
    asker = cast.member("whistler")
    ask_for_veto(things["action"], actor=asker, note="Please.")
    cast.membership(asker).delete()
    gm, rows = client_with(visitors[-1]), own_rows(world, model)
    filters = soup(gm.get(listing(model))).select("#changelist-filter li a")
    for address in [*rows[:3], *(listing(model) + link["href"] for link in filters[:12])]:
        page = gm.get(address)
        assert page.status_code == 200
        assert not re.search(r"@example\.org|\bQH\b|whistler", words(page, "body"))
    for link in soup(page := gm.get(rows[0])).select(".site-pages a"):
        assert gm.get(link["href"]).status_code == 200
    if soup(page).select("[name=_save]"):
        assert gm.post(rows[0], form_of(page)).status_code == 302


@each_model
def test_every_action_answers_with_a_message_or_a_form(world, db, model):
    gm = client_with(world[2][-1])
    chosen = [row.split("/")[-3] for row in own_rows(world, model)[:2]]
    for action in gm_site.get_model_admin(model).actions or ():
        for answer in ("", "2", "9" * 30):
            sent = {"action": action.name, "_selected_action": chosen, "_answered": 1}
            sent |= dict.fromkeys(action.form_class.base_fields, answer)
            with transaction.atomic():
                page = gm.post(listing(model), sent, follow=True)
                transaction.set_rollback(True)
            assert words(page, ".messagelist, .errorlist, .flash")


def test_autocomplete_offers_only_ones_own(world, rival):
    source = {"app_label": "joust", "model_name": "entrant", "field_name": "knight"}
    assert client_with(world[2][-1]).get("/gm/autocomplete/", source).json()["results"]
    assert client_for(rival).get("/gm/autocomplete/", source).json()["results"] == []
    accounts = {"app_label": "joust", "model_name": "knight", "field_name": "rider"}
    assert client_for(rival).get("/gm/autocomplete/", accounts).status_code == 403


def test_hidden_columns_cannot_be_probed_nor_an_invitation_guessed(world, rival):
    kind, invitation = ContentType.objects.get_for_model(Invitation), world[1]["invitation"]
    assert client_for(rival).get(f"/gm/r/{kind.pk}/{invitation.pk}/").status_code == 404
    for probe in [
        "campaigns/membership/?user__email__startswith=odo",
        "joust/ledgerrow/?user__email=odo",
        "joust/joust/?deal__icontains=AH",
        "matrix/action/?veto_requests__asker__id__exact=1",
    ]:
        assert client_with(world[2][-1]).get(f"/gm/{probe}").status_code == 400


def test_rolls_cards_and_the_ledger_cannot_be_changed(world, db):
    gm, things = client_with(world[2][-1]), world[1]
    for row in [
        things["action"],
        things["failure"],
        things["riding"],
        world[0].campaign.ledger.first(),
    ]:
        assert gm.post(page_of(row), {"die": 20, "amount": 999}).status_code == 403


@pytest.mark.parametrize(
    ("model", "typed"),
    [
        (Character, {"name": "Wat", "description": "A cook."}),
        (WorldEntry, {"name": "Wat", "kind": "thing", "secret": "Cursed.", "hidden": True}),
        (Contact, {"name": "Wat", "description": "A cook."}),
        (Invitation, {"label": "For Wat", "role": "spectator"}),
    ],
)
def test_a_page_that_names_its_moves_adds_and_edits_through_them(world, db, model, typed):
    gm, address = client_with(world[2][-1]), f"{listing(model)}add/"
    sent = form_of(gm.get(address)) | typed | {"character": world[1]["character"].pk}
    assert gm.post(address, sent).status_code == 302
    row = model._base_manager.get(**typed)
    if gm_site.get_model_admin(model).can_edit:
        gm.post(page_of(row), form_of(gm.get(page_of(row))) | {"name": "Walter"})
        assert model._base_manager.get(**typed | {"name": "Walter"}) == row
