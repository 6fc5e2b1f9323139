import pytest

from advancement.models import Entry, Hook
from advancement.services import arguing, deciding, sessions
from advancement.services.arguing import Claim
from campaigns.dice import loaded_die
from campaigns.services.characters import delete_character, update_character
from tests.advancement.moves import Evening, status
from tests.factories import CharacterFactory, ContactFactory
from tests.pages import client_for, refused, soup, words


def test_a2_one_argument_for_each_player_and_prompt_until_it_is_withdrawn(cast, evening):
    first = evening.argue(cast.odo)
    evening.argue(cast.odo, "hope")
    evening.argue(cast.aude)
    with refused("odo has already answered"):
        evening.argue(cast.odo)
    with refused("Only its author"):
        arguing.withdraw_argument(first, actor=cast.gm)
    arguing.withdraw_argument(first, actor=cast.odo)
    assert status(evening.argue(cast.odo)) == "waiting"


def test_a2_a_prompt_that_is_asked_in_both_phases_is_answered_once_in_each(cast, evening):
    far, phases = cast.campaign.prompts.get(kind="far_away"), ["pre_game", "post_game"]
    sessions.pick_prompts(evening.session, actor=cast.gm, picks=[(far.pk, one) for one in phases])
    for phase in phases:
        evening.move_to(phase)
        pick = evening.session.picks.get(phase=phase)
        made = arguing.make_argument(
            evening.session, actor=cast.odo, pick_id=pick.pk, claim=Claim("War.")
        )
        assert status(made) == "waiting"


@pytest.mark.parametrize("kind", ["growth", "bond"])
def test_a2_growth_and_bond_name_a_character_of_this_campaign(cast, aymer, kind):
    evening = Evening(cast, "post_game")
    with refused("Choose the character"):
        evening.argue(cast.odo, kind)
    with refused("from this campaign"):
        evening.argue(cast.odo, kind, character_id=CharacterFactory().pk)
    assert evening.succeed(cast.odo, kind, character_id=aymer.pk).entry.character == aymer


def test_a4_the_die_has_20_sides(cast, evening):
    argument = evening.judge(evening.argue(cast.odo))
    assert deciding.roll_argument(argument, actor=cast.odo, die=lambda sides: sides).die == 20


def test_a4_a5_a_success_enters_the_world_exactly_as_argued_and_a_failure_does_not(cast, evening):
    evening.succeed(cast.odo, text="Wolves.")
    evening.succeed(cast.odo, "hope", text="Gold.")
    evening.fail(cast.aude, text="Bears.")
    assert [entry.text for entry in Entry.objects.order_by("pk")] == ["Wolves.", "Gold."]
    assert [(hook.text, hook.status) for hook in Hook.objects.all()] == [("Wolves.", "open")]


def test_a6_a_failure_is_made_again_once_for_any_later_prompt_and_judged_afresh(cast, evening):
    failure = evening.fail(cast.odo, text="Wolves.", because="Winter.")
    with refused("later phase"):
        evening.argue(cast.odo, "hope", "", retry_of=failure.pk)
    later = Evening(cast)
    with refused("own earlier argument"):
        later.argue(cast.aude, "hope", "", retry_of=failure.pk)
    retry = later.argue(cast.odo, "hope", "", retry_of=failure.pk)
    assert (retry.text, retry.because, retry.target, retry.attempt) == (
        "Wolves.",
        "Winter.",
        None,
        2,
    )
    with refused("already been made again"):
        later.argue(cast.odo, "motive", "", retry_of=failure.pk)


def test_a7_an_edit_clears_the_target_and_answers_a_note(cast, evening):
    argument = evening.judge(evening.argue(cast.odo))
    assert arguing.edit_argument(argument, actor=cast.odo, claim=Claim(argument.text)).target == 11
    assert arguing.edit_argument(argument, actor=cast.odo, claim=Claim("Bears.")).target is None
    evening.judge(argument)
    sent_back = deciding.send_back(argument, actor=cast.gm, note="Why?")
    assert (sent_back.status, sent_back.target) == ("sent_back", None)
    assert (
        arguing.edit_argument(argument, actor=cast.odo, claim=Claim("Bears.", "Honey.")).status
        == "waiting"
    )


def test_a7_an_edit_of_the_why_alone_clears_the_target(cast, evening):
    argument = evening.judge(evening.argue(cast.odo, because="Winter."))
    claim = Claim(argument.text, "Famine.")
    edited = arguing.edit_argument(argument, actor=cast.odo, claim=claim)
    assert (edited.because, edited.target) == ("Famine.", None)


