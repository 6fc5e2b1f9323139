"""Lists with pages and a box to find a name, and menus that are too long to list."""

import pytest

from advancement.models import Argument
from campaigns.models import Character
from joust.models import Knight
from tests.advancement.moves import Evening
from tests.factories import CampaignFactory, CharacterFactory, ContactFactory, MembershipFactory
from tests.pages import as_opened, client_for, soup, typed, words


@pytest.fixture
def crowded(cast):
    for model, more in [(Character, {}), (Knight, {"arms": cast.gm.arms})]:
        names = [*(f"Extra {number}" for number in range(200)), "Élise de Vaux", "Guy de Vaux"]
        model.objects.bulk_create(model(campaign=cast.campaign, name=one, **more) for one in names)
    CharacterFactory(name="Élise Elsewhere")
    return client_for(cast.gm)


def test_the_company_is_paged_and_found_by_name(cast, crowded):
    seen, path = [], "/c/picardy/company/"
    page = crowded.get(path)
    while seen.extend(one.text for one in soup(page).select("#characters h3")) or (
        onward := soup(page).select_one("#characters nav a:-soup-contains(Next)")
    ):
        page = crowded.get(path + onward["href"].partition("#")[0])
    assert seen == [one.name for one in cast.campaign.characters.all()]
    found = crowded.get(path, {"q": "VAUX elis"})
    assert words(found, "#characters h3") == "Élise de Vaux"
    assert words(found, "#members li") == "No member has that name."
    assert words(crowded.get(path, {"q": "syb"}), "#members strong") == "sybil"
    assert words(crowded.get("/c/picardy/knights/?q=guy"), ".roster .name") == "Guy de Vaux"
    suggested = crowded.get("/c/picardy/characters/names/?q=elise").json()["names"]
    assert [one["name"] for one in suggested] == ["Élise de Vaux"]


def test_the_home_page_has_pages_of_campaigns(cast):
    for campaign in CampaignFactory.create_batch(24):
        MembershipFactory(campaign=campaign, user=cast.odo)
    client = client_for(cast.odo)
    assert len(soup(client.get("/")).select("#own .tile")) == 24
    assert (
        words(client.get("/?own=2"), "#own h3")
        == words(client.get("/?q=pic"), "#own h3")
        == "Picardy"
    )


def test_a_long_menu_takes_a_name_or_an_id_and_keeps_what_it_cannot_place(cast, crowded):
    path, guy = "/c/picardy/chronicle/new/", cast.campaign.characters.get(name="Guy de Vaux")
    numbered = CharacterFactory(campaign=cast.campaign, name=str(guy.pk))
    opened = as_opened(crowded.get(path)) | {"text": "It rains.", "key": ""}
    for name, meant in [("guy", guy), (str(guy.pk), numbered), ("", None)]:
        assert crowded.post(path, opened | {"character": name}).status_code == 302
        assert cast.campaign.chronicle.latest("pk").character == meant
    crowded.post(path, {"text": "It rains.", "character": guy.pk})
    entry = cast.campaign.chronicle.latest("pk")
    assert entry.character == guy
    for name, reason in [("vaux", "Guy de Vaux"), ("Gu", "whole name"), ("Elsewhere", "Nothing")]:
        refused = crowded.post(path, opened | {"character": name})
        assert (refused.status_code, typed(refused, "character")) == (400, name)
        assert reason in words(refused)
    stranger = Character.objects.get(name="Élise Elsewhere")
    assert crowded.post(path, {"text": "No.", "character": stranger.pk}).status_code == 400
    assert typed(crowded.get(f"/c/picardy/chronicle/?character={stranger.pk}"), "character") == ""

    # An edit that leaves the name alone does not undo someone else's change to it.
    path = f"/entries/{entry.pk}/edit/"
    opened = as_opened(crowded.get(path))
    assert opened["character"] == ["Guy de Vaux"]
    cast.campaign.chronicle.filter(pk=entry.pk).update(character=numbered)
    assert crowded.post(path, opened | {"text": "It pours."}).status_code == 302
    entry.refresh_from_db()
    assert (entry.text, entry.character) == ("It pours.", numbered)


def test_knights_are_chosen_by_name(cast, crowded):
    path = "/c/picardy/jousts/new/"
    crowded.post(path, as_opened(crowded.get(path)) | {"first": "guy", "second": "extra 7"})
    assert [one.name for one in cast.campaign.jousts.get().knights] == ["Guy de Vaux", "Extra 7"]
    unlisted = cast.campaign.knights.get(name="Extra 9")
    sent = {
        "name": "Cup",
        "format": "single",
        "knights": unlisted.pk,
        "named": "guy\n\nextra 9\nGUY",
    }
    assert crowded.post("/c/picardy/tournaments/new/", sent).status_code == 302
    entrants = cast.campaign.tournaments.get().entrants.all()
    assert list(map(str, entrants)) == ["Extra 9", "Guy de Vaux"]


def test_the_table_lists_who_is_at_it_and_takes_anyone_by_name(cast, crowded):
    own = CharacterFactory(campaign=cast.campaign, name="Aymer", owner=cast.odo)
    ContactFactory(character=own, name="The Miller")
    evening = Evening(cast)
    path = f"/sessions/{evening.session.pk}/table/"
    page = crowded.get(path)
    assert words(page, "#table_character option") == "Aymer Someone else…"
    assert soup(page).select_one("#contacts option")["value"] == "The Miller"
    sent = {"prompt": evening.pick("motive"), "text": "Gold.", "target": 5}
    assert crowded.post(path, sent | {"other_character": "Nobody"}).status_code == 400
    assert crowded.post(path, sent | {"other_character": "guy"}).status_code == 302
    assert Argument.objects.get().character.name == "Guy de Vaux"
    assert words(crowded.get(path), "#table_character option") == "Aymer Guy de Vaux Someone else…"


def test_the_admin_leaves_many_characters_to_their_list_and_still_saves(cast, crowded):
    path = f"/gm/campaigns/campaign/{cast.campaign.pk}/change/"
    opened = as_opened(crowded.get(path), "#campaign_form")
    assert "memberships-TOTAL_FORMS" in opened
    assert "characters-TOTAL_FORMS" not in opened
    assert crowded.post(path, opened | {"name": "Artois"}).status_code == 302
    cast.campaign.refresh_from_db()
    assert cast.campaign.name == "Artois"


def test_the_admin_suggests_only_a_gms_own_rows(cast, crowded):
    assert soup(crowded.get("/gm/advancement/entry/add/")).select(
        "#id_character.admin-autocomplete"
    )
    asked = {"app_label": "advancement", "model_name": "entry", "term": "lise"}
    found = crowded.get("/gm/autocomplete/", asked | {"field_name": "character"}).json()
    assert [one["text"] for one in found["results"]] == ["Élise de Vaux"]
    asked = {"app_label": "campaigns", "model_name": "character", "field_name": "owner"}
    assert crowded.get("/gm/autocomplete/", asked).status_code == 403


def test_the_chronicles_filter_says_which_name_it_cannot_place(crowded):
    refused = crowded.get("/c/picardy/chronicle/?character=Nobody&character_by=name")
    assert refused.status_code == 400
    assert "Nothing here is called" in words(refused, ".chronicle .empty")
