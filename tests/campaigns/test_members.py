from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.access import role_in
from campaigns.models import Campaign, Invitation, SiteSettings
from campaigns.services import members
from campaigns.services.campaigns import archive_campaign, create_campaign
from tests.campaigns.test_accounts import sign_up
from tests.factories import CampaignFactory, CharacterFactory, InvitationFactory
from tests.pages import client_for, refused, soup, typed, words


def test_whoever_creates_a_campaign_is_its_gm(cast):
    made = client_for(cast.odo).post("/campaigns/new/", {"name": "Écry & Co", "visibility": "open"})
    assert made["Location"] == "/c/ecry-co/"
    assert role_in(Campaign.objects.get(slug="ecry-co"), cast.odo) == "gm"


@pytest.mark.parametrize(("name", "slug"), [("Picardy", "picardy-2"), ("騎士", "qishi")])
def test_every_name_gets_an_address(cast, name, slug):
    assert create_campaign(actor=cast.odo, name=name, visibility="private").slug == slug


def test_a_refused_campaign_keeps_its_text(cast):
    page = client_for(cast.odo).post("/campaigns/new/", {"name": "Mine", "visibility": "secret"})
    assert (page.status_code, typed(page, "name")) == (400, "Mine")
    assert "Visibility" in words(page, "[role=alert]")


def test_a_resent_campaign_is_made_once(cast):
    client, data = client_for(cast.odo), {"name": "Mine", "visibility": "open", "key": "k"}
    assert {client.post("/campaigns/new/", data)["Location"] for _ in range(2)} == {"/c/mine/"}


def test_the_landing_page_lists_public_campaigns_and_home_lists_yours(cast):
    CampaignFactory(name="Flanders", visibility="public")
    assert words(client_for(None).get("/"), "h3") == "Flanders"
    assert words(client_for(cast.outsider).get("/"), "h3") == "Flanders"
    assert words(client_for(cast.odo).get("/"), "h3") == "Picardy Flanders"


def test_only_a_post_joins_and_only_an_open_campaign(cast):
    client = client_for(cast.outsider)
    cast.set_visibility("public")
    assert client.post("/c/picardy/join/").status_code == 403
    cast.set_visibility("open")
    client.get("/c/picardy/join/")
    assert role_in(cast.campaign, cast.outsider) is None
    assert client.post("/c/picardy/join/?next=//elsewhere.example")["Location"] == "/c/picardy/"
    assert role_in(cast.campaign, cast.outsider) == "player"


def test_an_invitation_survives_link_previews_and_the_trip_through_sign_up(cast, client):
    link = InvitationFactory(campaign=cast.campaign, role="spectator").get_absolute_url()
    pages = [client.get(link) for _ in range(3)]
    sign_up_link = soup(pages[-1]).find("a", string="Sign up to accept")["href"]
    assert sign_up(client, "wren", sign_up_link)["Location"] == link
    assert client.post(link)["Location"] == "/c/picardy/"
    assert cast.campaign.memberships.get(user__username="wren").role == "spectator"


def test_an_invitation_expires(cast, time_machine):
    client_for(cast.gm).post("/c/picardy/invitations/new/", {"role": "player", "days": 1})
    link = Invitation.objects.get().get_absolute_url()
    time_machine.move_to(timezone.now() + timedelta(hours=23))
    assert client_for(None).get(link).status_code == 200
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    page = client_for(cast.outsider).post(link)
    assert (page.status_code, "has expired" in words(page)) == (410, True)


def test_a_revoked_invitation_admits_nobody(cast):
    invitation = InvitationFactory(campaign=cast.campaign)
    members.revoke_invitation(invitation, actor=cast.gm)
    with refused("was revoked"):
        members.accept_invitation(invitation, actor=cast.outsider)


def test_an_invitation_raises_a_role_and_never_lowers_one(cast):
    invitation = InvitationFactory(campaign=cast.campaign, role="player")
    assert members.accept_invitation(invitation, actor=cast.gm).role == "gm"
    assert members.accept_invitation(invitation, actor=cast.spectator).role == "player"


def test_a_demoted_player_cannot_promote_themselves(cast):
    cast.set_visibility("open")
    invitation = InvitationFactory(campaign=cast.campaign, role="player")
    members.change_role(cast.membership(cast.odo), actor=cast.gm, role="spectator")
    assert members.accept_invitation(invitation, actor=cast.odo).role == "spectator"
    with refused("only a GM can make you a player"):
        members.join_campaign(cast.campaign, actor=cast.odo)


def test_a_removed_gm_cannot_come_back_by_a_link_that_they_saw(cast):
    other = cast.member("rival", "gm")
    invitation = members.create_invitation(cast.campaign, actor=other, role="gm")
    members.remove_member(cast.membership(other), actor=cast.gm)
    with refused("was revoked"):
        members.accept_invitation(invitation, actor=other)


def test_a_campaign_is_never_without_a_gm(cast):
    own = cast.membership(cast.gm)
    for attempt in [
        lambda: members.leave_campaign(cast.campaign, actor=cast.gm),
        lambda: members.remove_member(own, actor=cast.gm),
        lambda: members.change_role(own, actor=cast.gm, role="player"),
    ]:
        with refused("always needs a GM"):
            attempt()
    members.change_role(cast.membership(cast.odo), actor=cast.gm, role="gm")
    members.leave_campaign(cast.campaign, actor=cast.gm)
    assert role_in(cast.campaign, cast.gm) is None


def test_a_leavers_character_stays(cast):
    character = CharacterFactory(campaign=cast.campaign, owner=cast.odo)
    members.leave_campaign(cast.campaign, actor=cast.odo)
    character.refresh_from_db()
    assert character.owner is None


def test_a_full_campaign_names_its_limit(cast):
    cast.set_visibility("open")
    for number in range(195):
        cast.member(f"extra{number}")
    with refused("200 members"):
        members.join_campaign(cast.campaign, actor=cast.outsider)


def test_only_gms_are_shown_invitation_links(cast):
    token = InvitationFactory(campaign=cast.campaign).token
    assert token in client_for(cast.gm).get("/c/picardy/company/").text
    assert token not in client_for(cast.odo).get("/c/picardy/company/").text


def test_a_page_offers_no_way_in_that_would_be_refused(cast):
    cast.set_visibility("open")
    link = InvitationFactory(campaign=cast.campaign).get_absolute_url()
    members.change_role(cast.membership(cast.odo), actor=cast.gm, role="spectator")
    demoted = client_for(cast.odo)
    assert "made you a spectator after this link" in words(demoted.get(link))
    assert "Join as a player" not in words(demoted.get("/c/picardy/"))
    assert "Join as a player" in words(client_for(cast.spectator).get("/c/picardy/"))

    SiteSettings.objects.create(sign_up="closed")
    for path in (link, "/c/picardy/", "/accounts/login/"):
        assert "/accounts/signup/" not in client_for(None).get(path).text
    archive_campaign(cast.campaign, actor=cast.gm)
    page = client_for(cast.outsider).get(link)
    assert ("is archived" in words(page), words(page, "main button")) == (True, "")
