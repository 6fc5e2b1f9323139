"""Archives for tests: taking one, sending one, and comparing two."""

import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.access import Viewer
from campaigns.models import Campaign, Role, User
from campaigns.registry import archive_of
from tests.pages import client_for


def exported(campaign, gm, kind="json"):
    return client_for(gm).get(f"/c/{campaign.slug}/archive.{kind}").getvalue()


def send(user, data, **more):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    file = SimpleUploadedFile("archive", data)
    return client_for(user).post("/campaigns/import/", {"file": file, **more})


def imported(user, data):
    response = send(user, data)
    assert response.status_code == 302, response.text[-3000:]
    return Campaign.objects.get(slug=response.url.split("/")[2])


def stand_in(campaign, name):
    return campaign.stand_ins.get(user__display_name=name)


def claim(campaign, user, name=None):
    assert client_for(user).post(stand_in(campaign, name or user.name).path).status_code == 302


def without_ids(data):
    """Each id becomes its row's place in its table, and each person becomes their name."""
    document = json.loads(data)
    layouts = archive_of(Viewer(Campaign(pk=0), None, Role.GM)).layouts
    places = {User: {one["id"]: one["name"] for one in document["people"]}}
    for name, (model, _) in layouts.items():
        rows = enumerate(document.get(name, []))
        places.setdefault(model, {}).update({row["id"]: (name, at) for at, row in rows})

    def place(table, pk):
        return places[layouts[table][0]].get(pk)

    tables = {}
    for name in filter(document.__contains__, layouts):
        model = layouts[name][0]
        for row in tables.setdefault(name, document[name]):
            del row["id"]
            for link in (
                one for one in model._meta.fields if one.is_relation and row.get(one.name)
            ):
                row[link.name] = places[link.related_model][row[link.name]]
            if name in ("jousts", "tournaments") and "session" in row:
                row["session"] = place("sessions", row["session"])
            if "awaiting" in row:
                row["awaiting"] = [places[User][pk] for pk in row["awaiting"]]
            if found := re.fullmatch(r"/(\w+)/(\d+)/", row.get("source", "")):
                row["source"] = place(found[1], int(found[2]))
            if "row_id" in row:
                row["row_id"] = place("actions", row["row_id"])
    return tables
