"""What holds across a campaign that has one of everything."""

import io
import json
import subprocess
import zipfile

from PIL import Image

from campaigns.models import Campaign, Rendition
from campaigns.services import maps
from campaigns.services.campaigns import delete_campaign
from campaigns.services.removal import remove_deleted
from tests.addresses import TABLE
from tests.api.calling import ENDPOINTS, Bot, address_of
from tests.matrix.moves import act, veto
from tests.matrix.test_book import epubcheck  # noqa: F401
from tests.pages import client_for, client_with, soup
from tests.pictures import hang
from tests.world.moves import add


def test_nothing_that_a_player_can_open_tells_of_a_hidden_entry_or_a_note(world, db):
    cast, things, visitors = world
    for kind in ("person", "place"):
        secrets = {
            "aliases": f"Zz{kind}\nThe Abbey\nthe mill",
            "description": "Zzabout",
            "secret": "Zznote",
        }
        hidden = add(cast, f"Zzname {kind}", kind=kind, hidden=True, **secrets)
        hang(hidden, alt="Zzalt")
    maps.pin_place(cast.campaign, actor=cast.gm, place=hidden, x=12.34, y=5)
    add(cast, "Known", secret="Zznote")
    asked = [
        "/c/picardy/search/?q=zz&in=names",
        "/c/picardy/search/?q=z",
        "/c/picardy/world/?show=hidden",
    ]
    bot, player = Bot(cast.odo), client_with(visitors[3])
    pages = [
        path.format(**things) for path in [*TABLE, *asked] if not path.startswith("/accounts/")
    ]
    answers = {path: player.get(path).getvalue() for path in pages}
    answers |= {
        one.route: bot.get(address_of(one, things)).content for one in ENDPOINTS if one.read
    }
    book = zipfile.ZipFile(io.BytesIO(answers["/c/picardy/book.epub"]))
    answers |= {name: book.read(name) for name in book.namelist()}
    marks = [
        b"Zzname",
        b"Zzperson",
        b"Zzplace",
        b"Zzabout",
        b"Zznote",
        b"Zzalt",
        b'"12.34"',
        b"Haunted",
    ]
    assert [(path, one) for path, body in answers.items() for one in marks if one in body] == []
    gm = client_with(visitors[4])
    seen_by_gm = b"".join(gm.get(path).content for path in [*asked, "/c/picardy/map/"])
    assert b"Zzname" in seen_by_gm
    assert b'"12.34"' in seen_by_gm


def test_the_book_has_all_that_took_place_in_each_form_and_no_secret(world, db):
    cast, things, visitors = world
    veto(act(things["game"], cast.odo, "Gore."), cast.host)
    add(cast, "Zzhidden", hidden=True)
    gm = client_with(visitors[4])
    page, text, epub = (gm.get(f"/c/picardy/book{end}").getvalue() for end in ("/", ".md", ".epub"))
    files = zipfile.ZipFile(io.BytesIO(epub))
    chapters = b"".join(files.read(name) for name in files.namelist() if name.endswith("xhtml"))
    for form in (page, text, chapters):
        for kept in (
            b"Long ago",
            b"Sir Aymer sees",
            b"The champion of",
            b" beat ",
            b"The Mill",
            b"Chris Engle",
            b"A teal field",
        ):
            assert kept in form
        assert [one for one in (b"Gore", b"Zzhidden", b"Haunted") if one in form] == []
    volumes = [one.text for one in soup(page).select(".book > h2")]
    assert volumes[:4] == ["The chronicle", "The stories", "The tournaments", "The world"]
    book = soup(page)
    links = book.select("#contents a")
    assert {"The stories", "Places"} < {one.text for one in links}
    assert [book.select_one(one["href"]).text for one in links] == [one.text for one in links]
    pictures = [name for name in files.namelist() if name.endswith(".jpg")]
    assert len(pictures) == text.count(b"data:image/jpeg;base64,") == 6


def test_the_book_passes_epubcheck(world, db, tmp_path, epubcheck):  # noqa: F811
    hang(
        add(world[0], "<Glass> & co", kind="thing"), alt='"Clear"', image=Image.new("RGBA", (9, 9))
    )
    (file := tmp_path / "book.epub").write_bytes(
        client_with(world[2][3]).get("/c/picardy/book.epub").getvalue()
    )
    checked = subprocess.run(
        [*epubcheck, "--failonwarnings", file], capture_output=True, encoding="utf-8"
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_the_archive_has_the_whole_world(world, db):
    _, things, visitors = world
    archive = json.loads(client_with(visitors[4]).get("/c/picardy/archive.json").getvalue())
    [mill] = archive["places_and_things"]
    assert (mill["secret"], mill["picture"]) == ("Haunted.", things["picture"].pk)
    assert [one["name"] for one in archive["characters"] if one["hidden"]] == ["Perrette"]
    assert archive["campaign"]["map"] in [one["id"] for one in archive["pictures"]]
    assert [one["ending"] for one in archive["offers"]] == ["It turns again."]


def test_a_drafts_picture_is_its_hosts_and_a_deleted_campaign_leaves_none(world, db):
    cast, things, _ = world
    address = hang(things["draft"]).get_absolute_url()
    assert [client_for(one).get(address).status_code for one in (cast.host, cast.odo)] == [200, 404]
    delete_campaign(cast.campaign, actor=cast.gm, typed_name="Picardy")
    for _ in range(5):
        remove_deleted()
    assert not Campaign.with_deleted.exists()
    assert not Rendition.objects.exists()
