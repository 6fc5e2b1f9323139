import pytest

from advancement.queries.keeping import searchable_arguments
from advancement.services.arguing import Claim, edit_argument, withdraw_argument
from advancement.services.chronicle import Writing, add_entry
from advancement.services.deciding import send_back
from advancement.services.hooks import add_hook
from advancement.services.sessions import write_notes
from campaigns import prose, queries
from campaigns.access import Viewer
from matrix.queries.keeping import hit_of, searchable_posts
from matrix.services.remarks import add_remark
from tests.advancement.moves import Evening
from tests.factories import CharacterFactory, ContactFactory, GameFactory, MembershipFactory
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
        ("A griffin nests at Péronne.", "griffin, peronne", "griffin Péronne"),
        ("A griffin nests at Péronne.", "(griffin),peronne? - !", "griffin Péronne"),
        ("Halt, griffin! Go.", "«halt griffin go»", "Halt, griffin! Go"),
        ("Halt griffin.", '"halt, griffin!"', "Halt griffin"),
        ("O’Connor is well worn.", "oconnor well-worn", "O’Connor well worn"),
        ("She pays 2*3*4 crowns.", "2*3*4", "2*3*4"),
        ("Bo smiles ^_^", "^_^", "^_^"),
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


def bylines(user, query):
    return [one.get_text() for one in soup(search(user, query)).select(".hits .pills .soft")]


def test_it_finds_members_and_descriptions_but_no_address(cast):
    cast.campaign.description = "# Marsh\n- eels"
    cast.campaign.save()
    cast.aude.display_name, cast.aude.email = "Eelwife", "secret@example.org"
    cast.aude.save()
    character = CharacterFactory(campaign=cast.campaign, name="Wat", description="Sells eels.")
    ContactFactory(character=character, description="Buys *eels*.")
    CharacterFactory(description="Eels abroad.")
    assert bylines(cast.odo, "eel") == ["member", "character", "contact of Wat", "campaign"]
    assert found(cast.odo, "marsh", **{"in": "names"}) == ["Marsh • eels"]
    assert (bylines(cast.odo, "aude"), bylines(cast.gm, "secret")) == (["member"], [])


def test_it_finds_what_is_about_a_character_who_goes_unnamed(cast):
    character = CharacterFactory(campaign=cast.campaign, name="Wat Tyler")
    writing = Writing("He learns to swim.", "growth", character=character)
    add_entry(cast.campaign, actor=cast.gm, writing=writing)
    assert found(cast.odo, '"wat tyler" swim') == ["He learns to swim."]
    assert found(cast.odo, '"tyler wat" swim') == []


def test_hooks_notes_and_struck_text_are_found_only_by_those_who_may_read_them(cast):
    evening = Evening(cast)
    add_hook(cast.campaign, actor=cast.gm, text="# Eels hooked")
    write_notes(evening.session, actor=cast.gm, notes="Eels noted")
    evening.strike(evening.succeed(cast.aude, text="Eels struck"))
    send_back(evening.argue(cast.odo), actor=cast.gm, note="Eels queried")
    cast.campaign.visibility = "public"
    cast.campaign.save()
    assert [found(one, "eels") for one in (cast.gm, cast.aude, cast.odo, cast.spectator, None)] == [
        ["Eels struck", "Eels hooked", "Eels noted", "Eels queried"],
        *(["Eels struck"], ["Eels queried"], [], []),
    ]
    assert found(None, '"cannot be"') == ["It cannot be."]
    for link in soup(search(cast.gm, "eels")).select(".hits a"):
        assert "Eels" in client_for(cast.gm).get(link["href"]).text


def test_a_prompt_is_for_gms_until_it_is_answered(cast):
    evening = Evening(cast)
    text = evening.session.picks.get(kind="rumour").text
    assert (found(cast.gm, text), found(cast.odo, text)) == ([text], [])
    evening.argue(cast.odo)
    assert (found(cast.gm, text), found(cast.odo, text)) == ([text], [text])


def test_what_every_reader_may_find_can_be_asked_for_directly(cast, game):
    action, argument = act(game, cast.odo, "Eels."), Evening(cast).argue(cast.odo, text="Eels.")
    anyone = Viewer(cast.campaign)
    assert queries.matching_ids(searchable_posts(anyone), ["eel"]) == [action.post_id]
    assert queries.matching_ids(searchable_arguments(anyone), ["eel"]) == [argument.pk]
    assert hit_of(action.post).words == "Eels."
