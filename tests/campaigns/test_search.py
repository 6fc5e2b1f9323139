import pytest

from advancement.services.arguing import Claim, edit_argument, withdraw_argument
from advancement.services.chronicle import Writing, add_entry
from campaigns import prose
from matrix.services.remarks import add_remark
from tests.advancement.moves import Evening
from tests.factories import GameFactory, MembershipFactory
from tests.matrix.moves import act, correct, deny, rewrite
from tests.pages import client_for, queries_of, soup, words


def search(user, query, **more):
    return client_for(user).get("/c/picardy/search/", {"q": query, **more})


def found(user, query, **more):
    return [hit.get_text() for hit in soup(search(user, query, **more)).select(".hits .prose")]


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("Aude d’Écry rides.", "D'ECRY", "d’Écry"),
        ("Aude d'Ecry rides.", "écry", "Ecry"),
        ("E\u0301cry, decomposed.", "écry", "E\u0301cry"),
        ("Die Straße.", "STRASSE", "Straße"),
        ("Ἀθηνᾶ ΟΔΟΣ", "αθηνα οδος", "Ἀθηνᾶ ΟΔΟΣ"),
        ("Søren of Łódź, his cœur.", "soren lodz coeur", "Søren Łódź cœur"),
        ("МЕЛЬНИЦА стоит.", "мельница", "МЕЛЬНИЦА"),
        ("水車が止まる。", "止まる", "止まる"),
        ("The *grey*\nglove.", '"grey glove"', "grey glove"),
        ("A 100% <b>sure</b> thing.", "100% <b>", "100% <b>"),
    ],
)
def test_case_accents_and_markup_do_not_matter(cast, game, text, query, marked):
    act(game, cast.odo, text), act(game, cast.aude, "Something else, 100 times.")
    page = search(cast.spectator, query)
    assert (len(soup(page).select(".hits li")), words(page, "mark")) == (1, marked)


def test_every_word_must_match_and_no_sign_is_a_wildcard(cast, game):
    act(game, cast.odo, "The grey glove.")
    assert len(found(cast.odo, "glove grey")) == 1
    for query in ["grey hat", '"glove grey"', "%", "gr_y", "\\", '""', " "]:
        assert found(cast.odo, query) == []


def test_it_finds_actions_arguments_and_the_chronicle_of_this_campaign_alone(cast, game):
    rival = MembershipFactory(role="gm")
    act(GameFactory(campaign=rival.campaign, host=rival.user), rival.user, "Eels abroad.")
    add_remark(game, actor=cast.odo, text="Eels, in a remark.")
    rewrite(act(game, cast.odo, "Eels first."), cast.aude, "Pike instead.")
    deny(act(game, cast.odo, "Eels again."), cast.aude)
    Evening(cast).fail(cast.odo, text="Floods.", because="of eels.")
    entry = add_entry(cast.campaign, actor=cast.gm, writing=Writing("Eels of old."))
    page = search(cast.odo, "eels")
    assert words(page, "h2") == "Actions 2 Arguments 1 The chronicle 1"
    assert words(page, ".hits .pill") == "Never happens Rewritten Failed"
    for link in soup(page).select(".hits a"):
        target = soup(client_for(cast.odo).get(link["href"]))
        assert "eels" in target.find(id=link["href"].split("#")[1]).get_text().lower()
    assert link["href"].endswith(f"entry-{entry.pk}")


def test_it_follows_corrections_edits_and_withdrawals(cast, game):
    correct(act(game, cast.odo, "Eels."), cast.odo, "Pike.")
    evening = Evening(cast)
    edit_argument(evening.argue(cast.odo, text="Eels."), actor=cast.odo, claim=Claim("Pike."))
    withdraw_argument(evening.argue(cast.aude, text="Eels."), actor=cast.aude)
    assert (found(cast.odo, "eels"), found(cast.odo, "pike")) == ([], ["Pike.", "Pike."])


def test_many_hits_come_in_pages_for_the_same_queries(cast, game):
    act(game, cast.aude, "Eel 0.")
    few = len(queries_of(lambda: search(cast.spectator, "eel")))
    for number in range(1, 35):
        act(game, [cast.aude, cast.odo][number % 2], f"Eel {number}.")
    assert len(queries_of(lambda: search(cast.spectator, "eel"))) == few
    assert found(cast.odo, "eel", page=2, **{"in": "actions"}) == [
        f"Eel {n}." for n in (4, 3, 2, 1, 0)
    ]


def test_an_excerpt_opens_near_a_late_match():
    html = prose.render_excerpt("word " * 200 + "needle" + " word" * 200, ["needle"])
    assert (html[:6], html[-1], html.index("<mark>needle</mark>") < 80) == ("…word ", "…", True)
