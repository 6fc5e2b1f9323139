import re

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command

from campaigns.models import Campaign, User
from campaigns.notices.mail import send_due_mail
from tests.factories import PASSWORD
from tests.pages import client_for, typed, words

ARMS = {"field": "azure", "design": "fess", "tincture": "or", "charge": "tower"}


def sign_up(client, username, path="/accounts/signup/"):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return client.post(path, {"username": username, "email": "new@example.org"} | passwords)


@pytest.mark.parametrize("login", ["Wren", "wren", "new@example.org"])
def test_a_newcomer_signs_up_then_in_by_name_or_email(db, client, login):
    sign_up(client_for(None), "Wren")
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assert get_user(client).username == "Wren"
    assert get_user(client).arms


@pytest.mark.parametrize("username", ["odo@example.org", "maud (sample)", "x" * 101])
def test_a_username_cannot_pass_for_an_address_or_a_sample_player(db, client, username):
    assert words(sign_up(client, username), ".errorlist")
    assert not User.objects.exists()


def test_a_password_is_reset_by_a_mailed_link(cast, client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "odo@example.org"})
    send_due_mail()
    link = re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]
    form = client.get(link)["Location"]
    client.post(form, {"password1": "a new one 42", "password2": "a new one 42"})
    assert get_user(client).check_password("a new one 42")


def test_an_address_changes_when_its_link_is_opened(cast, mailoutbox):
    client = client_for(cast.odo)
    client.post("/accounts/email/", {"email": "other@example.org", "action_add": ""})
    send_due_mail()
    client.post(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1])
    assert get_user(client).email == "other@example.org"


def test_a_profile_holds_a_name_arms_and_a_zone(cast):
    client = client_for(cast.odo)
    client.post("/profile/", ARMS | {"display_name": "Odo <b>", "time_zone": "Asia/Tokyo"})
    odo = get_user(client)
    assert (odo.name, odo.arms, odo.time_zone) == ("Odo <b>", "azure fess or tower", "Asia/Tokyo")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"tincture": "gules"}, "colour on colour"),
        ({"time_zone": "../etc"}, "Time zone"),
        ({"display_name": "Maud"}, "someone else's"),
    ],
)
def test_a_bad_profile_is_refused_with_the_name_kept(cast, change, reason):
    page = client_for(cast.odo).post("/profile/", ARMS | {"display_name": "Odo"} | change)
    assert page.status_code == 400
    assert reason in words(page, "[role=alert]")
    assert typed(page, "display_name") == change.get("display_name", "Odo")


def test_the_sample_is_open_and_nobody_can_sign_in_as_its_players(db, client):
    call_command("sample")
    campaign = Campaign.objects.get(name="Picardy, 1370", visibility="open")
    assert not any(user.has_usable_password() or user.email for user in User.objects.all())
    sign_up(client, "maud")
    client.post("/c/picardy-1370/join/")
    game = campaign.games.get()
    statuses = {action.status for action in game.actions.all()}
    assert statuses == {"stands", "confirmed", "denied", "rewritten"}
    assert [one.phase for one in campaign.game_sessions.order_by("number")] == [
        "closed",
        "pre_game",
    ]
    assert list(campaign.tournaments.order_by("pk").values_list("format", "status")) == [
        *(("single", "finished"), ("double", "entries")),
        *(("swiss", "finished"), ("single", "running")),
    ]
    assert len({knight.rank for knight in campaign.knights.all()}) == 4
    move = client.post(f"/games/{game.pk}/actions/", {"text": "It rains.", "focus": "the keep"})
    assert move.status_code == 302
