"""Names in any script: as usernames, as addresses, and in order."""

import unicodedata
from urllib.parse import unquote

import pytest
from django.contrib.auth import get_user
from django.test import Client

from campaigns.models import User
from campaigns.services.campaigns import create_campaign
from campaigns.text import clean_line, tidy_line
from campaigns.text.names import sort_key
from tests.campaigns.admin import form_of
from tests.campaigns.test_accounts import ARMS
from tests.campaigns.test_addresses import sign_up
from tests.factories import PASSWORD, CharacterFactory, UserFactory
from tests.pages import client_for, refused, soup, words


def signed_in_as(login, password=PASSWORD):
    (client := Client()).post("/accounts/login/", {"login": login, "password": password})
    return get_user(client).username


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        *[("Émile", "émile"), ("Émile", "E\u0301MILE"), ("Ольга", "ольга"), ("Straße", "STRASSE")],
        *[("राहुल", "राहुल"), ("สมศักดิ์", "สมศักดิ์"), ("odo", "ｏｄｏ"), ("odo", "o\u200ddo")],
    ],
)
def test_every_spelling_of_a_username_is_the_one_account(db, name, spelling):
    sign_up(name, "first@example.org")
    sign_up(spelling, "second@example.org")
    assert (User.objects.count(), signed_in_as(spelling)) == (1, name)


@pytest.mark.parametrize("name", ["\u0301a", "a b", "\u200d", "🐉", "a\u202eb"])
def test_a_username_is_made_of_letters(db, name):
    sign_up(name, "first@example.org")
    assert not User.objects.exists()


def test_older_accounts_that_differ_only_in_case_both_keep_working(db):
    UserFactory(username="Émile"), UserFactory(username="émile")
    UserFactory(username="éMILE", password="another one")
    assert [signed_in_as(name) for name in ("Émile", "émile")] == ["Émile", "émile"]
    assert signed_in_as("ÉMILE", "another one") == "éMILE"
    assert signed_in_as("Émile", "another one") == ""


def test_spellings_share_one_count_of_wrong_passwords(db):
    UserFactory(username="odo")
    for spelling in ("odo", "ｏdo", "oｄo", "odｏ", "ｏｄo"):
        signed_in_as(spelling, "wrong")
    assert signed_in_as("ｏｄｏ") == ""


def test_the_owner_edits_any_username_but_makes_no_namesake(cast):
    owner = client_for(UserFactory(is_superuser=True, is_staff=True))
    UserFactory(username="Émile")
    form = form_of(owner.get(path := f"/admin/campaigns/user/{cast.odo.pk}/change/"))
    assert "is taken" in words(owner.post(path, form | {"username": "émile"}), ".errorlist")
    owner.post(path, form | {"username": "राहुल"})
    assert signed_in_as("राहुल") == "राहुल"


def test_a_display_name_is_checked_only_when_it_changes(cast):
    client, profile = client_for(cast.odo), ARMS | {"display_name": "Wren"}
    client.post("/profile/", profile)
    sign_up("wren", "wren@example.org")
    assert client.post("/profile/", profile | {"time_zone": "Asia/Tokyo"}).status_code == 302
    for name in ("a  Former player.", "ＭＡＵＤ"):
        assert client.post("/profile/", ARMS | {"display_name": name}).status_code == 400


@pytest.mark.parametrize(
    ("name", "slug", "file"),
    [
        ("Łódź nocą", "lodz-noca", "łódź-nocą"),
        ("Ольга и море", "olga-i-more", "ольга-и-море"),
        ("नदी की कहानी", "ndi-ki-khani", "नदी-की-कहानी"),
        ('?/"', "campaign", "tiltyard"),
    ],
)
def test_a_campaigns_address_and_its_download_keep_its_letters(cast, name, slug, file):
    assert create_campaign(actor=cast.gm, name=name, visibility="open").slug == slug
    download = client_for(cast.gm).get(f"/c/{slug}/archive.json")
    assert f"{file}.json" in unquote(download["Content-Disposition"])


IN_ORDER = ["Adam", "de Vere", "Dean", "Émile", "Guy 9", "Guy 10", "“Łukasz”", "Zoe", "Иван"]


def test_names_sort_as_a_reader_would():
    assert sorted(sorted(IN_ORDER), key=sort_key) == IN_ORDER


def test_every_list_of_names_is_in_that_order(cast):
    for name in sorted(IN_ORDER):
        character = CharacterFactory(campaign=cast.campaign, name=name)
        create_campaign(actor=cast.outsider, name=name, visibility="private")
        client_for(cast.member(f"u{character.pk}")).post("/profile/", ARMS | {"display_name": name})
    for user, path, selector in [
        (cast.gm, "/c/picardy/company/", ".tile h3"),
        (cast.gm, "/c/picardy/characters/new/", "[name=owner] option"),
        (cast.gm, "/gm/campaigns/character/", ".field-name"),
        (cast.gm, "/gm/campaigns/character/?o=1", ".field-name"),
        (cast.outsider, "/", ".tile h3"),
    ]:
        shown = [one.text for one in soup(client_for(user).get(path)).select(selector)]
        assert [name for name in shown if name in IN_ORDER] == IN_ORDER, path


def test_a_pile_of_accents_is_never_normalised_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    with refused("at most 100 characters"):
        clean_line("a" + "\u0301\u0323" * 2000, "The name")
    assert max(lengths) == 32
    assert tidy_line("Vie\u0323\u0302t") == "Việt"
