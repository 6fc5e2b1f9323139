"""Every form on the site that edits a row, saved from two tabs."""

import pytest

from tests.pages import as_opened, client_with, typed, words

# Each address, a field to clash in, and another field with a new value for it.
EDITS = {
    "/profile/": ("display_name", {"time_zone": "Asia/Tokyo"}),
    "/c/picardy/settings/": ("description", {"visibility": "open"}),
    "/characters/{character.pk}/edit/": ("description", {"owner": ""}),
    "/contacts/{contact.pk}/edit/": ("description", {"name": "Renamed"}),
    "/games/{draft.pk}/edit/": ("backstory", {"length_is_advice": "on"}),
    "/games/{game.pk}/settings/": ("backstory", {"element_cap": "4"}),
    "/sessions/{session.pk}/edit/": ("title", {"date": "2031-01-10T19:00"}),
    "/sessions/{session.pk}/notes/": ("notes", {}),
    "/prompts/{prompt.pk}/edit/": ("text", {"retired": "on"}),
    "/hooks/{hook.pk}/edit/": ("text", {"used": "on"}),
    "/entries/{entry.pk}/edit/": ("text", {"kind": "hope"}),
    "/arguments/{argument.pk}/edit/": ("text", {"because": "It would."}),
    "/knights/{knight.pk}/edit/": ("name", {"rank": "experienced"}),
    "/tournaments/{waiting.pk}/edit/": ("name", {"format": "double"}),
    "/tournaments/{running.pk}/edit/": ("name", {"clock": "60"}),
}


@pytest.fixture
def editing(world, db, address):
    """A client, the address, and its form as it was opened."""
    client = client_with(world[2][3 if "/arguments/" in address else 4])
    path = address.format(**world[1])
    return client, path, as_opened(client.get(path)) | {"draft": "1"}


@pytest.mark.parametrize("address", EDITS)
def test_a_clash_shows_both_values_and_a_second_save_goes_through(editing, address):
    (client, path, form), name = editing, EDITS[address][0]
    assert client.post(path, form | {name: "The first"}).status_code == 302
    page = client.post(path, form | {name: "The <second>"})
    assert (page.status_code, typed(page, name)) == (409, "The <second>")
    assert words(page, ".clash-value") == "Now: The first Yours: The <second>"
    assert typed(client.get(path), name) == "The first"
    assert client.post(path, as_opened(page) | {"draft": "1"}).status_code == 302
    assert typed(client.get(path), name) == "The <second>"


@pytest.mark.parametrize("address", EDITS)
def test_a_save_changes_only_what_this_person_changed(editing, address):
    (client, path, form), (name, theirs) = editing, EDITS[address]
    client.post(path, form | theirs)
    assert client.post(path, form | {name: "Mine"}).status_code == 302
    assert client.post(path, form).status_code == 302
    expected = {field: [value] for field, value in (theirs | {name: "Mine"}).items()}
    assert expected.items() <= as_opened(client.get(path)).items()
