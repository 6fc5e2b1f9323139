"""E1 to E3, and what a story's mail holds."""

import re

import pytest

from campaigns.models import User
from campaigns.refusal import Refusal
from campaigns.services.members import change_role, remove_member
from matrix.models import Action, Game, Post, Roll
from matrix.rules.replies import read_reply
from matrix.rules.world import Element, Move, World
from matrix.services.players import step_out
from matrix.services.remarks import add_remark
from tests.factories import AWKWARD, GameFactory
from tests.mail.programs import envelope, part_of
from tests.matrix.moves import act, confirm, correct, deny, now, read, story, veto
from tests.pages import client_for, soup, words


def newest():
    return Action.objects.latest("pk")


def test_a_story_is_one_thread_that_opens_with_the_scenario_and_the_rules(post, cast, game):
    post.to(cast.odo)
    first = act(game, cast.aude, "She *runs*.", moves=(Move("Perrette", "The Abbey"),))
    post.to(cast.odo)
    deny(first, cast.host)
    opening, second, third = post.to(cast.odo)
    for subtype in ("plain", "html"):
        for words_in_it in (
            "The mill has stopped.",
            "Who stopped",
            "A monk.",
            "Chris Engle",
            "M23",
        ):
            assert words_in_it in part_of(opening, subtype)
        assert "M23" not in part_of(second, subtype)
    assert 'href="#' not in part_of(opening, "html")
    assert "<em>runs</em>" in part_of(second, "html")
    assert "The Abbey: Perrette" in part_of(second)
    assert "2 and 4 make 6, so #1 is denied" in part_of(third)
    assert len(re.findall("^- ", part_of(second), re.MULTILINE)) == 3
    ids = [mail["Message-ID"].strip() for mail in (opening, second, third)]
    assert (third["References"].split(), third["In-Reply-To"].strip()) == (ids[:2], ids[1])
    assert third["Subject"] == f"Re: {opening['Subject']}" == "Re: [Tiltyard] The Stopped Wheel"


def test_every_post_is_mailed_once_even_if_it_was_read_but_not_for_ones_own(post, cast, game):
    post.to(cast.odo)
    act(game, cast.odo, "Mine.")
    assert len(post.to(cast.odo)) == 1
    act(game, cast.aude, "Hers.")
    read(game, cast.odo)
    assert re.search("(?s)Mine.*Hers", post.text(cast.odo))
    act(game, cast.host, "His.")
    assert "Hers." not in post.text(cast.odo)
    step_out(game, actor=cast.odo)
    act(game, cast.aude)
    assert len(post.to(cast.odo)) == 3


def test_a_correction_and_a_veto_are_told_once_and_vetoed_words_never(post, cast, game):
    action = act(game, cast.aude, "Teh wheel.")
    post.to(cast.odo)
    correct(action, cast.aude, "MARKER")
    assert "MARKER" in post.text(cast.odo)
    veto(action, cast.host)
    assert "#1 was vetoed by hugh" in post.text(cast.odo)
    assert "MARKER" not in part_of(post.last(cast.odo), "html") + post.text(cast.odo)
    act(game, cast.host)
    assert "vetoed" not in post.text(cast.odo)


def test_a_long_backlog_is_cut_to_its_newest_posts_and_says_so(post, cast, game):
    for number in range(52):
        add_remark(game, actor=cast.aude, text=f"Remark {number}.")
    text = post.text(cast.odo)
    assert "2 earlier posts are on the site." in text
    assert re.findall(r"Remark (\d+)", text) == [str(number) for number in range(2, 52)]


def test_what_people_wrote_stays_text(post, cast, game):
    User.objects.filter(pk=cast.aude.pk).update(display_name=AWKWARD + "{x}")
    Game.objects.update(title=AWKWARD, backstory="<img src=x>")
    act(game, cast.aude, "<script>alert(1)</script>")
    add_remark(game, actor=User.objects.get(pk=cast.aude.pk), text="<img src=y>")
    page = soup(part_of(post.last(cast.odo), "html"))
    assert page.select("script, img, fils") == []
    assert AWKWARD in page.h1.text


