import pytest

from advancement.services.hooks import add_hook
from campaigns.access import role_in
from campaigns.models import Campaign, Character, Invitation, WorldEntry
from campaigns.services.tokens import create_token
from campaigns.services.world import create_entry
from joust.models import Tournament
from matrix.services.games import close_game
from tests.advancement.moves import Evening, status
from tests.campaigns.admin import form_of, listing, make_rival, page_of, run
from tests.factories import CharacterFactory, KnightFactory, MembershipFactory, UserFactory
from tests.furnished import furnish
from tests.joust.moves import coins, fresh, hold
from tests.matrix.moves import act, confirm, now
from tests.pages import client_for, soup, typed, words
from tests.pictures import hang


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


def press(client, row, action):
    """The form that a button on a row's page leads to."""
    pressed = form_of(client.get(page_of(row))) | {"action": action}
    return answers_in(client.post(page_of(row), pressed))


def answers_in(page):
    return {one["name"]: one["value"] for one in soup(page).select(".answers [type=hidden]")}


def test_a_merge_in_the_admin_shows_what_it_would_reveal_and_then_merges(cast):
    mill = create_entry(cast.campaign, actor=cast.gm, kind="place", name="The Mill")
    lair = create_entry(cast.campaign, actor=cast.gm, kind="place", name="The Lair", hidden=True)
    client, lair = client_for(cast.gm), WorldEntry.everything.get(pk=lair.pk)
    page = client.post(listing(WorldEntry), press(client, lair, "merge") | {"into": mill.pk})
    assert "Players will see the names: The Lair" in words(page, ".answers")
    assert words(page, ".messagelist .warning").startswith("This is what it would do")
    client.post(listing(WorldEntry), answers_in(page) | {"into": mill.pk})
    assert WorldEntry.everything.get().names == ["The Mill", "The Lair"]


@pytest.mark.parametrize("action", ["sequel", "again", "story"])
def test_an_action_that_makes_a_row_links_to_it_and_makes_one_if_sent_twice(cast, game, action):
    hook = add_hook(cast.campaign, actor=cast.gm, text="Wolves.")
    row, client = (
        {"sequel": cast.campaign, "again": game, "story": hook}[action],
        client_for(cast.gm),
    )
    sent = press(client, row, action) | {"name": "Artois", "campaign": "picardy"}
    pages = [client.post(listing(type(row)), sent, follow=True) for _ in range(2)]
    assert client.get(soup(pages[0]).select_one(".messagelist a")["href"]).status_code == 200
    assert Campaign.objects.count() + type(game).objects.count() == 3


def test_an_offer_to_the_world_is_shown_before_it_is_accepted(cast, game):
    close_game(game, actor=cast.host, epilogue="It turns again.", offer=True)
    page = client_for(cast.gm).get(page_of(game))
    assert words(page, "td.field-ending") == "It turns again."
    run(cast.gm, game, "accept_offer")
    assert "It turns again." in words(client_for(cast.gm).get("/gm/advancement/entry/"))
    run(cast.gm, game, "offer", ending="It stops.")
    assert "It stops." in words(client_for(cast.gm).get("/gm/advancement/entry/"))


def test_a_picture_leads_to_whatever_has_it(cast, game):
    hidden = create_entry(cast.campaign, actor=cast.gm, kind="thing", name="A Key", hidden=True)
    client = client_for(cast.gm)
    for row, field in [(cast.campaign, "map"), (game, "picture"), (hidden, "picture")]:
        link = soup(client.get(page_of(hang(row, field)))).select_one(".field-belongs_to a")
        assert words(client.get(link["href"]), "#content > h2") == str(row)


def test_a_tournaments_page_makes_and_gives_its_watch_link(cast):
    run(cast.gm, tournament := hold(cast, 2), "make_watch_link")
    links = soup(client_for(cast.gm).get(page_of(tournament))).select(".site-pages a")
    assert links[-1]["href"] == f"/watch/{fresh(tournament).watch_token}/"


def test_the_owner_sees_no_tokens_secret_and_can_revoke_it(cast):
    token = create_token(actor=cast.odo, name="Odo's bot", scope="read")
    owner = client_for(UserFactory(is_superuser=True, is_staff=True))
    page = owner.get(f"/admin/campaigns/token/{token.pk}/change/")
    assert ("Odo's bot" in words(page), token.digest in page.text) == (True, False)
    owner.post(f"/admin/campaigns/token/{token.pk}/delete/", {"post": "yes"})
    assert not cast.odo.tokens.exists()


def test_a_list_of_one_campaign_keeps_to_it(cast):
    argument, client = Evening(cast).argue(cast.odo, because="Tracks."), client_for(cast.gm)
    artois = MembershipFactory(user=cast.gm, role="gm").campaign
    kept = "?_changelist_filters=campaign%3Dpicardy"
    assert form_of(client.get(f"/gm/joust/knight/add/{kept}"))["campaign"] == str(cast.campaign.pk)

    Evening(cast).argue(cast.odo)
    arguments = listing(type(argument))
    assert "Session 1" in words(client.get(f"{arguments}?campaign=picardy"), "#changelist-filter")
    assert "Session 1" not in words(client.get(f"{arguments}?campaign={artois.slug}"))

    chosen = {"action": "judge", "_selected_action": argument.pk, "_from_row": 1}
    question = client.post(page_of(argument) + kept, chosen)
    assert "Because Tracks." in words(question)
    address = soup(question).select_one("form.answers")["action"]
    judged = client.post(address, chosen | {"_answered": 1, "target": 7})
    assert judged.url == page_of(argument) + kept


def test_a_person_added_to_the_world_is_an_npc_as_on_the_site(cast):
    client, address = client_for(cast.gm), f"{listing(WorldEntry)}add/"
    client.post(address, form_of(client.get(address)) | {"name": "Guy"})
    assert Character.objects.get().npc
