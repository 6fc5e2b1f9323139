"""What goes out comes back the same, and play goes on."""

import json
import lzma
import zipfile
from pathlib import Path

import pytest
from django.core import mail

from campaigns.models import Appearance, Notice, User
from campaigns.services.appearances import strike_appearance
from campaigns.services.world import create_entry
from joust.models import Joust
from joust.services.wagers import lay_bet
from tests.advancement.moves import Evening
from tests.factories import GameFactory
from tests.furnished import furnish
from tests.importing.archives import claim, exported, imported, without_ids
from tests.joust.moves import coins, fresh, hold, ride
from tests.matrix.moves import act, deny, now, rewrite, veto
from tests.pages import client_for, refused, soup, words

ARCHIVES = sorted((Path(__file__).parents[1] / "releases" / "archives").iterdir())


def timelines(campaign):
    rows = Appearance.objects.filter(entry__campaign=campaign)
    return sorted(rows.values_list("entry__name", "annal", "struck"))


def opens_whole(campaign, gm):
    """Every page that two links lead to from its tabs. Returns how many."""
    client, seen = client_for(gm), set()
    paths = {campaign.get_absolute_url()}
    for _ in range(3):
        seen |= paths
        pages = {path: client.get(path) for path in paths}
        assert [path for path, page in pages.items() if page.status_code >= 400] == []
        paths = {
            link["href"].partition("#")[0]
            for page in pages.values()
            if page["Content-Type"].startswith("text/html")
            for link in soup(page.content).select(
                "main a[href^='/']:not([hx-get]), nav a[href^='/c/']"
            )
            if "?" not in link["href"] and not link["href"].startswith(("/gm/", "/rules/"))
        } - seen
    return len(seen)


@pytest.mark.parametrize(("time", "written"), [("05.000999", "05Z"), ("05.001999", "05.001Z")])
def test_a_time_is_written_the_same_before_and_after(cast, time, written):
    cast.campaign.memberships.update(joined_at=f"2026-01-02T03:04:{time}Z")
    before = exported(cast.campaign, cast.gm)
    for data in (before, exported(imported(cast.outsider, before), cast.outsider)):
        assert json.loads(data)["members"][0]["joined_at"] == f"2026-01-02T03:04:{written}"


def test_a_campaign_with_one_of_everything_comes_back_the_same(cast):
    things = furnish(cast)
    strike_appearance(things["appearance"], actor=cast.gm)
    veto(act(things["game"], cast.odo, "Sir Aymer is unspeakable."), cast.gm)
    deny(rewrite(act(things["game"], cast.host), cast.aude), cast.odo)
    Evening(cast).succeed(cast.odo, text="Sir Aymer hears wolves.")
    lay_bet(things["pending"], actor=cast.spectator, side=0, stake=5)
    for form in ("swiss", "groups", "double"):
        ride(cast, hold(cast, 8, form).jousts.filter(status="pending").first())
    mail.outbox.clear()
    notices = Notice.objects.count()

    copy = imported(cast.outsider, exported(cast.campaign, cast.gm, "zip"))

    before, after = (
        without_ids(exported(cast.campaign, cast.gm)),
        without_ids(exported(copy, cast.outsider)),
    )
    assert after["members"].pop()["user"] == "otto"
    assert [name for name, rows in before.items() if not rows] == []
    for joust in (*before["jousts"], *after["jousts"]):
        if joust["status"] == "riding":
            del joust["dealt_at"]
    for name in before:
        assert after[name] == before[name], name
    assert timelines(copy) == timelines(cast.campaign)
    assert (copy.visibility, copy.picture.alt, copy.map.width) == ("private", "A teal field", 60)
    assert (mail.outbox, Notice.objects.count()) == ([], notices)
    assert client_for(cast.gm).get(copy.get_absolute_url()).status_code == 404
    page = words(client_for(cast.outsider).get(copy.get_absolute_url()).content)
    assert "cannot vouch for those dice" in page
    assert f"{things['riding']} had hands in play, so it is dealt again" in page
    assert opens_whole(copy, cast.outsider) > 40


@pytest.mark.parametrize("file", ARCHIVES, ids=lambda file: file.name)
def test_an_archive_of_each_release_comes_in_whole(cast, file, monkeypatch):
    # A thread of its own could not see this test's rows.
    monkeypatch.setattr("campaigns.services.importing.AT_ONCE_BYTES", 10_000_000)
    is_zip = file.suffix == ".zip"
    sent = file.read_bytes() if is_zip else lzma.decompress(file.read_bytes())
    copy = imported(cast.outsider, sent)
    data = zipfile.Path(file, "archive.json").read_bytes() if is_zip else sent
    before, after = without_ids(data), without_ids(exported(copy, cast.outsider))
    after["members"].pop()
    for joust in before["jousts"]:
        if joust["status"] == "riding":
            joust.pop("dealt_at", None)
    for name, rows in before.items():
        kept = [{key: new[key] for key in old} for old, new in zip(rows, after[name], strict=True)]
        assert kept == rows, name
    assert opens_whole(copy, cast.outsider) > 25


@pytest.mark.parametrize("is_early", [False, True])
def test_a_story_keeps_its_wait_its_denied_texts_and_its_cap(cast, is_early):
    game = GameFactory(campaign=cast.campaign, host=cast.host, element_cap=0)
    deny(act(game, cast.odo, "The mill burns."), cast.aude)
    act(game, cast.aude)
    document = json.loads(exported(cast.campaign, cast.gm))
    if is_early:
        del document["players"]
        for action in document["actions"]:
            del action["denied_gist"]
    copy = imported(cast.gm, document)
    claim(copy, cast.odo)
    claim(copy, cast.aude)
    game = copy.games.get()
    with refused("Nobody adds twice running"):
        act(game, cast.aude)
    with refused("(?i)never happen|denied"):
        act(game, cast.odo, "The mill burns.")
    assert now(game).element_cap == 0
    assert act(game, cast.odo).number == 3
    assert {one.user.name for one in game.players.all()} == {"hugh", "odo", "aude"}


@pytest.mark.parametrize("form", ["single", "double", "round_robin", "swiss", "groups"])
def test_a_tournament_goes_on_to_its_champion(cast, form):
    ride(cast, hold(cast, 6, form).jousts.filter(status="pending").first())
    cast.campaign = imported(cast.gm, exported(cast.campaign, cast.gm))
    tournament = cast.campaign.tournaments.get()
    while joust := tournament.jousts.filter(status=Joust.Status.PENDING).first():
        ride(cast, joust)
    assert fresh(tournament).champion.campaign == cast.campaign
    assert tournament.entrants.filter(place=None).count() == 0


def test_a_claimed_name_brings_its_posts_characters_and_purse(cast):
    furnish(cast)
    purse = coins(cast, cast.odo)
    create_entry(cast.campaign, actor=cast.odo, name="Sir Odo", npc=False)
    cast.campaign = copy = imported(cast.gm, exported(cast.campaign, cast.gm))
    assert [one.user for one in copy.memberships.filter(user__is_active=True)] == [cast.gm]
    assert not User.objects.filter(stand_in__campaign=copy).exclude(email="", password="!")
    claim(copy, cast.outsider, "odo")
    assert coins(cast, cast.outsider) == purse != coins(cast, cast.gm)
    assert copy.characters.get(name="Sir Odo").owner == cast.outsider
    assert copy.memberships.get(user=cast.outsider).role == "player"
    assert "Its pictures are left out" in words(
        client_for(cast.gm).get(copy.get_absolute_url()).content
    )
