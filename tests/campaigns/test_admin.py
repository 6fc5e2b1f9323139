import pytest
from django.contrib.contenttypes.models import ContentType

from campaigns.access import role_in
from campaigns.admin.site import gm_site
from campaigns.models import Campaign, Character, Invitation
from tests.factories import MembershipFactory, UserFactory
from tests.furnished import furnish
from tests.pages import client_for, soup, typed, words

MODELS = [model._meta for model in gm_site._registry]


def listing(meta):
    return f"/gm/{meta.app_label}/{meta.model_name}/"


@pytest.fixture
def rival(cast):
    return MembershipFactory(role="gm", user__username="rival").user


@pytest.mark.parametrize("meta", MODELS, ids=str)
def test_a_gm_sees_their_own_rows_and_no_other_campaigns(cast, rival, meta):
    furnish(cast)
    own, other = client_for(cast.gm), client_for(rival)
    row = soup(own.get(listing(meta))).select_one("#result_list tbody a")["href"]
    assert own.get(row).status_code == 200
    for page in [listing(meta), f"{listing(meta)}add/", f"{listing(meta)}?campaign=picardy"]:
        seen = words(other.get(page, follow=True), "body")
        assert not any(secret in seen for secret in ["Picardy", "maud", "Aymer", "Stopped Wheel"])
        assert row not in other.get(page, follow=True).text
    for action in ["change", "history", "delete"]:
        assert other.get(row.replace("change", action)).status_code in (302, 403)
    assert "@example.org" not in own.get(row).text + own.get(listing(meta)).text


def test_a_gm_cannot_probe_hidden_columns_or_guess_an_invitation(cast, rival):
    invitation = furnish(cast)["invitation"]
    kind = ContentType.objects.get_for_model(Invitation).pk
    assert client_for(rival).get(f"/gm/r/{kind}/{invitation.pk}/").status_code == 404
    probe = client_for(cast.gm).get("/gm/campaigns/membership/?user__email__startswith=odo")
    assert probe.status_code == 400


def test_filters_and_search_narrow_a_list(cast):
    page = client_for(cast.gm).get("/gm/campaigns/membership/?campaign=picardy&role__exact=gm&q=ma")
    assert words(page, "#result_list tbody th") == "maud"


def test_rows_added_in_the_admin_go_through_the_services(cast, rival):
    client = client_for(cast.gm)
    client.post("/gm/campaigns/campaign/add/", {"name": "Artois", "visibility": "open"})
    assert role_in(Campaign.objects.get(slug="artois"), cast.gm) == "gm"
    client.post("/gm/campaigns/invitation/add/", {"campaign": cast.campaign.pk, "role": "player"})
    assert Invitation.objects.get().is_usable
    foreign = rival.memberships.get().campaign_id
    client.post("/gm/campaigns/character/add/", {"campaign": foreign, "name": "Spy"})
    assert not Character.objects.exists()


def test_a_refusal_in_the_admin_is_a_message_with_the_text_kept(cast):
    furnish(cast)
    client = client_for(cast.gm)
    data = {"campaign": cast.campaign.pk, "name": "sir aymer", "description": "Long labour."}
    page = client.post("/gm/campaigns/character/add/", data)
    assert "already a character named" in words(page, ".errorlist")
    assert typed(page, "description") == "Long labour."
    chosen = {"action": "remove", "_selected_action": cast.membership(cast.gm).pk}
    assert "always needs a GM" in words(client.post(listing(MODELS[1]), chosen, follow=True))


def test_a_game_is_edited_and_closed_in_the_admin_as_on_the_site(cast, game):
    client = client_for(cast.gm)
    data = {"title": "Renamed", "backstory": "New.", "element_cap": 3, "enforce_length": "on"}
    client.post(f"/gm/matrix/game/{game.pk}/change/", data | {"status": "draft"})
    client.post("/gm/matrix/game/", {"action": "close", "_selected_action": game.pk})
    thread = words(client.get(game.get_absolute_url()))
    assert "Renamed Closed" in thread
    assert "maud capped new elements at 3." in thread


def test_the_owner_can_become_a_gm_of_any_campaign(cast):
    owner = UserFactory(is_superuser=True, is_staff=True)
    chosen = {"action": "appoint", "_selected_action": cast.campaign.pk}
    client_for(owner).post("/admin/campaigns/campaign/", chosen)
    assert role_in(cast.campaign, owner) == "gm"
    assert client_for(owner).get(f"/admin/campaigns/user/{cast.odo.pk}/change/").status_code == 200