def test_a7_nobody_rolls_against_a_target_or_judges_a_text_that_they_did_not_see(cast, evening):
    argument = evening.judge(evening.argue(cast.odo), 4)
    seen = evening.version
    evening.judge(argument, 18)
    with refused("changed since"):
        deciding.roll_argument(argument, actor=cast.odo, seen=seen)
    seen = evening.version
    arguing.edit_argument(argument, actor=cast.odo, claim=Claim("I am king."))
    with refused("changed since"):
        evening.judge(argument, 2, seen=seen)
    seen = evening.version
    evening.argue(cast.aude)
    assert evening.judge(argument, 20, seen=seen).target == 20


def test_a7_after_the_roll_text_target_and_die_are_fixed(cast, evening):
    argument = evening.fail(cast.odo)
    for attempt in [
        lambda: evening.judge(argument, 2),
        lambda: deciding.send_back(argument, actor=cast.gm, note="No."),
        lambda: arguing.edit_argument(argument, actor=cast.odo, claim=Claim("Other.")),
        lambda: arguing.withdraw_argument(argument, actor=cast.odo),
        lambda: deciding.roll_argument(argument, actor=cast.gm),
    ]:
        with refused("already been rolled"):
            attempt()
    with refused("Only a real die"):
        deciding.correct_die(argument, actor=cast.gm, real_die=20)


def test_a8_a_strike_takes_back_the_entry_and_the_hook_and_leaves_the_roll(cast, evening):
    struck = evening.strike(evening.succeed(cast.odo))
    assert (struck.status, struck.die) == ("struck", 11)
    assert (Entry.objects.count(), Hook.objects.count()) == (0, 0)


def test_a8_a_strike_needs_a_reason_and_may_come_after_the_game_session_has_closed(cast, evening):
    made = [evening.succeed(cast.odo), evening.fail(cast.aude), evening.argue(cast.host)]
    evening.move_to("closed")
    with refused("The reason cannot be empty"):
        deciding.strike_argument(made[0], actor=cast.gm, reason=" ")
    assert [evening.strike(one).status for one in made] == ["struck"] * 3


def test_a8_a_new_contact_comes_with_a_success_and_goes_with_the_last_strike(cast, aymer):
    old = ContactFactory(character=aymer, name="Wat")
    evening, bond = Evening(cast, "post_game"), {"character_id": aymer.pk}
    evening.fail(cast.host, "bond", contact="Ghost", **bond)
    first = evening.succeed(cast.odo, "bond", contact="Jehanne", **bond)
    second = evening.succeed(cast.aude, "bond", contact=" jehanne", **bond)
    evening.strike(first)
    assert [contact.name for contact in aymer.contacts.all()] == ["Jehanne", "Wat"]
    evening.strike(second)
    evening.strike(evening.succeed(cast.odo, "bond", contact="wat", **bond))
    assert list(aymer.contacts.all()) == [old]


def test_a_character_with_a_history_cannot_be_deleted(cast, aymer):
    Evening(cast, "post_game").succeed(cast.odo, "growth", character_id=aymer.pk)
    with refused("has a history"):
        delete_character(aymer, actor=cast.gm)


def test_a9_unrolled_arguments_lapse_after_a_warning_and_revive_on_reopening(cast, evening):
    rolled, judged = evening.fail(cast.host), evening.judge(evening.argue(cast.odo))
    retried = evening.argue(cast.aude)
    with refused("2 unrolled arguments would lapse"):
        evening.move_to("at_table", confirm=False)
    evening.move_to("post_game")
    assert [status(one) for one in (rolled, judged, retried)] == ["failed", "lapsed", "lapsed"]
    with refused("pre-game phase is not open"):
        evening.argue(cast.odo, "hope")
    evening.argue(cast.aude, "elsewhere", "", retry_of=retried.pk)
    evening.move_to("pre_game")
    assert [status(one) for one in (judged, retried)] == ["judged", "lapsed"]


def test_a9_closing_lapses_the_unrolled_arguments_of_the_post_game(cast):
    evening = Evening(cast, "post_game")
    argument = evening.argue(cast.odo, "elsewhere")
    with refused("1 unrolled argument would lapse"):
        evening.move_to("closed", confirm=False)
    evening.move_to("closed")
    assert status(argument) == "lapsed"


