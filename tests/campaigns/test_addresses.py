"""An account's email address: the one in force, and one that is only pending."""

import re

import pytest
from django.contrib.auth import get_user
from django.core import mail
from django.core.management import call_command
from django.test import Client

from campaigns.models import Letter, User
from campaigns.notices.mail import send_due_mail
from tests.factories import PASSWORD
from tests.pages import client_for, words

PAGE = "/accounts/email/"


def delivered():
    mail.outbox.clear()
    send_due_mail()
    return {one.to[0]: re.search(r"http://testserver(\S+)", one.body)[1] for one in mail.outbox}


def can_reset(email):
    Client().post("/accounts/password/reset/", {"email": email})
    return "/password/reset/" in delivered().get(email.lower(), "")


def can_sign_in(login, password=PASSWORD):
    (client := Client()).post("/accounts/login/", {"login": login, "password": password})
    return get_user(client).is_authenticated


def sign_up(name, email):
    sent = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    (client := Client()).post("/accounts/signup/", sent)
    return client


@pytest.fixture
def quin(db):
    """Signed up, with the link to confirm that, and asking to change to a mistyped address."""
    client = sign_up("quin", "quin@example.org")
    client.post(PAGE, {"email": "typo@example.org", "action_add": ""})
    return client, delivered()


def test_a_pending_address_gets_its_confirmation_and_nothing_else(quin):
    client, links = quin
    assert sorted(links) == ["quin@example.org", "typo@example.org"]
    assert client.post(PAGE, {"email": "typo@example.org", "action_primary": ""}).status_code == 409
    client.post(PAGE, {"email": "quin@example.org", "action_remove": ""})
    assert get_user(client).email == "quin@example.org"
    assert (can_reset("quin@example.org"), can_sign_in("quin@example.org")) == (True, True)
    assert (can_reset("typo@example.org"), can_sign_in("typo@example.org")) == (False, False)


def test_a_pending_address_keeps_nobody_from_signing_up_with_it(quin):
    assert get_user(sign_up("tip", "typo@example.org")).is_authenticated
    assert not get_user(sign_up("other", "QUIN@example.org")).is_authenticated


def test_a_change_is_cancelled_or_replaced_and_its_link_dies(quin):
    client, links = quin
    assert "Cancel the change" in words(client.get(PAGE))
    client.post(PAGE, {"email": "typo@example.org", "action_remove": ""})
    assert "no longer works" in words(client.get(links["typo@example.org"]))
    for email in ("second@example.org", "third@example.org"):
        client.post(PAGE, {"email": email, "action_add": ""})
    assert client.post(delivered()["second@example.org"]).status_code == 404
    assert get_user(client).email == "quin@example.org"


def test_the_new_address_takes_over_once_it_is_confirmed(quin):
    client, links = quin
    client.post(links["quin@example.org"])
    client.post(links["typo@example.org"])
    assert (can_reset("quin@example.org"), can_reset("typo@example.org")) == (False, True)
    assert "not confirmed" not in words(client.get("/profile/"))


def test_an_account_that_never_confirmed_keeps_its_resets_and_is_offered_a_link(cast):
    client = client_for(cast.odo)
    assert can_reset("odo@example.org")
    assert "odo@example.org is not confirmed" in words(client.get("/profile/"))
    client.post(PAGE, {"email": "odo@example.org", "action_send": ""})
    again = client.post(PAGE, {"email": "odo@example.org", "action_send": ""}, follow=True)
    assert "Ask again in 3 minutes" in words(again)
    client.post(delivered()["odo@example.org"])
    assert "not confirmed" not in words(client.get(PAGE))


def test_an_owner_made_with_capitals_signs_in_by_address_and_resets(db, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--no-input", username="jane", email="Jane.Doe@Example.org")
    assert (can_sign_in("Jane.Doe@Example.org"), can_reset("Jane.Doe@Example.org")) == (True, True)


def test_a_deleted_account_leaves_no_letter_to_a_pending_address(db):
    client = sign_up("quin", "quin@example.org")
    client.post(PAGE, {"email": "typo@example.org", "action_add": ""})
    assert Letter.objects.count() == 2
    client.post("/profile/delete/", {"password": PASSWORD})
    assert (User.objects.count(), Letter.objects.count()) == (0, 0)


def test_an_overlong_login_is_refused_as_such(db, client):
    page = client.post("/accounts/login/", {"login": "x" * 51_000, "password": "x"})
    assert "at most 320 characters" in words(page, ".errorlist")


def test_a_new_password_cancels_a_pending_address(quin):
    client, links = quin
    new = {"password1": "a new one 42", "password2": "a new one 42"}
    client.post("/accounts/password/change/", new | {"oldpassword": PASSWORD})
    assert Client().post(links["typo@example.org"]).status_code == 404
