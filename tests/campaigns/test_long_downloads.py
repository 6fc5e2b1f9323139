import json

import pytest

from campaigns import limits, snapshot
from campaigns.access import campaign_for
from campaigns.archive import Archive
from tests.pages import client_for


@pytest.mark.parametrize("name", ["archive.json", "chronicle.md"])
def test_a_download_is_the_same_in_batches_and_from_a_file(world, db, monkeypatch, name):
    cast, things, _ = world
    for number in range(7):
        session = things["session"] if number % 3 else None
        cast.campaign.chronicle.create(text=f"Été {number}.", session=session)
    client = client_for(cast.gm)
    whole = client.get(f"/c/picardy/{name}")
    monkeypatch.setattr(snapshot, "IDS_AT_A_TIME", 4)
    monkeypatch.setattr(snapshot, "ROWS_A_BATCH", 2)
    monkeypatch.setattr(limits, "ANSWER_BYTES_IN_MEMORY", 100)
    batched = client.get(f"/c/picardy/{name}")
    assert batched.streaming
    assert {**batched.headers, "Content-Length": ""} == {**whole.headers, "Content-Length": ""}
    texts = [whole.text, batched.getvalue().decode()]
    if name == "archive.json":
        texts = [json.loads(text) | {"exported_at": ""} for text in texts]
    assert texts[0] == texts[1]
    assert str(texts[1]).count("Été") == 7


def test_a_table_that_is_added_can_be_changed_before_it_is_written(world, db):
    archive = Archive(campaign_for(world[0].gm, "picardy"))
    [row] = archive.add("hooks", world[0].campaign.hooks.filter(text="Wolves."), "text")
    row["text"] = "Bears."
    written, document = json.loads("".join(archive.pieces())), archive.document()
    assert written["hooks"] == document["hooks"] == [row]
    assert written["people"] == document["people"] != []