def test_a10_a_gm_argues_for_a_player_with_or_without_an_account(cast, evening, aymer):
    for_odo = evening.at_table(aymer, real_die="11")
    assert (for_odo.author, for_odo.entered_by, for_odo.status) == (cast.odo, cast.gm, "succeeded")
    newcomer = evening.at_table(None, new_character="Dame Isaut", die=loaded_die(3))
    assert (newcomer.speaker, newcomer.die, newcomer.die_is_real) == ("Dame Isaut", 3, False)
    for character in (aymer, newcomer.character):
        with refused("already answered"):
            evening.at_table(character)
    retry = Evening(cast).at_table(newcomer.character, text="", claim={"retry_of": newcomer.pk})
    assert (retry.text, retry.attempt) == ("Wolves.", 2)


@pytest.mark.parametrize("by_another", [False, True])
def test_a10_characters_that_any_gm_keeps_each_get_their_own_argument(cast, evening, by_another):
    keeper = cast.member("gervase", "gm") if by_another else cast.gm
    kept = CharacterFactory.create_batch(2, campaign=cast.campaign, owner=keeper)
    assert [evening.at_table(one).speaker for one in kept] == [one.name for one in kept]


def test_a10_a_refused_die_leaves_nothing_behind(cast, evening):
    with refused("The real die must be a whole number from 1 to 20, not “25”"):
        evening.at_table(None, new_character="Dame Isaut", real_die="25")
    assert not cast.campaign.characters.exists()


def test_a10_a_corrected_die_is_on_record_and_the_world_follows_it(cast, evening, aymer):
    argument = evening.at_table(aymer, real_die=1)
    deciding.correct_die(argument, actor=cast.gm, real_die=17)
    assert (Entry.objects.count(), Hook.objects.count()) == (1, 1)
    assert deciding.correct_die(argument, actor=cast.gm, real_die=7).mistyped_dice == [1, 17]
    assert (Entry.objects.count(), Hook.objects.count()) == (0, 0)
    Evening(cast).argue(cast.odo, text="", retry_of=argument.pk)
    with refused("made again since"):
        deciding.correct_die(argument, actor=cast.gm, real_die=20)


def test_a10_only_a_gm_rolls_for_someone_else_or_enters_a_die(cast, evening):
    argument = evening.judge(evening.argue(cast.odo))
    with refused("Only its author, or a GM"):
        deciding.roll_argument(argument, actor=cast.aude)
    with refused("Only a GM can enter a real die"):
        deciding.roll_argument(argument, actor=cast.odo, real_die=20)
    assert deciding.roll_argument(argument, actor=cast.gm).rolled_by == cast.gm


def test_a10_what_was_entered_for_a_character_counts_for_whoever_comes_to_play_them(cast, evening):
    isaut = CharacterFactory(campaign=cast.campaign)
    miss, other = (evening.at_table(isaut, kind, real_die=1) for kind in ("rumour", "hope"))
    update_character(isaut, actor=cast.gm, name=isaut.name, description="", owner=cast.aude)
    for again in (lambda: evening.argue(cast.aude), lambda: evening.at_table(isaut)):
        with refused("already answered"):
            again()
    aude, prompts = client_for(cast.aude), evening.session.picks.filter(phase="pre_game").count()
    assert len(soup(aude.get(evening.path)).select(".answer")) == prompts - 2
    assert f"aude2 of {prompts}" in words(client_for(cast.gm).get(evening.path), ".tally")

    later = Evening(cast)
    assert words(aude.get(later.path), ".retry").count("Wolves.") == 2
    assert "Wolves." in words(aude.get(f"{later.path}arguments/?prompt={later.pick('motive')}"))
    with refused("own earlier argument"):
        later.argue(cast.odo, text="", retry_of=miss.pk)
    assert later.argue(cast.aude, text="", retry_of=miss.pk).attempt == 2
    assert later.at_table(isaut, "hope", "", {"retry_of": other.pk}).attempt == 2


def test_a10_a_gms_own_argument_is_apart_from_those_of_the_characters_they_keep(cast, evening):
    evening.at_table(CharacterFactory(campaign=cast.campaign, owner=cast.gm))
    assert status(evening.argue(cast.gm)) == "waiting"


@pytest.mark.parametrize(("phase", "outcome"), [("pre_game", "waiting"), ("closed", "lapsed")])
def test_a9_a_lapsed_try_revives_when_its_retry_goes_if_its_phase_is_open(
    cast, evening, phase, outcome
):
    tries = [evening.argue(player) for player in (cast.odo, cast.aude)]
    evening.move_to("at_table")
    later = Evening(cast)
    withdrawn, struck = (later.argue(one.author, text="", retry_of=one.pk) for one in tries)
    evening.move_to(phase)
    version = evening.version
    arguing.withdraw_argument(withdrawn, actor=cast.odo)
    later.strike(struck)
    assert [status(one) for one in tries] == [outcome] * 2
    assert (evening.version > version) == (outcome == "waiting")
