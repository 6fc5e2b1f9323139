"""Downloads of a campaign, and the ends of campaigns and accounts."""

import csv
import io
import zipfile
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.test import Client
from django.utils import timezone

from advancement.services.hooks import add_hook
from advancement.services.sessions import write_notes
from campaigns.access import role_in
from campaigns.models import Campaign, Character, SiteSettings, User
from campaigns.sample import create_sample
from campaigns.services.accounts import delete_account
from campaigns.services.campaigns import archive_campaign, restore_campaign
from joust.services.friendlies import start_friendly
from joust.services.timers import do_due_work
from matrix.services.vetoes import ask_for_veto
from tests.advancement.moves import Evening
from tests.factories import (
    AWKWARD,
    PASSWORD,
    CharacterFactory,
    InvitationFactory,
    KnightFactory,
    MembershipFactory,
    UserFactory,
)
from tests.furnished import furnish
from tests.joust.moves import deal, fresh, friendly, hold, ride
from tests.matrix.moves import act, confirm, now, veto
from tests.pages import client_for, soup, words


def test_hidden_words_are_in_no_search_or_download_of_those_who_may_not_see_them(cast, game):
    evening = Evening(cast)
    veto(act(game, cast.aude, "MARKER"), cast.host)
    evening.strike(evening.succeed(cast.aude, text="MARKER"))
    write_notes(evening.session, actor=cast.gm, notes="MARKER")
    add_hook(cast.campaign, actor=cast.gm, text="MARKER")
    client, path = client_for(cast.odo), game.get_absolute_url()
    for address in ["/", f"{path}book/", f"{path}book.md", "/c/picardy/chronicle.md"]:
        assert "MARKER" not in client.get(address).text
    assert soup(client.get("/c/picardy/search/?q=marker")).select(".hits") == []
    epub = zipfile.ZipFile(io.BytesIO(client.get(f"{path}book.epub").content))
    assert b"MARKER" not in b"".join(map(epub.read, epub.namelist()))
    assert client_for(cast.gm).get("/c/picardy/archive.json").text.count("MARKER") == 4


def test_the_chronicle_downloads_as_markdown_oldest_first(cast):
    character = CharacterFactory(campaign=cast.campaign, name=AWKWARD)
    Evening(cast, title="The Ford").succeed(cast.odo, text="1370. A *bad* year.")
    Evening(cast, "post_game").succeed(cast.aude, "growth", "Wiser.", character_id=character.pk)
    response = client_for(cast.spectator).get("/c/picardy/chronicle.md")
    assert response["Content-Disposition"] == 'attachment; filename="picardy-chronicle.md"'
    assert list(filter(None, response.text.splitlines())) == [
        "# The chronicle of Picardy",
        *("## Session 1: The Ford", "### Rumour", r"1370\. A *bad* year.", "*Argued by odo*"),
        *("## Session 2", r"### Growth: Aude d'Écry & \<Fils>", "Wiser.", "*Argued by aude*"),
    ]


def test_standings_download_as_csv_in_which_no_cell_is_a_formula(cast):
    names = [AWKWARD, "=1+1", "+1", "-1", "@SUM(A1)", 'Guy;=1, "the Bold"']
    field = [KnightFactory(campaign=cast.campaign, name=name) for name in names]
    tournament = hold(cast, field, "round_robin")
    joust = ride(cast, tournament.jousts.filter(first=field[0]).first())
    response = client_for(cast.odo).get(f"{tournament.get_absolute_url()}standings.csv")
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert {row["Knight"] for row in rows} == {
        *(AWKWARD, "'=1+1", "'+1", "'-1", "'@SUM(A1)", 'Guy;\'=1, "the Bold"'),
    }
    first = [rows[0][column] for column in ("Place", "Knight", "Won", "Scored", "Points")]
    assert first == ["1", AWKWARD, "1", str(joust.first_points), "2"]


def test_the_archive_holds_the_whole_campaign_and_no_secret(cast):
    things = furnish(cast)
    ask_for_veto(things["action"], actor=cast.odo, note="MARKER")
    finished = ride(cast, friendly(cast, way="quick"))
    response = client_for(cast.gm).get("/c/picardy/archive.json")
    archive = response.json()
    assert (archive["format"], archive["version"]) == ("tiltyard-campaign", 1)
    secrets = [things["invitation"].token, things["running"].watch_token, "@example.org", "/secret"]
    secrets += [things["stands"].code, things["guest"].digest]
    assert [word for word in [*secrets, "MARKER", '"QH"'] if word in response.text] == []
    hands = {joust["id"]: joust["hands"] for joust in archive["jousts"] if joust["hands"]}
    ended = [things["finished"].jousts.get().pk, finished.pk]
    assert hands == {pk: [["KH", "KD", "9H"], ["7C", "8C", "2C"]] for pk in ended}
    assert "invented by Chris Engle" in archive["matrix_rules"]
    people = {person["id"]: person["name"] for person in archive["people"]}
    assert {people[post["author"]] for post in archive["posts"]} == {"hugh", "aude"}


