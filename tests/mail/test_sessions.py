"""E4, and what a game session's mail holds."""

import pytest

from advancement.models import Argument
from advancement.rules.replies import Answer, Roll, Target, read_reply
from advancement.services.deciding import send_back
from advancement.services.sessions import pick_prompts
from tests.advancement.moves import Evening, status
from tests.factories import CharacterFactory
from tests.mail.programs import PROGRAMS, part_of
from tests.pages import client_for, words


@pytest.fixture
def evening(cast, post):
    return Evening(cast)


def picks_of(evening, phase="pre_game"):
    return list(evening.session.picks.filter(phase=phase))


def number_of(evening, kind, phase="pre_game"):
    return [pick.kind for pick in picks_of(evening, phase)].index(kind) + 1


def test_each_choice_of_mail_has_the_prompts_themselves(post, cast, evening):
    for user in (cast.odo, cast.aude):
        [mail] = post.to(user)
        for number, pick in enumerate(picks_of(evening), 1):
            assert f"{number}. {pick.text}" in part_of(mail)


@pytest.mark.parametrize("program", PROGRAMS)
def test_one_reply_answers_several_prompts(post, cast, evening, program):
    typed = "1. Wolves come.\n\n40 of them.\nbecause: It is winter,\nand cold.\n\n3) A hermit."
    answer = post.answer(cast.aude, typed, program=program)
    first, _, third, *_ = picks_of(evening)
    assert list(Argument.objects.order_by("pk").values_list("pick", "text", "because")) == [
        (first.pk, "Wolves come.\n\n40 of them.", "It is winter,\nand cold."),
        (third.pk, "A hermit.", ""),
    ]
    assert ("A hermit." in answer, f"1. {first.text}" in answer) == (True, False)
    assert "By mail" in words(client_for(cast.gm).get(evening.path), ".argument")


def test_a_lone_prompt_needs_no_number_and_several_do(post, cast, evening):
    answer = post.answer(cast.odo, "Wolves come.")
    assert "Your reply was not posted. Some of its words answer no prompt" in answer
    only = picks_of(evening)[1]
    pick_prompts(evening.session, actor=cast.gm, picks=[(only.prompt_id, "pre_game")])
    assert "Prompt 1 is no longer asked" in post.answer(cast.odo, "1 Wolves.", post.to(cast.odo)[0])
    post.answer(cast.odo, "Wolves come.")
    assert Argument.objects.get().pick == only


def test_each_answer_stands_or_falls_alone(post, cast, evening):
    mail = post.last(cast.odo)
    post.answer(cast.odo, "1. First.")
    answer = post.answer(cast.odo, "1. Again.\n\n2. Second.\n\n9. Ninth.", mail)
    for said in ("already answered", "no open prompt numbered 9", "1. Again.", "is posted"):
        assert said in answer
    assert [one.text for one in Argument.objects.order_by("pk")] == ["First.", "Second."]


def test_the_character_is_the_senders_only_one_unless_it_is_named(post, cast, evening):
    evening.move_to("post_game")
    growth, bond = (number_of(evening, kind, "post_game") for kind in ("growth", "bond"))
    other = CharacterFactory(campaign=cast.campaign, name="Sir Guy")
    assert "one of these: Sir Guy" in post.answer(cast.odo, f"{growth}. He learns.")
    own = CharacterFactory(campaign=cast.campaign, owner=cast.odo)
    post.answer(
        cast.odo, f"{growth}. He learns.\n\n{bond}. Friends.\nCharacter: sir guy\nContact: Bo"
    )
    assert list(Argument.objects.order_by("pk").values_list("character", "contact_name")) == [
        (own.pk, ""),
        (other.pk, "Bo"),
    ]


