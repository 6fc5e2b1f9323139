"""Invitations by address, signing in by a code, and reminders."""

import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from campaigns import limits
from campaigns.models import Campaign, Invitation, SiteSettings, User
from matrix.services.hosting import prompt_players
from tests.advancement.moves import Evening
from tests.factories import PASSWORD
from tests.matrix.moves import act
from tests.pages import client_for, typed, words

GUY = "guy@example.org"


def invite(cast, addresses=GUY):
    sent = {"addresses": addresses, "role": "player"}
    return client_for(cast.gm).post("/c/picardy/invitations/send/", sent)


def link_in(text):
    return re.search(r"/invite/[\w-]+/", text)[0]


@pytest.fixture
def link(post, cast):
    invite(cast)
    return link_in(post.text(GUY))


def sign_in_by_code(post, address):
    client = Client()
    page = client.post("/accounts/login/code/", {"email": address}, follow=True)
    assert "a code is on its way" in words(page)
    code = re.search(r"(?m)^[A-Z0-9-]{6,}$", post.text(address.lower()))[0]
    client.post("/accounts/login/code/confirm/", {"code": code})
    return client


def test_the_link_makes_an_account_with_no_password_once(post, cast, link):
    guest = Client()
    assert GUY in words(guest.get(link))
    assert not User.objects.filter(email=GUY).exists()
    refused = guest.post(link, {"display_name": "odo"})
    assert (refused.status_code, typed(refused, "display_name")) == (400, "odo")
    assert "Welcome" in words(guest.post(link, {"display_name": "ギー"}, follow=True))
    guy = User.objects.get(email=GUY)
    assert (guy.name, guy.mail, guy.has_usable_password()) == ("ギー", "each", False)
    assert cast.membership(guy).role == "player"
    assert Client().post(link, {"display_name": "Another"}).status_code == 410
    assert Invitation.objects.get().address == ""


def test_such_an_account_signs_in_by_a_code_and_can_set_a_password_or_go(post, link):
    Client().post(link, {"display_name": "Guy"})
    guy = sign_in_by_code(post, "Guy@example.org")
    assert "Picardy" in words(guy.get("/"))
    assert "You have none" in words(guy.get("/accounts/password/change/", follow=True))
    assert "password" not in words(guy.get("/profile/delete/"))
    assert guy.post("/profile/delete/").status_code == 302
    assert not User.objects.filter(email=GUY).exists()


def test_an_account_with_a_password_still_needs_it_to_go(cast):
    odo = client_for(cast.odo)
    assert odo.post("/profile/delete/").status_code == 400
    assert odo.post("/profile/delete/", {"password": PASSWORD}).status_code == 302


def test_no_code_goes_to_an_unknown_or_unconfirmed_address(post, cast):
    for address in (GUY, cast.host.email):
        page = Client().post("/accounts/login/code/", {"email": address}, follow=True)
        assert ("a code is on its way" in words(page), post.to(address)) == (True, [])


def test_no_gm_is_shown_the_link_but_one_can_revoke_it(cast, link):
    gm, pk = client_for(cast.gm), Invitation.objects.get().pk
    admin = "/gm/campaigns/invitation/"
    for path in ("/c/picardy/company/", admin, f"{admin}{pk}/change/"):
        page = gm.get(path).text
        assert (GUY in page, link.split("/")[2] in page) == (True, False)
    gm.post(f"/invitations/{pk}/revoke/")
    assert Client().post(link, {"display_name": "Guy"}).status_code == 410


def test_the_link_opens_no_account_that_exists_and_none_on_a_closed_site(post, cast, link):
    invite(cast, cast.outsider.email)
    theirs = link_in(post.text(cast.outsider))
    assert "Sign in to accept" in words(Client().post(theirs, {"display_name": "Otto"}))
    assert client_for(cast.outsider).post(theirs).status_code == 302
    SiteSettings.objects.create(sign_up="closed")
    assert Client().post(link, {"display_name": "Guy"}).status_code == 403
    SiteSettings.objects.update(sign_up="invited")
    assert Client().post(link, {"display_name": "Guy"}).status_code == 302


def test_addresses_are_taken_as_a_mail_program_lists_them_and_all_or_none_are_sent(post, cast):
    refused = invite(cast, f"{GUY}\nnonsense")
    assert ("“nonsense” is not an email" in words(refused), post.to(GUY)) == (True, [])
    invite(cast, f'"Coucy, Guy" <{GUY}>; Ada B <ADA@example.org>\n{GUY} bo@example.org,')
    assert [len(post.to(f"{name}@example.org")) for name in ("guy", "ada", "bo")] == [1, 1, 1]


def test_the_site_is_no_relay(post, cast, monkeypatch):
    Campaign.objects.update(name="Buy at https://pills.example")
    spellings = [GUY, GUY.upper(), "guy+1@example.org", "guy+2@example.org"]
    assert [invite(cast, one).status_code for one in spellings] == [302, 302, 302, 429]
    assert "pills.example" not in post.text(GUY) + post.last(GUY)["Subject"]
    many = [f"p{number}@example.org" for number in range(limits.INVITATIONS_A_DAY - 2)]
    assert "20 invitations a day" in words(invite(cast, " ".join(many)))
    monkeypatch.setattr(limits, "INVITATIONS_A_DAY_IN_ALL", 3)
    assert "This site mails 3" in words(invite(cast, many[0]))
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert invite(cast, many[0]).status_code == 302
        EmailAddress.objects.update(verified=False)
        assert "Confirm your own address" in words(invite(cast, many[1]))


def reminded(post, *users):
    return ["A reminder from" in post.text(user) for user in users]


def test_a_host_reminds_those_who_may_add_once_a_day(post, cast, game):
    act(game, cast.odo), act(game, cast.aude, "The latest.")
    host, path = client_for(cast.host), f"/games/{game.pk}/remind/"
    post.to(cast.odo)
    assert "on its way to odo." in words(host.post(path, follow=True))
    assert reminded(post, cast.odo, cast.aude, cast.gm) == [True, False, False]
    assert "The latest." in post.text(cast.odo)
    assert client_for(cast.gm).post(path).status_code == 409
    assert "is posted" in post.answer(cast.odo, "Perrette wakes.")
    prompt_players(game, actor=cast.host, addressee=cast.gm)
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert "on its way to maud, aude." in words(host.post(path, follow=True))


def test_a_gm_reminds_those_with_something_to_answer_from_the_admin(post, cast):
    evening = Evening(cast)
    post.to(cast.aude)
    for pick in evening.session.picks.filter(phase="pre_game"):
        evening.argue(cast.aude, pick.kind)
    post.to(cast.odo)
    sent = {"action": "remind", "_selected_action": evening.session.pk}
    client_for(cast.gm).post("/gm/advancement/gamesession/", sent)
    assert reminded(post, cast.odo, cast.aude) == [True, False]
    assert "Prompts to answer" in post.text(cast.odo)