def test_the_archive_has_a_row_for_every_row_of_the_sample(db):
    campaign = create_sample()
    gm = campaign.memberships.get(role="gm").user
    archive = client_for(gm).get(f"{campaign.get_absolute_url()}archive.json").json()
    left_out = {
        *("Campaign", "Bookmark", "Purse", "Remark", "Appearance", "WorldEntry", "Rendition")
    }
    counts = [
        model.objects.count()
        for app in ("campaigns", "matrix", "advancement", "joust")
        for model in apps.get_app_config(app).get_models()
        if model.__name__ not in left_out and model.objects.exists()
    ]
    counts.append(Character.known.exclude(kind="person").count())
    tables = [len(table) for table in archive.values() if isinstance(table, list) and table]
    assert sorted(tables) == sorted(counts)


def test_archiving_stops_the_clocks_and_restoring_gives_a_fresh_one(cast):
    knight = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    joust = deal(cast, friendly(cast, knight, clock=60))
    archive_campaign(cast.campaign, actor=cast.gm)
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        do_due_work()
        restore_campaign(cast.campaign, actor=cast.gm)
        do_due_work()
        assert fresh(joust).passes == []
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        do_due_work()
    assert len(fresh(joust).passes) == 1


def test_a_campaign_is_deleted_whole_once_its_name_is_typed(cast):
    furnish(cast), ride(cast, hold(cast, 2).jousts.get())
    other = create_sample()
    client = client_for(cast.gm)
    refusal = client.post("/c/picardy/delete/", {"name": "Artois"})
    assert (refusal.status_code, "type its name" in refusal.text) == (400, True)
    client.post("/c/picardy/delete/", {"name": " picardy "})
    assert list(Campaign.objects.all()) == [other]


def test_deleting_the_hosts_account_mid_game_leaves_the_story_and_a_new_host(cast, game):
    confirm(act(game, cast.host, "It rains."), cast.odo)
    confirm(act(game, cast.odo), cast.host)
    npc = KnightFactory(campaign=cast.campaign)
    joust = start_friendly(cast.campaign, actor=cast.host, first_id=None, second_id=npc.pk)
    tournament = hold(cast, [joust.first, npc], way="rank")
    deal(cast, tournament.jousts.get())
    client = client_for(cast.host)
    assert "not your password" in client.post("/profile/delete/", {"password": "no"}).text
    client.post("/profile/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="hugh").exists()
    assert client.get("/profile/").status_code == 302

    gm = client_for(cast.gm)
    actions = gm.get(f"/games/{game.pk}.json").json()["actions"]
    assert [(one["author"], one["dice"]) for one in actions] == [
        ("A former player", [3, 4]),
        ("odo", [3, 4]),
    ]
    assert now(game).host == cast.gm
    gm.post(f"{tournament.get_absolute_url()}ride/")
    assert fresh(tournament).champion
    for path in [game.get_absolute_url(), tournament.get_absolute_url(), "/c/picardy/archive.json"]:
        assert "hugh" not in gm.get(path).text


def test_a_last_gms_campaign_passes_to_its_oldest_player_or_goes_if_it_is_empty(cast, game):
    lonely = MembershipFactory(user=cast.gm, role="gm").campaign
    archive_campaign(cast.campaign, actor=cast.gm)
    warning = words(client_for(cast.gm).get("/profile/delete/"))
    assert "Picardy: hugh becomes its GM" in warning
    assert f"{lonely} has no other member" in warning
    delete_account(cast.gm, actor=cast.gm)
    assert (role_in(cast.campaign, cast.host), Campaign.objects.count()) == ("gm", 1)
    assert game.players.get().user == cast.host


def test_the_owner_deletes_an_account_by_the_same_rules(cast):
    client = client_for(UserFactory(is_superuser=True, is_staff=True))
    path = f"/admin/campaigns/user/{cast.gm.pk}/delete/"
    assert "hugh becomes its GM" in client.get(path).text
    client.post(path, {"post": "yes"})
    assert role_in(cast.campaign, cast.host) == "gm"


@pytest.mark.parametrize(
    ("mode", "admitted"), [("open", [1, 1, 1]), ("invited", [0, 1, 0]), ("closed", [0, 0, 0])]
)
def test_the_owner_closes_sign_up(cast, mode, admitted):
    owner = client_for(UserFactory(is_superuser=True, is_staff=True))
    form = owner.get("/admin/campaigns/sitesettings/").url
    owner.post(form, {"sign_up": mode})
    assert SiteSettings.current().sign_up == mode
    links = [
        InvitationFactory(campaign=cast.campaign, revoked_at=when).get_absolute_url()
        for when in (None, timezone.now())
    ]
    for number, onward in enumerate(["", *links]):
        sent = {"username": f"new{number}", "email": f"new{number}@example.org", "next": onward}
        Client().post("/accounts/signup/", sent | {"password1": PASSWORD, "password2": PASSWORD})
    assert [User.objects.filter(username=f"new{n}").count() for n in range(3)] == admitted
    assert ("Sign up" in words(Client().get("/"), "body")) == (mode == "open")