@pytest.mark.parametrize(
    ("typed", "focus", "text"),
    [
        ("about the abbey:\nPerrette waits.", "The Abbey", "Perrette waits."),
        ("About Anselm: He sees Perrette.", "Anselm", "He sees Perrette."),
        ("At the mill, Perrette waits.", "The Mill", None),
        ("ANSELM's bell wakes Perrette.", "Anselm", None),
        ("About midnight: it rains on Anselmo.", "The Abbey", None),
        ("Roll the barrel downhill", "The Abbey", None),
    ],
)
def test_the_focus_is_named_or_found_or_carried_on(post, cast, game, typed, focus, text):
    act(game, cast.aude, focus="The Abbey")
    answer = post.answer(cast.odo, typed)
    assert (newest().focus, newest().text) == (focus, text or typed)
    assert f"posted as #2, about {focus}" in answer
    assert newest().text in answer
    assert f"https://games.example.org/actions/{newest().pk}/correct/" in answer


def test_a_post_says_that_it_came_by_mail(post, cast, game):
    act(game, cast.aude)
    post.answer(cast.odo, "Perrette sings.")
    post.answer(cast.odo, "ooc: Back on Monday.")
    assert Post.objects.latest("pk").kind == "remark"
    page = client_for(cast.aude).get(game.get_absolute_url())
    assert ["By mail" in words(page, f"#post-{n}") for n in (3, 4, 5)] == [False, True, True]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("It rains.", "names none"),
        ("About Perette:\nShe waits.", "“Perette”, is not in the story"),
        ("Roll", "no action for a roll"),
        ("Unsubscribe", "To get no more mail"),
        ("ROLL\n\nAnd then Perrette falls.", "has more text below it"),
        ("Perrette " + "waits " * 300 + "on.", "at most 300 words"),
        ("Perrette goes.\nMove: Perrette to Paris", "“Paris”, which is not a location"),
        ("Remark: " + "chat " * 60 + "on.", "at most 280"),
        pytest.param("Go.\n" + "New thing: X\n" * 2000 + "Move: X", "at most 20,000", id="huge"),
    ],
)
def test_a_refusal_comes_back_with_its_reason_and_the_whole_text(post, cast, game, typed, reason):
    answer = post.answer(cast.odo, typed)
    assert (reason in answer, typed in answer, now(game).post_count) == (True, True, 2)
    assert "posted as #1" in post.answer(cast.odo, "Perrette tries again.")


def test_lines_at_the_end_bring_in_and_move(post, cast, game):
    post.answer(
        cast.odo,
        "Guy rides in.\n\nNew character: Guy: A knight: poor.\nnew location: Road to Rome\n"
        "Move: Guy to Road to Rome.",
    )
    guy = now(game).world.find("Guy")
    assert (story(game), newest().focus) == (["Guy rides in."], "Guy")
    assert (guy.description, guy.place) == ("A knight: poor.", "Road to Rome")


def test_an_action_that_crossed_others_is_posted_and_its_receipt_shows_them(post, cast, game):
    mail = post.last(cast.odo)
    act(game, cast.aude, "Hers came first.")
    post.answer(cast.odo, "Perrette sings.", mail)
    assert story(game) == ["Hers came first.", "Perrette sings."]
    assert "Nobody adds twice running" in post.answer(cast.odo, "Perrette dances.", mail)


def test_a_roll_is_against_the_newest_action_of_its_mail_or_none(post, cast, game):
    act(game, cast.aude)
    old = post.last(cast.odo)
    second = act(game, cast.host)
    uncorrected = post.last(cast.odo)
    correct(second, cast.host, "Something worse.")
    assert "Only the latest addition" in post.answer(cast.odo, "Roll", old)
    assert "has changed since you saw it" in post.answer(cast.odo, "Roll", uncorrected)
    assert "has changed since you saw it" in post.answer(cast.odo, "Rewrite: No.", uncorrected)
    assert not Roll.objects.exists()
    answer = post.answer(cast.odo, "roll.")
    roll = Roll.objects.get(action=second, roller=cast.odo)
    assert f"You rolled. {roll} make {roll.total}, so #2 is {roll.verdict}." in answer


def test_a_rewrite_replaces_the_action_of_its_mail_and_keeps_what_it_leaves_out(post, cast, game):
    act(game, cast.aude, "She goes.", moves=(Move("Perrette", "The Abbey"),))
    mail = post.last(cast.odo)
    confirm(act(game, cast.host, "Later."), cast.aude)
    assert "rewrite of #1 is posted as #3" in post.answer(cast.odo, "Rewrite:\nAnselm calls.", mail)
    assert story(game) == ["Anselm calls.", "Later."]
    assert (newest().focus, newest().moves) == ("Perrette", [["Perrette", "The Abbey"]])


