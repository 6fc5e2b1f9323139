import pytest

from campaigns.services.announcing import set_webhook
from matrix.live import GAMES
from matrix.queries.news import action_news
from matrix.rules.world import Element, Move
from matrix.services import games
from matrix.services.renaming import rename_element
from tests.matrix.moves import act, deny, now, rewrite, story, veto
from tests.matrix.test_book import chapters
from tests.mirror import Mirror
from tests.pages import client_for, queries_of, refused, soup, typed, words

OAF = (Element("OAFISH", "character"),)
TO_THE_ABBEY = (Move("OAFISH", "The Abbey"),)


def rename(cast, game, old="oafish", new="Bob"):
    return rename_element(game, actor=cast.host, element=old, name=new)


def everything(user, game):
    client, base = client_for(user), game.get_absolute_url()
    ends = ["", "story/", "scenario/", "never-happens/", "changes/", "actions/", "book/", "book.md"]
    paths = [base + end for end in ends] + [f"/games/{game.pk}.json", "/c/picardy/archive.json"]
    paths += [
        "/c/picardy/search/?q=happens",
        "/c/picardy/search/?q=renamed",
        "/gm/matrix/action/",
        f"/gm/matrix/game/{game.pk}/change/",
    ]
    pages = [client.get(path) for path in paths]
    assert {page.status_code for page in pages} == {200}
    book = chapters(client.get(f"{base}book.epub").content)
    news = [str(action_news(action.pk)) for action in game.actions.all()]
    return "".join([*(page.text for page in pages), book, *news])


@pytest.fixture
def told(cast, game):
    """He is brought in, moved, focused on, and dropped again, in every state of version."""
    first = act(game, cast.odo, focus="OAFISH", introduces=OAF)
    second = act(game, cast.aude, focus="OAFISH", moves=TO_THE_ABBEY)
    rewrite(act(game, cast.odo, focus="OAFISH"), cast.aude, focus="Anselm")
    deny(act(game, cast.odo, moves=(Move("OAFISH", "The Mill"),)), cast.aude)
    return first, second


def test_an_element_is_renamed_everywhere_and_open_pages_follow(cast, game, told):
    veto(told[0], cast.host)
    mirror = Mirror(client_for(cast.aude), game.get_absolute_url())
    assert "OAFISH" in everything(cast.gm, game)
    rename(cast, game)
    assert "oafish" not in everything(cast.gm, game).lower()
    assert now(game).world.find("Bob").place == "The Abbey"
    assert "hugh renamed a character, now called “Bob”." in words(
        GAMES.changes(game.pk, 0).html, "p"
    )
    mirror.apply(mirror.client.get(f"{mirror.path}changes/?since={mirror.version}"))
    mirror.assert_fresh()


def test_a_second_renaming_takes_the_first_ones_name_away_too(cast, game, told):
    rename(cast, game, new="WORSE")
    rename(cast, game, "WORSE", "Bob")
    assert "WORSE" not in everything(cast.gm, game)
    assert act(game, cast.aude, focus="OAFISH").focus == "Bob"


def test_the_scenarios_own_elements_can_be_renamed_even_in_a_closed_game(cast, game):
    act(game, cast.odo, focus="The Abbey")
    games.close_game(game, actor=cast.host)
    rename(cast, game, "The Mill", "The Forge")
    rename(cast, game, "The Abbey", "The Keep")
    assert "The Abbey" not in everything(cast.gm, game)
    assert now(game).scenario.opening_world() == now(game).opening_world
    assert now(game).world.find("Perrette").place == "The Forge"


def test_a_name_that_only_a_struck_out_version_shows_can_be_renamed(cast, game):
    deny(act(game, cast.odo, introduces=OAF), cast.aude)
    client, path = client_for(cast.host), f"/games/{game.pk}/rename/"
    assert "OAFISH" in words(client.get(path), "option")
    client.post(path, {"element": "OAFISH", "name": "Bob"})
    assert "OAFISH" not in everything(cast.gm, game)


