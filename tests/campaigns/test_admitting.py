"""Who is let in, as what, and by which link."""

import pytest

from campaigns.access import role_in
from campaigns.models import Ban, Invitation
from campaigns.services import members
from tests.factories import InvitationFactory, UserFactory
from tests.pages import client_for, words


def test_a_barred_member_comes_back_by_no_door_until_the_bar_is_lifted(cast):
    cast.set_visibility("open")
    gm, odo = client_for(cast.gm), client_for(cast.odo)
    link = InvitationFactory(campaign=cast.campaign).path
    gm.post(f"/members/{cast.membership(cast.odo).pk}/remove/", {"bar": "on"})

    assert "Join as" not in words(odo.get("/c/picardy/"))
    assert "has barred you" in words(odo.get(link))
    assert [odo.post(door).status_code for door in ("/c/picardy/join/", link)] == [403, 403]
    assert "Barred from" in words(gm.get("/c/picardy/company/"))
    assert "Barred from" not in words(client_for(cast.aude).get("/c/picardy/company/"))

    gm.post(f"/bans/{Ban.objects.get().pk}/lift/")
    odo.post("/c/picardy/join/")
    assert role_in(cast.campaign, cast.odo) == "player"


def test_a_removal_alone_bars_nobody(cast):
    client_for(cast.gm).post(f"/members/{cast.membership(cast.odo).pk}/remove/")
    assert role_in(cast.campaign, cast.odo) is None
    assert not Ban.objects.exists()


def test_the_owner_can_take_over_a_campaign_that_barred_them(cast):
    owner = UserFactory(is_superuser=True)
    cast.campaign.bans.create(user=owner)
    members.appoint_owner(cast.campaign, actor=owner)
    assert role_in(cast.campaign, owner) == "gm"


def test_newcomers_who_join_as_spectators_cannot_make_themselves_players(cast):
    gm, otto = client_for(cast.gm), client_for(cast.outsider)
    settings = {"name": "Picardy", "visibility": "open"}
    gm.post("/c/picardy/settings/", settings | {"newcomers": "spectator"})
    # A script that knows nothing of the choice leaves it as it is.
    gm.post("/c/picardy/settings/", settings)
    assert "Join as a spectator" in words(otto.get("/c/picardy/"))
    for _ in range(2):
        assert otto.post("/c/picardy/join/").status_code == 302
        assert role_in(cast.campaign, cast.outsider) == "spectator"
    assert "Join as" not in words(otto.get("/c/picardy/"))


@pytest.mark.parametrize("role", ["gm", "king"])
def test_newcomers_can_be_no_more_than_players(cast, role):
    sent = {"name": "Picardy", "visibility": "open", "newcomers": role}
    assert client_for(cast.gm).post("/c/picardy/settings/", sent).status_code == 400


def test_an_invitation_has_a_label_and_counts_only_those_whom_it_let_in_or_raised(cast):
    gm = client_for(cast.gm)
    gm.post("/c/picardy/invitations/new/", {"role": "player", "label": "<b>Thursday</b>"})
    link = Invitation.objects.get().path
    for user in (cast.outsider, cast.outsider, cast.odo, cast.spectator):
        client_for(user).post(link)
    page = words(gm.get("/c/picardy/company/"))
    assert "<b>Thursday</b>" in page
    assert "2 uses" in page
    assert "Thursday" not in client_for(None).get(link).text
