"""An open page, kept up to date in the way that the browser's patch.js does it.

It needs no browser, so it can follow long runs of moves. tests/browser/test_patching.py runs the
real one.
"""

import re
from copy import copy
from itertools import zip_longest

from tests.pages import soup


class Mirror:
    def __init__(self, client, path):
        self.client, self.path = client, path
        self.page = self.load()

    def load(self):
        return soup(self.client.get(self.path, headers={"HX-Request": "true"})).find(id="live")

    @property
    def version(self):
        return int(self.page["data-version"])

    def apply(self, frame):
        update = soup(frame).div
        assert int(update["data-from"]) <= self.version
        if update.get("data-standing", self.page["data-standing"]) != self.page["data-standing"]:
            self.page = self.load()
            return
        for item in update.select("[data-after]"):
            previous = self.page.find(id=item["data-after"])
            if previous and not self.page.find(id=item["id"]):
                previous.insert_after(copy(item))
        slots = "[data-part], [data-own]" if update.has_attr("data-standing") else "[data-part]"
        kept = {slot["id"]: slot for slot in self.page.select("[data-part], [data-own]")}
        for fresh in update.select(f":is({slots}):not([data-stub])"):
            if old := self.page.find(id=fresh["id"]):
                old.replace_with(fresh := copy(fresh))
                for inner in fresh.select("[data-part], [data-own]"):
                    if inner["id"] in kept:
                        inner.replace_with(kept[inner["id"]])
        self.page["data-version"] = update["data-to"]

    def assert_fresh(self):
        for kept, loaded in zip_longest(slots_of(self.page), slots_of(self.load())):
            assert kept == loaded


def slots_of(page):
    slots = page.select("[data-part], [data-own]")
    return [page["data-version"], *(re.sub(r">\s+", ">", str(slot)).split() for slot in slots)]