def test_the_usual_choice_can_be_answered_and_a_reply_brings_the_next_mail(post, cast, game):
    for turn in range(3):
        act(game, cast.host, f"Host {turn}.")
        assert f"Host {turn}." in post.text(cast.aude)
        post.answer(cast.aude, f"Perrette {turn}.")
    assert (len(story(game)), len(post.to(cast.aude))) == (6, 6)


def test_a_mail_about_several_games_has_a_link_for_each(post, cast, game, receive):
    other = GameFactory(campaign=cast.campaign, host=cast.host)
    [mail] = post.to(cast.aude)
    assert part_of(mail).count("M23") == 1
    assert "Use the reply link" in post.answer(cast.aude, "Perrette sings.")
    links = re.findall(r"/games/(\d+)/\n(?s:.*?)mailto:(.*)\?subject=(.*)", part_of(mail))
    for (pk, address, subject), plus in zip(links, (True, False), strict=True):
        headers = {"To": address} if plus else {"To": "play@example.org", "Subject": subject}
        (message := envelope(mail, **headers)).set_content(f"Perrette is in {pk}.")
        receive(message)
    assert [story(one) for one in (game, other)] == [
        [f"Perrette is in {one.pk}."] for one in (game, other)
    ]


def test_rights_are_as_they_are_when_the_reply_comes(post, cast, game):
    mail = post.last(cast.odo)
    change_role(cast.membership(cast.odo), actor=cast.gm, role="spectator")
    assert "Spectators watch" in post.answer(cast.odo, "Perrette sings.", mail)
    assert post.last(cast.odo)["Reply-To"] is None
    remove_member(cast.membership(cast.odo), actor=cast.gm)
    act(game, cast.aude, "MARKER")
    answer = post.answer(cast.odo, "Perrette sings.", mail)
    assert ("no longer in it" in answer, "sings" in answer, "MARKER" in answer) == (
        True,
        True,
        False,
    )
    assert story(game) == ["MARKER"]


def test_plain_mail_keeps_links_and_quotations(post, cast, game):
    act(game, cast.aude, "See [the map](https://example.org/m).\nIt is *old*.\n\n> Keep out")
    said = "See the map <https://example.org/m>.\nIt is old.\n\n> Keep out\n"
    assert said in post.text(cast.odo)


@pytest.mark.parametrize("text", ["Roll #1", "roll against 1.", "Roll 2d6", "Rewrite #1: It stops"])
def test_a_numbered_roll_or_rewrite_is_not_posted_as_an_action(post, cast, game, text):
    act(game, cast.aude, "The wheel turns.")
    assert "takes no number" in post.answer(cast.odo, text)
    assert game.actions.count() == 1


MILL = World((Element("Perrette", "character", ""), Element("The Mill", "location", "")))


@pytest.mark.parametrize(
    ("typed", "deed", "text"),
    [
        *(
            (roll, "roll", "")
            for roll in ("“Roll”", "*Roll*", "Roll, please!", "I roll against it")
        ),
        ("Rewrite\nShe stays.", "rewrite", "She stays."),
        ("Rewrite - She stays.", "rewrite", "She stays."),
        ("**Rewrite:** *She* stays.", "rewrite", "*She* stays."),
        ("Rewrite:“Stay,” she says.", "rewrite", "“Stay,” she says."),
        ("(OOC: Away (again))", "remark", "Away (again)"),
        ("[OOC] Away :)", "remark", "Away :)"),
        ("Rewrite the will, says Perrette.", "action", None),
        ("Perrette shouts.\nMove: or be moved!\nNobody does.", "action", None),
    ],
)
def test_an_order_is_understood_as_people_write_it(typed, deed, text):
    reply = read_reply(typed, MILL)
    assert (reply.deed, reply.telling.text) == (deed, typed if text is None else text)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("She goes.\nMove: Perrette to the mill\n\nCheers,\nGuy", "effects-not-last"),
        ("New character: Guy: A knight\nGuy greets Perrette.", "effects-not-last"),
        ("Perrette hides.\n\n(OOC: away until Monday)", "action-and-remark"),
        ("“Roll against #1”", "numbered"),
    ],
)
def test_an_order_out_of_its_place_is_not_posted_as_story(typed, code):
    with pytest.raises(Refusal) as refused:
        read_reply(typed, MILL)
    assert refused.value.code == code


def test_a_misspelt_focus_is_not_taken_for_story():
    assert read_reply("about perette: She runs.", MILL, "The Mill").telling.focus == "perette"