def test_the_veto_form_renames_and_says_whose_words_stay(cast, game):
    first = act(game, cast.odo, "Oafish comes.", introduces=OAF)
    act(game, cast.aude, "Oafish sings.", focus="OAFISH")
    client, path = client_for(cast.host), f"/actions/{first.pk}/veto/"
    page = words(client.get(path))
    assert ("never altered" in page, "written in #2 too" in page) == (True, True)
    sent = {"reason": "Rude.", "element": "OAFISH", "rename_to": "Anselm"}
    refusal = client.post(path, sent)
    assert (refusal.status_code, typed(refusal, "rename_to")) == (409, "Anselm")
    assert story(game) == ["Oafish comes.", "Oafish sings."]
    client.post(path, sent | {"rename_to": "Bob"})
    assert (story(game), now(game).world.names[-1]) == (["Oafish sings."], "Bob")


def test_a_gm_renames_in_the_admin(cast, game, told):
    sent = {"action": "rename", "_selected_action": game.pk, "_answered": "1"}
    client_for(cast.gm).post("/gm/matrix/game/", sent | {"element": "oafish", "name": "Bob"})
    assert "OAFISH" not in everything(cast.gm, game)


def test_what_was_denied_stays_denied(cast, game):
    first = act(game, cast.odo, "He waits.", introduces=OAF)
    deny(rewrite(first, cast.aude, "He waits.", moves=TO_THE_ABBEY), cast.odo)
    deny(act(game, cast.odo, "He flies.", focus="OAFISH"), cast.aude)
    rename(cast, game)
    for name in ("Bob", "OAFISH"):
        with refused("denied as #2"):
            rewrite(first, cast.aude, "He waits.", moves=(Move(name, "The Abbey"),))
    with refused("denied as #3"):
        act(game, cast.aude, "He flies.", focus="Bob")
    assert rewrite(first, cast.aude, "He waits.", focus="Bob").current


def test_a_form_that_was_open_meanwhile_does_not_bring_the_old_name_back(cast, game, told):
    rename(cast, game)
    rewrite(told[0], cast.aude, focus="OAFISH", introduces=OAF, moves=TO_THE_ABBEY)
    assert "OAFISH" not in everything(cast.gm, game)
    asked = client_for(cast.odo).post(f"/games/{game.pk}/name/", {"name": "oafish"})
    assert asked.json() == {"name": "Bob"}


def test_an_old_name_can_go_to_something_new(cast, game):
    rename(cast, game, "Anselm", "Bob")
    assert act(game, cast.odo, focus="Anselm", introduces=(Element("Anselm", "location"),))
    assert act(game, cast.aude, focus="Anselm").focus_kind == "location"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Nobody", "Bob", "Nothing in this story"),
        ("Anselm", "the mill", "already names"),
        ("Anselm", "Oafish", "already names"),
        ("Anselm", "Anselm", "the same"),
        ("Anselm", " ", "cannot be empty"),
        ("Anselm", "x" * 500, "at most"),
    ],
)
def test_a_renaming_needs_an_element_and_a_free_name(cast, game, old, new, why):
    rewrite(act(game, cast.odo, introduces=OAF), cast.aude, introduces=())
    with refused(why):
        rename(cast, game, old, new)


def test_only_the_host_or_a_gm_renames(cast, game):
    with refused("Only the host"):
        rename_element(game, actor=cast.odo, element="Anselm", name="Bob")
    assert not soup(client_for(cast.odo).get(game.get_absolute_url())).select("[href$='/rename/']")


def test_announcements_that_name_it_are_amended(cast, game):
    webhook = set_webhook(cast.campaign, actor=cast.gm, url="https://discord.com/api/webhooks/1/a")
    act(game, cast.odo, focus="Anselm"), act(game, cast.aude)
    before = list(webhook.announcements.order_by("pk").values_list("changes", flat=True))
    rename(cast, game, "Anselm", "ANSELM")
    after = list(webhook.announcements.order_by("pk").values_list("changes", flat=True))
    assert after == [before[0] + 1, before[1]]


def test_a_renaming_takes_the_same_queries_however_often_the_name_is_used(cast, game):
    def queries_after(rounds, old, new):
        for author in [cast.odo, cast.aude] * rounds:
            act(game, author, focus=old, moves=(Move(old, "The Abbey"),))
        return len(queries_of(lambda: rename(cast, game, old, new)))

    assert queries_after(1, "Anselm", "Bob") == queries_after(5, "Perrette", "Ann")
