"""One campaign from another, a scenario played again, and a list for the world."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign, Character
from campaigns.world.listing import Use, read_list
from joust.models import HouseScoring
from joust.rules.passes import OURS
from joust.services.scoring import set_scoring
from matrix.models import Game
from tests.factories import CampaignFactory, MembershipFactory
from tests.furnished import furnish
from tests.pages import as_opened, client_for, refused, words
from tests.pictures import hang

LIST = "/c/picardy/world/import/"


def test_a_campaign_takes_only_what_is_ticked(cast):
    furnish(cast)
    set_scoring(cast.campaign, actor=cast.gm, scoring=(house := OURS._replace(helmet=2)))
    cast.campaign.prompts.create(text="Who lies?", kind="rumour", phase="pre_game")

    def sequel(name, *take):
        client_for(cast.gm).post("/c/picardy/sequel/", {"name": name, "take": take})
        return Campaign.objects.get(name=name)

    def holdings(one):
        world = Character.with_hidden.filter(campaign=one).values_list(
            "name", "secret", "hidden", "picture__alt"
        )
        return {
            "world": sorted(world),
            "prompts": one.prompts.count(),
            "knights": sorted(one.knights.values_list("name", "rank", "arms")),
            "scenarios": set(one.games.values_list("title", flat=True)),
            "scoring": HouseScoring.of(one).scoring,
        }

    old, bare = holdings(cast.campaign), holdings(sequel("Bare"))
    assert old["scoring"] == house
    for name in old:
        assert old[name] != bare[name]
        assert holdings(sequel(name, name)) == bare | {name: old[name]}
    new = sequel("All", *old)
    assert (new.visibility, new.memberships.count(), new.ledger.count()) == ("private", 1, 0)
    assert new.map.campaign == new
    assert not new.characters.exclude(owner=None)
    assert new.characters.get(name="Sir Aymer").contacts.count() == 1


def test_a_scenario_is_played_again_wherever_its_reader_plays(cast, game):
    hang(game, "map")
    own = MembershipFactory(campaign=CampaignFactory(), user=cast.spectator, role="player").campaign
    client, path = client_for(cast.spectator), f"/games/{game.pk}/again/"
    assert client.post(path, {"campaign": "picardy"}).status_code == 400
    for _ in range(2):
        client.post(path, {"campaign": own.slug, "key": "once"})
    draft = own.games.get()
    assert (draft.scenario, draft.is_draft, draft.host) == (game.scenario, True, cast.spectator)
    assert draft.map == own.pictures.get()


def test_a_scenario_travels_as_a_file(cast, game):
    client = client_for(cast.odo)
    data = client.get(f"/games/{game.pk}/scenario.json").content
    assert "Engle" in json.loads(data)["credit"]

    def opened(data):
        return client.post("/c/picardy/games/import/", {"file": SimpleUploadedFile("s", data)})

    assert opened(b"\xef\xbb\xbf" + data).url == Game.objects.latest("pk").get_absolute_url()
    assert Game.objects.get(status="draft").scenario == game.scenario
    assert "not a whole scenario" in words(opened(data[:90]).content)
    assert "of version 2" in words(
        opened(json.dumps(json.loads(data) | {"version": 2}).encode()).content
    )
    for other in (b"{}", b"\x89PNG"):
        assert "not a Tiltyard scenario" in words(opened(other).content)


@pytest.mark.parametrize(
    "text",
    [
        "Guy: a lord, cruel\nWat",
        "\ufeff- Guy — a lord, cruel\r\n\r\n- Wat\r\n",
        "1. Guy：a lord, cruel\r2. Wat",
        "```\n## People\nGuy: a lord, cruel\n---\nWat\n```",
        "sep=;\nName;Description\nGuy;a lord, cruel\nWat;",
        "Guy\ta lord, cruel\nWat",
        'Guy,"a lord, cruel"\nWat,',
        "Description;Age;NPC name\na lord, cruel;40;Guy\n;;Wat\n;;",
        'Name, Description\nGuy,"a lord, cruel"\nWat',
        '1,Guy,"a lord, cruel"\n2,Wat,',
    ],
)
def test_a_list_reads_the_same_however_it_was_kept(text):
    listing = read_list(text, "person", [], {})
    assert [(one.name, one.description) for one in listing.newcomers] == [
        ("Guy", "a lord, cruel"),
        ("Wat", ""),
    ]
    assert listing.skipped == []


def test_a_sheet_can_give_kinds_other_names_and_notes():
    text = 'Name,Type,AKA,GM notes\nThe Mill,Location,"Old Mill; Wat\'s","Haunted.\nBadly."\nGuy'
    mill, guy = read_list(text, "thing", [], {}).newcomers
    assert mill == ("The Mill", "place", "", "Old Mill\nWat's", "Haunted.\nBadly.")
    assert guy.kind == "thing"
    assert read_list(text, "thing", [], {3: Use.IGNORE}).newcomers[0].secret == ""


def test_a_name_keeps_its_comma():
    [guy] = read_list("Guy, Count of Ponthieu: cruel", "person", [], {}).newcomers
    assert guy.name == "Guy, Count of Ponthieu"


@pytest.mark.parametrize("top", ["", "Name\tAbout\n", "A title\n" * 9 + "Name\tAbout\n"])
def test_a_list_has_a_thousand_rows_whatever_is_above_them(top):
    text = top + "".join(f"Guy {number}\tCruel\n" for number in range(1000))
    assert len(read_list(text, "person", [], {}).newcomers) == 1000
    with refused("at most 1,000 rows"):
        read_list(f"{text}Wat\tOld\n", "person", [], {})


def test_the_site_previews_a_list_and_a_script_does_not(cast):
    client, text = client_for(cast.gm), f"The Mill: it turns\nthe mill\n{'x' * 101}"
    assert "Line 3" in words(client.post(LIST, {"roster": text}).content)
    preview = client.post(LIST, {"roster": text, "kind": "place", "confirm": ""})
    assert "1 entry and 2 lines skipped" in words(preview.content)
    assert not Character.known.exists()
    form = as_opened(preview)
    assert client.post(LIST, form | {"kind": "thing"}).status_code == 409
    assert client.post(LIST, form).status_code == 302
    file = SimpleUploadedFile(
        "list.txt", "Иван: мельник из деревни у реки\nThe Mill".encode("cp1251")
    )
    assert client.post(LIST, {"file": file}).status_code == 302
    assert list(Character.known.values_list("name", "kind")) == [
        ("The Mill", "place"),
        ("Иван", "person"),
    ]


def test_a_title_above_the_headings_is_shown_as_skipped():
    listing = read_list("Our NPCs\n\nName,Description\nGuy,cruel", "person", [], {})
    assert [one.name for one in listing.newcomers] == ["Guy"]
    assert [one.text for one in listing.skipped] == ["Our NPCs"]
    with refused("empty"):
        read_list("Name,Description", "person", [], {})
