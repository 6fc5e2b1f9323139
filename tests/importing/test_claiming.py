import pytest

from campaigns.models import Campaign, SiteSettings, User
from campaigns.services import campaigns, members, pruning
from tests.importing.archives import claim, exported, imported, stand_in
from tests.matrix.moves import act
from tests.pages import client_for, refused


@pytest.fixture
def copy(cast, game):
    act(game, cast.odo, "The mill burns.")
    return imported(cast.outsider, exported(cast.campaign, cast.gm))


def test_a_link_works_once_and_only_when_it_is_sent(cast, copy):
    path = stand_in(copy, "odo").path
    assert client_for(cast.aude).get(path).status_code == 200
    assert not copy.memberships.filter(user=cast.aude).exists()
    claim(copy, cast.odo)
    assert copy.games.get().posts.get(text="The mill burns.").author == cast.odo
    assert client_for(cast.aude).post(path).status_code == 404


def test_one_account_can_claim_two_names_and_keeps_the_higher_role(cast, copy):
    for name in ("odo", "hugh", "sybil"):
        claim(copy, cast.odo, name)
    assert copy.memberships.get(user=cast.odo).role == "player"
    assert [one.user for one in copy.games.get().players.all()] == [cast.odo]


def test_an_unclaimed_gm_cannot_be_left_in_charge(cast, copy):
    with refused("always needs a GM"):
        members.leave_campaign(copy, actor=cast.outsider)
    members.leave_for_good(copy, actor=cast.outsider)
    assert not Campaign.objects.filter(pk=copy.pk).exists()


def test_a_gm_who_steps_down_cannot_come_back_by_a_link_that_they_saw(cast, copy):
    claim(copy, cast.gm)
    path = stand_in(copy, "odo").path
    members.leave_campaign(copy, actor=cast.outsider)
    assert client_for(cast.outsider).post(path).status_code == 404
    claim(copy, cast.odo)


def test_a_link_lets_its_holder_sign_up_where_invitations_do(cast, copy, client):
    SiteSettings.objects.create(sign_up="invited")
    path = stand_in(copy, "odo").path
    assert b"password1" in client.get(f"/accounts/signup/?next={path}").content
    assert b"password1" not in client.get("/accounts/signup/?next=/claim/wrong/").content
    assert "Make an account" in client.get(f"/accounts/login/?next={path}").text
    assert "Make an account" not in client.get("/accounts/login/").text


def test_unclaimed_names_go_with_their_campaign(cast, copy):
    campaigns.delete_campaign(copy, actor=cast.outsider, typed_name="Picardy")
    pruning.prune()
    assert User.objects.count() == 6


def test_an_unclaimed_name_shows_no_username_and_leads_a_gm_to_its_link(cast, copy):
    client, home = client_for(cast.outsider), copy.get_absolute_url()
    company, found = client.get(f"{home}company/").text, client.get(f"{home}search/?q=odo").text
    assert stand_in(copy, "odo").user.username not in company + found
    assert f"{home}unclaimed/" in company