def test_the_gm_sets_a_target_and_its_author_rolls(post, cast, evening):
    argument = evening.argue(cast.aude, because="they are hungry")
    assert "Wolves are about.\n\nBecause: they are hungry" in post.text(cast.gm)
    assert "from 1 to 20" in post.answer(cast.gm, "Target 21")
    post.answer(cast.gm, "target 11")
    assert "Needs 11 or more" in post.text(cast.aude)
    answer = post.answer(cast.aude, "Roll")
    argument.refresh_from_db()
    result = f"Needed 11, and rolled {argument.die}."
    assert [result in text for text in (answer, post.text(cast.gm), post.text(cast.odo))] == [
        True
    ] * 3


def test_several_go_by_their_numbers(post, cast, evening):
    first, second = (evening.argue(cast.odo, pick.kind) for pick in picks_of(evening)[:2])
    assert "Say which: “1 Target 11”" in post.answer(cast.gm, "Target 5")
    post.answer(cast.gm, "2 Target 20\n1 Target 1")
    assert "Say which: “Roll 1”" in post.answer(cast.odo, "Roll")
    assert "Needed 1, and rolled" in post.answer(cast.odo, "Roll 1")
    assert (status(first), status(second)) == ("succeeded", "judged")
    assert "no argument to judge" in post.answer(cast.odo, "2 Target 1")


def test_a_gms_numbers_last_from_one_mail_to_the_next(post, cast, evening):
    kinds = [pick.kind for pick in picks_of(evening)]
    for kind in kinds[:3]:
        evening.argue(cast.odo, kind)
    assert "from 1 to 20, not" in post.answer(cast.gm, "1 Target 11\n2 Target 25")
    evening.argue(cast.odo, kinds[3])
    post.answer(cast.gm, "2 Target 15")
    assert list(Argument.objects.order_by("pk").values_list("target", flat=True)) == [
        11,
        15,
        None,
        None,
    ]


def test_a_target_and_a_roll_hold_only_for_what_their_mail_showed(post, cast, evening):
    argument = evening.argue(cast.odo)
    to_judge = post.last(cast.gm)
    evening.judge(argument, 5)
    to_roll = post.last(cast.odo)
    evening.judge(argument, 19)
    assert "has changed since you saw it" in post.answer(cast.odo, "Roll", to_roll)
    assert "has changed since you saw it" in post.answer(cast.gm, "Target 2", to_judge)
    assert Argument.objects.values_list("target", "die").get() == (19, None)


def test_what_is_sent_back_is_answered_again_and_its_note_is_private(post, cast, evening):
    argument = evening.argue(cast.aude, because="They are hungry.")
    send_back(argument, actor=cast.gm, note="MARKER")
    assert ("MARKER" in post.text(cast.aude), "MARKER" in post.text(cast.odo)) == (True, False)
    assert "To rework what was sent back" in post.text(cast.aude)
    post.answer(cast.aude, f"{number_of(evening, 'rumour')}. Just one wolf.")
    assert Argument.objects.values_list("text", "because", "note").get() == (
        "Just one wolf.",
        "They are hungry.",
        "",
    )


def test_a_late_answer_comes_back(post, cast, evening):
    mail = post.last(cast.odo)
    evening.move_to("closed")
    answer = post.answer(cast.odo, "1. Too late.", mail)
    assert ("is not open" in answer, "1. Too late." in answer) == (True, True)


@pytest.mark.parametrize(
    ("typed", "item"),
    [
        ("“Roll”", Roll(None)),
        ("Roll 2 please.", Roll(2)),
        ("3 - Target 7", Target(3, "7")),
        ('"Target 11"', Target(None, "11")),
        ("2 - I owe money.", Answer(2, {"text": ["I owe money."]})),
        ("2. A relic. Because: Bo said", Answer(2, {"text": ["A relic."], "because": ["Bo said"]})),
    ],
)
def test_an_order_is_understood_as_people_write_it(typed, item):
    assert read_reply(typed, [2]) == [item]


def test_a_character_is_asked_for_only_where_a_prompt_takes_one(post, cast, evening):
    assert "Character:" not in post.text(cast.odo)
    evening.move_to("post_game")
    assert "line says whom it is about" in post.text(cast.odo)
