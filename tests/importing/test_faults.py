"""Nothing vouches for an archive."""

import codecs
import io
import json
import zipfile
from random import Random

import pytest
from django.db import transaction

from campaigns import limits
from campaigns.models import Campaign, Import
from tests.factories import GameFactory
from tests.furnished import furnish
from tests.importing.archives import exported, imported, send
from tests.importing.test_round_trip import opens_whole
from tests.joust.moves import hold
from tests.matrix.moves import act, confirm
from tests.pages import client_for, words


@pytest.fixture
def document(cast):
    confirm(act(GameFactory(campaign=cast.campaign, host=cast.host), cast.odo), cast.aude)
    hold(cast, 4)
    return json.loads(exported(cast.campaign, cast.gm))


def zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in parts.items():
            packed.writestr(name, data)
    return file.getvalue()


def refusal_of(cast, data):
    response = send(cast.gm, data)
    assert response.status_code == 400
    assert list(Campaign.objects.all()) == [cast.campaign]
    return words(response.content, "[data-refusal]")


@pytest.mark.parametrize(
    ("table", "change", "said"),
    [
        ("rolls", {"first": 7}, "Row 1 of “rolls” is at fault: Expected `int` <= 6 - at `first`"),
        (
            "rolls",
            {"action": 10**9},
            "has 1000000000 as its action, which is missing from “actions”",
        ),
        ("posts", {"text": "a\0b"}, "Row 1 of “posts” holds a null character"),
        ("posts", {"created_at": "9999-12-31T23:00:00Z"}, "is in the year 9999"),
        ("posts", {"position": 2}, "repeats another's game and position"),
        ("games", {"title": "x" * 101}, "length <= 100 - at `title`"),
        ("members", {"role": "king"}, "Row 1 of “members”"),
        ("people", {"arms": "<svg>"}, "Row 1 of “people”"),
        ("jousts", {"match": "Z9"}, "has no place in its tournament's draw"),
    ],
)
def test_a_faulty_row_is_named(cast, document, table, change, said):
    document[table][0] |= change
    assert said in refusal_of(cast, document)


@pytest.mark.parametrize("table", ["posts", "actions", "people", "knights", "entrants", "games"])
def test_a_missing_row_is_noticed(cast, document, table):
    del document[table][0]
    assert "missing" in refusal_of(cast, document)


def test_a_faulty_file_is_refused(cast, document, monkeypatch):
    whole = json.dumps(document).encode()
    packed = zipped(**{"archive.json": whole})
    for data, said in [
        (whole[:2000], "cut off, after 2,000 bytes"),
        (packed[:-30], "cut off or damaged"),
        (b"", "empty"),
        (b"\x89PNG", "not the archive"),
        (b"[1]", "not the archive"),
        (b"[" * 100_000, "not"),
        (zipped(other=whole), "no archive.json"),
        (document | {"version": 2}, "of version 2, and this site reads version 1"),
    ]:
        assert said in refusal_of(cast, data)
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", len(whole) - 1)
    assert "unpacks to" in refusal_of(cast, packed)


def test_a_picture_that_is_missing_or_broken_refuses_it_all(cast, document):
    document["pictures"] = [
        {"id": 3, "alt": "A", "media_type": "image/jpeg", "width": 1, "height": 1}
    ]
    parts = {"archive.json": json.dumps(document)}
    assert "no pictures/3.jpeg" in refusal_of(cast, zipped(**parts))
    broken = zipped(**parts, **{"pictures/3.jpeg": "<html>"})
    assert "pictures/3.jpeg: This file is damaged" in refusal_of(cast, broken)


def test_a_file_that_was_saved_again_or_zipped_in_its_folder_comes_in(cast, document):
    text = json.dumps(document, indent=2).replace("\n", "\r\n")
    folder = zipped(**{"picardy/archive.json": text, "__MACOSX/picardy/._archive.json": "x"})
    for data in (codecs.BOM_UTF8 + text.encode(), folder):
        assert imported(cast.gm, data).games.get().action_count == 1


def test_a_resent_form_imports_once(cast, document):
    assert len({send(cast.gm, document, key="once").url for _ in range(2)}) == 1
    assert Campaign.objects.count() == 2


def test_any_one_changed_value_is_refused_in_words_or_gives_pages_that_open(cast, caplog):
    furnish(cast)
    data, chance = exported(cast.campaign, cast.gm), Random(0)
    outcomes = set()
    for _ in range(12):
        document = json.loads(data)
        name = chance.choice(
            [name for name, one in document.items() if one and isinstance(one, list)]
        )
        row = chance.choice(document[name])
        column = chance.choice(list(row))
        others = [one[column] for one in document[name] if one[column] != row[column]]
        row[column] = chance.choice([*others[:8], None, "", 0, [], True, -1])
        print(name, column, row)
        with transaction.atomic():
            response = send(cast.outsider, document)
            outcomes.add(response.status_code)
            if response.status_code == 302:
                opens_whole(Campaign.objects.get(slug=response.url.split("/")[2]), cast.outsider)
            transaction.set_rollback(True)
        assert "An import failed" not in caplog.text
    assert outcomes == {302, 400}


def test_the_form_of_a_failed_import_takes_the_mended_file(cast, document):
    document["rolls"][0]["first"] = 7
    assert send(cast.gm, document, key="k").status_code == 400
    document["rolls"][0]["first"] = 6
    assert [send(cast.gm, document, key="k").url for _ in range(2)] == ["/c/picardy-2/"] * 2
    assert Campaign.objects.get(slug="picardy-2").name == "Picardy (2)"


def test_the_home_page_tells_of_an_import_that_was_left_to_run(cast):
    def notices(user):
        return words(client_for(user).get("/"), "#own")

    job = Import.objects.create(user=cast.gm)
    assert "being brought in" in notices(cast.gm)
    assert "being brought in" not in notices(cast.odo)
    Import.objects.filter(pk=job.pk).update(alive_at=None, failure="It is cut off.")
    assert "Your last import failed" in notices(cast.gm)
    Import.objects.create(user=cast.gm, alive_at=None)
    assert "failed" not in notices(cast.gm)
