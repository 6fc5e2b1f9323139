import pytest

from campaigns.access import role_in
from campaigns.models import Campaign, Character, Invitation
from joust.models import Tournament
from tests.advancement.moves import Evening, status
from tests.campaigns.admin import form_of, make_rival, page_of, run
from tests.factories import CharacterFactory, KnightFactory, UserFactory
from tests.furnished import furnish
from tests.joust.moves import coins, fresh
from tests.matrix.moves import act, confirm, now
from tests.pages import client_for, typed, words


@pytest.fixture
def rival(cast):
    return make_rival()


def test_filters_and_search_narrow_a_list(cast):
    page = client_for(cast.gm).get("/gm/campaigns/membership/?campaign=picardy&role__exact=gm&q=ma")
    assert words(page, "#result_list tbody th") == "maud"


def test_rows_added_in_the_admin_go_through_the_services(cast, rival):
    client = client_for(cast.gm)
    client.post("/gm/campaigns/campaign/add/", {"name": "Artois", "visibility": "open"})
    assert role_in(Campaign.objects.get(slug="artois"), cast.gm) == "gm"
    client.post("/gm/campaigns/invitation/add/", {"campaign": cast.campaign.pk, "role": "player"})
    assert Invitation.objects.get().is_usable
    blank = form_of(client.get("/gm/campaigns/character/add/"))
    foreign = rival.memberships.get(role="gm").campaign_id
    refusal = client.post(
        "/gm/campaigns/character/add/", blank | {"campaign": foreign, "name": "Spy"}
    )
    assert ("valid choice" in refusal.text, Character.objects.exists()) == (True, False)


def test_a_refusal_in_the_admin_is_a_message_with_the_text_kept(cast):
    things = furnish(cast)
    client, address = client_for(cast.gm), "/gm/campaigns/character/add/"
    data = {"name": "sir aymer", "description": "Long labour."}
    page = client.post(address, form_of(client.get(address)) | data)
    assert "already a character named" in words(page, ".errorlist")
    assert typed(page, "description") == "Long labour."
    assert "always needs a GM" in words(run(cast.gm, cast.membership(cast.gm), "remove"))
    page = run(cast.gm, things["action"], "veto", reason="x" * 501)
    assert ("at most 500" in words(page), typed(page, "reason")) == (True, "x" * 501)


def test_a_game_is_edited_handed_over_and_closed_as_on_the_site(cast, game):
    client = client_for(cast.gm)
    changes = {"title": "Renamed", "element_cap": 3, "status": "draft", "host": cast.odo.pk}
    client.post(page_of(game), form_of(client.get(page_of(game))) | changes | {"quiet_days": 9})
    pressed = form_of(client.get(page_of(game))) | {"action": "close"}
    assert "Epilogue" in words(client.post(page_of(game), pressed))
    assert (now(game).host, now(game).quiet_days, now(game).is_open) == (cast.odo, 9, True)
    run(cast.gm, game, "close", epilogue="Fin.")
    thread = words(client.get(game.get_absolute_url()))
    assert ("Renamed Closed" in thread, "maud capped new elements at 3." in thread) == (True, True)
    assert "Close" in words(client.get(page_of(game).replace("change", "history")))


def test_a_veto_a_judgement_and_a_grant_in_the_admin_take_effect(cast, game):
    action = act(game, cast.odo, "MARKER")
    confirm(action, cast.aude)
    run(cast.gm, action, "veto", reason="No.")
    assert "MARKER" not in client_for(cast.aude).get(game.get_absolute_url()).text
    argument = Evening(cast).argue(cast.odo)
    assert "from 1 to 20, not" in words(run(cast.gm, argument, "judge", target=21))
    run(cast.gm, argument, "judge", target=1), run(cast.gm, argument, "roll")
    assert status(argument) == "succeeded"
    chosen = {"action": "grant", "_selected_action": cast.membership(cast.odo).pk, "_answered": 1}
    page = client_for(cast.gm).post("/gm/joust/purse/", chosen | {"amount": 25}, follow=True)
    assert (coins(cast, cast.odo), words(page, ".field-coins")) == (125, "100 100 125 100")


def test_a_phase_that_would_lapse_arguments_asks_first(cast):
    evening = Evening(cast)
    argument = evening.argue(cast.odo)
    assert "1 unrolled argument would lapse" in words(
        run(cast.gm, evening.session, "move_to_closed")
    )
    assert status(argument) == "waiting"
    run(cast.gm, evening.session, "move_to_closed", confirm="on")
    assert status(argument) == "lapsed"


def test_inlines_write_through_the_services(cast, rival):
    client, address = client_for(cast.gm), page_of(cast.campaign)
    form = form_of(client.get(address))
    demotion = client.post(address, form | {"memberships-0-role": "player"})
    assert "always needs a GM" in words(demotion, ".errorlist")
    foreign = rival.memberships.get(role="gm")
    client.post(address, form | {"memberships-1-id": foreign.pk, "memberships-1-role": "spectator"})
    assert fresh(foreign).role == "gm"
    owned = CharacterFactory(campaign=cast.campaign, owner=cast.aude)
    added = {"characters-TOTAL_FORMS": 2, "characters-1-name": " Wat  the Cook"}
    client.post(address, form_of(client.get(address)) | added | {"memberships-1-DELETE": "on"})
    assert (role_in(cast.campaign, cast.host), fresh(owned).owner) == (None, cast.aude)
    assert cast.campaign.characters.last().name == "Wat the Cook"

    session = Evening(cast).session
    prompt = cast.campaign.prompts.get(kind="growth")
    picks = {"picks-TOTAL_FORMS": 9, "picks-8-prompt": prompt.pk, "picks-8-phase": "pre_game"}
    client.post(
        page_of(session), form_of(client.get(page_of(session))) | picks | {"picks-0-DELETE": "on"}
    )
    asked = session.picks.filter(phase="pre_game").values_list("kind", flat=True)
    assert list(asked) == ["motive", "hope", "departure", "far_away", "growth"]

    knights = KnightFactory.create_batch(2, campaign=cast.campaign)
    field = {f"entrants-{n}-knight": knight.pk for n, knight in enumerate(knights[::-1])}
    form = form_of(client.get("/gm/joust/tournament/add/")) | {"entrants-TOTAL_FORMS": 2}
    client.post("/gm/joust/tournament/add/", form | field | {"name": "Whitsun"})
    assert [entrant.knight for entrant in Tournament.objects.get().entrants.all()] == knights[::-1]


def test_a_campaign_is_archived_restored_and_deleted_in_the_admin(cast):
    run(cast.gm, cast.campaign, "archive")
    client, address = client_for(cast.gm), page_of(cast.campaign)
    form = form_of(client.get(address))
    assert "is archived" in words(client.post(address, form | {"name": "New"}), ".errorlist")
    client.post(address, form | {"action": "restore"})
    assert not fresh(cast.campaign).archived
    assert "type its name" in words(run(cast.gm, cast.campaign, "delete", typed_name="No"))
    page = run(cast.gm, cast.campaign, "delete", typed_name="Picardy")
    assert (page.status_code, Campaign.objects.count()) == (200, 0)


def test_the_owner_can_become_a_gm_of_any_campaign(cast):
    owner = UserFactory(is_superuser=True, is_staff=True)
    chosen = {"action": "appoint", "_selected_action": cast.campaign.pk}
    client_for(owner).post("/admin/campaigns/campaign/", chosen)
    assert role_in(cast.campaign, owner) == "gm"
    assert client_for(owner).get(f"/admin/campaigns/user/{cast.odo.pk}/change/").status_code == 200
