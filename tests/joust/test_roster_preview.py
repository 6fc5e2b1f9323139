"""The roster's form as a browser with no JavaScript sends it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from joust.rules.seeding import in_seed_order
from tests.factories import CharacterFactory, KnightFactory
from tests.joust.moves import hold
from tests.joust.workbooks import xlsx
from tests.pages import client_for, soup, typed, words

IMPORT = "/c/picardy/knights/import/"
SEEDED = "Seed,Name,Rank\n3,Ada,normal\n1,Bo,experienced\n2,Cy,"


@pytest.fixture
def send(cast):
    """Sends a page's form as it stands, with some changes."""
    client = client_for(cast.gm)

    def send_form(page, **changes):
        page = client.get(page) if isinstance(page, str) else page
        form = soup(page).select_one("main form")
        fields = {one["name"]: one.get("value", "") for one in form.select("[type=hidden]")}
        fields |= {one["name"]: one.select_one("[selected]")["value"] for one in form("select")}
        return client.post(form["action"], fields | {"roster": typed(page, "roster")} | changes)

    return send_form


def made(cast):
    return list(cast.campaign.knights.order_by("pk").values_list("name", "rank"))


def menus(page):
    return [option["value"] for option in soup(page).select("main select [selected]")]


def test_a_paste_shows_each_knight_and_each_skipped_line_before_anything_is_made(cast, send):
    KnightFactory(campaign=cast.campaign, name="Old")
    CharacterFactory(campaign=cast.campaign, name="Ada")
    text = "Whitsun tourney\nName,Rank\n# paid\nAda,experienced\n\nWat,wizard\nold\n<b>Bo"
    page = send(IMPORT, roster=text)
    assert (page.status_code, len(made(cast)), menus(page)) == (200, 1, ["name", "rank"])
    assert words(page, ".roster-rows li") == (
        "Ada Experienced · the character of that name <b>Bo Normal"
    )
    reasons = ["for a title", "heads the columns", "a comment", "not a rank", "already a knight"]
    skipped = [" ".join(one.text.split()) for one in soup(page).select(".roster-skipped li")]
    for line, number, reason in zip(skipped, [1, 2, 3, 6, 7], reasons, strict=True):
        assert (line.startswith(f"Line {number} "), reason in line) == (True, True)
    assert [send(page).status_code for _ in range(2)] == [302, 302]
    assert made(cast)[1:] == [("Ada", "experienced"), ("<b>Bo", "normal")]


def test_the_menus_overrule_the_guess_and_nothing_unseen_is_imported(cast, send):
    page = send(IMPORT, roster="Boves,Guy,experienced\nPoix,Alix,")
    assert (menus(page), words(page, ".roster-rows")) == (["name", "rank", "ignore"], "")
    assert "nobody to import" in words(send(page), "[role=alert]")
    choices = {"column-0": "surname", "column-1": "name", "column-2": "rank"}
    assert send(page, preview="1", **choices).status_code == 200
    page = send(page, **choices)
    assert (page.status_code, made(cast), menus(page)) == (409, [], list(choices.values()))
    send(page)
    assert made(cast) == [("Guy Boves", "experienced"), ("Alix Poix", "normal")]


def test_a_roster_with_no_column_of_names_says_so_and_one_can_be_chosen(cast, send):
    page = send(IMPORT, roster="Timestamp,Who rides?,Rank\n1/5/2026,Guy,normal")
    assert "No column holds the knights' names" in words(page)
    send(send(page, preview="1", **{"column-1": "name"}))
    assert made(cast) == [("Guy", "normal")]


def test_a_knight_who_was_added_meanwhile_holds_the_import_back(cast, send):
    page = send(IMPORT, roster="Ada\nBo")
    KnightFactory(campaign=cast.campaign, name="Bo")
    page = send(page)
    assert (page.status_code, "already a knight" in words(page, ".roster-skipped")) == (409, True)
    send(page)
    assert [name for name, _ in made(cast)] == ["Bo", "Ada"]


def test_an_uploads_content_lasts_through_the_preview_until_another_replaces_it(cast, send):
    page = send(IMPORT, file=SimpleUploadedFile("a.csv", "Иван,normal".encode("cp1251")))
    assert typed(page, "roster") == "Иван,normal"
    page = send(page, file=SimpleUploadedFile("a.pdf", b"%PDF-1.4\n\0"))
    assert (page.status_code, typed(page, "roster")) == (400, "Иван,normal")
    page = send(page, roster="", file=SimpleUploadedFile("a.csv", b"Odo"))
    page = send(page, file=SimpleUploadedFile("a.xlsx", xlsx([["Name"], ["Guy"]])))
    assert (page.status_code, made(cast)) == (200, [])
    send(page)
    assert made(cast) == [("Guy", "normal")]


def test_a_tournament_takes_the_seeds_that_its_preview_showed(cast, send):
    tournament = hold(cast, [KnightFactory(campaign=cast.campaign, name="Cy")], start=False)
    page = send(f"/tournaments/{tournament.pk}/roster/", roster=SEEDED)
    assert words(page, ".roster-rows li") == (
        "Seed 1 Bo Experienced Seed 2 Cy Normal · already a knight Seed 3 Ada Normal"
    )
    send(page)
    assert [(one.seed, str(one)) for one in tournament.entrants.all()] == [
        (1, "Bo"),
        (2, "Cy"),
        (3, "Ada"),
    ]


@pytest.mark.parametrize(
    ("seeding", "text", "told"),
    [
        ("hand", SEEDED, "The roster is entered."),
        ("hand", SEEDED.replace("3", "9"), "Ada is seed 3 and not 9."),
        ("lot", SEEDED, "To keep these seeds, change its terms."),
    ],
)
def test_a_scripts_seeds_go_in_at_once_and_it_is_told_of_any_that_cannot(cast, seeding, text, told):
    tournament = hold(cast, 0, start=False, seeding=seeding)
    path = f"/tournaments/{tournament.pk}/roster/"
    page = client_for(cast.gm).post(path, {"roster": text}, follow=True)
    assert words(page, ".flash").endswith(told)
    assert [str(one) for one in tournament.entrants.all()] == ["Bo", "Cy", "Ada"]


@pytest.mark.parametrize(
    ("seeds", "order"), [({"d": 2}, "adbc"), ({"c": 1, "d": 1}, "cdab"), ({"a": 9, "b": 3}, "cdba")]
)
def test_t2_knights_with_no_seed_keep_their_order_around_those_with_one(seeds, order):
    assert "".join(in_seed_order("abcd", seeds)) == order


def test_a_preview_promises_no_seeds_that_the_lot_will_draw_and_no_late_entry(cast, send):
    tournament = hold(cast, 2, seeding="lot")
    page = send(f"/tournaments/{tournament.pk}/roster/", roster="Ada\nBo")
    assert words(page, ".roster-rows") == "Ada Normal Bo Normal"
    assert "has started, so nobody more can enter" in words(page)
