"""Taking a success back, and trying a failure again, after people have built on it."""

import pytest

from advancement.models import Argument, Entry, GameSession, Hook
from advancement.services import deciding, hooks
from advancement.services.arguing import Claim, edit_argument
from advancement.services.chronicle import Writing, add_entry
from campaigns.models import Contact
from campaigns.services.characters import update_contact
from tests.advancement.moves import Evening
from tests.campaigns.admin import run
from tests.factories import CharacterFactory, ContactFactory
from tests.pages import as_opened, client_for, typed, words


@pytest.fixture
def aymer(cast):
    return CharacterFactory(campaign=cast.campaign, name="Aymer", owner=cast.odo)


def undo(cast, argument, how):
    sent = {"correct-die": {"die": 1}, "strike": {"reason": "No."}}[how]
    page = client_for(cast.gm).post(f"/arguments/{argument.pk}/{how}/", sent, follow=True)
    assert not Entry.objects.exists()
    return words(page, ".flash")


@pytest.mark.parametrize("how", ["correct-die", "strike"])
@pytest.mark.parametrize(
    ("name", "description", "stays"), [("Wat", "", 0), ("Wat", "A cook.", 1), ("Walter", "", 1)]
)
def test_a_contact_stays_if_anyone_has_written_about_them(
    cast, aymer, how, name, description, stays
):
    bond = Evening(cast, "post_game").at_table(aymer, "bond", claim={"contact": "Wat"}, real_die=20)
    update_contact(Contact.objects.get(), actor=cast.odo, name=name, description=description)
    assert (f"The contact {name} stays" in undo(cast, bond, how)) == stays
    assert Contact.objects.count() == stays


@pytest.mark.parametrize("how", ["correct-die", "strike"])
@pytest.mark.parametrize("work", ["none", "reworded", "planned", "used"])
def test_a_hook_stays_if_a_gm_has_worked_on_it(cast, aymer, how, work):
    evening = Evening(cast)
    rumour = evening.at_table(aymer, real_die=20)
    hooks.update_hook(
        Hook.objects.get(),
        actor=cast.gm,
        text="Dire wolves." if work == "reworded" else None,
        session=evening.session if work == "planned" else None,
        used=work == "used",
    )
    assert ("Its hook stays" in undo(cast, rumour, how)) == (work != "none")
    assert Hook.objects.exists() == (work != "none")


def test_the_admin_says_what_a_strike_leaves(cast, aymer):
    rumour = Evening(cast).at_table(aymer, real_die=20)
    hooks.update_hook(Hook.objects.get(), actor=cast.gm, session=None, used=True)
    assert "Its hook stays" in words(run(cast.gm, rumour, "strike", reason="No."))
    assert "A rumour that was struck" in words(client_for(cast.gm).get("/c/picardy/hooks/"))


@pytest.mark.parametrize("sent", [{"text": ""}, {"text": "Again.", "contact": "Wat"}])
def test_a_retry_follows_a_contact_who_was_renamed(cast, aymer, sent):
    wat = ContactFactory(character=aymer, name="Wat")
    first = Evening(cast, "post_game").fail(cast.odo, "bond", character_id=aymer.pk, contact="Wat")
    update_contact(wat, actor=cast.odo, name="Walter", description="")
    later = Evening(cast, "post_game")
    offer = f"{later.path}arguments/?prompt={later.pick('bond')}&retry_of={first.pk}"
    assert typed(client_for(cast.odo).get(offer), "contact") == "Walter"
    later.succeed(cast.odo, "bond", retry_of=first.pk, **sent)
    assert (Entry.objects.get().contact, Contact.objects.count()) == (wat, 1)


def test_an_edit_follows_a_contact_who_was_renamed_and_keeps_its_target(cast, aymer):
    wat, evening = ContactFactory(character=aymer, name="Wat"), Evening(cast, "post_game")
    bond = evening.judge(evening.argue(cast.odo, "bond", character_id=aymer.pk, contact="Wat"))
    update_contact(wat, actor=cast.odo, name="Walter", description="")
    bond = edit_argument(bond, actor=cast.odo, claim=Claim(bond.text, contact="Wat"))
    assert (bond.contact, bond.target) == (wat, 11)


@pytest.mark.parametrize("chosen", ["Aymer", "Isaut"])
@pytest.mark.parametrize("text", ["", "Reworded."])
def test_a_growth_retried_at_the_table_keeps_its_maker_and_its_character(cast, aymer, chosen, text):
    isaut = CharacterFactory(campaign=cast.campaign, name="Isaut", owner=cast.aude)
    first = Evening(cast, "post_game").fail(cast.odo, "growth", character_id=isaut.pk)
    speaker = cast.campaign.characters.get(name=chosen)
    again = Evening(cast, "post_game").at_table(
        speaker, "growth", text, {"retry_of": first.pk}, real_die=20
    )
    assert (again.author, again.character, Entry.objects.get().character) == (
        cast.odo,
        isaut,
        isaut,
    )


def test_the_tries_of_a_rumour_share_the_hook_that_a_gm_made(cast, aymer):
    first = Evening(cast).fail(cast.odo)
    hook = hooks.hook_failed_rumour(first, actor=cast.gm)
    second = Evening(cast).fail(cast.odo, text="", retry_of=first.pk)
    assert "Make a hook" not in client_for(cast.gm).get(second.get_absolute_url()).text
    third = Evening(cast).at_table(aymer, text="Bears.", claim={"retry_of": second.pk}, real_die=20)
    assert hooks.hook_failed_rumour(first, actor=cast.gm) == hook
    assert list(Hook.objects.values_list("pk", "argument", "text")) == [
        (hook.pk, third.pk, "Bears.")
    ]
    deciding.correct_die(Argument.objects.get(pk=third.pk), actor=cast.gm, real_die=1)
    assert (Hook.objects.get(), Hook.objects.get().text) == (hook, first.text)


def test_a_game_session_is_not_deleted_from_under_its_entries(cast):
    session, client = Evening(cast).session, client_for(cast.gm)
    path = f"/sessions/{session.pk}/delete/"
    form = as_opened(client.get(path))
    add_entry(cast.campaign, actor=cast.gm, writing=Writing("The ford.", session=session))
    page = client.post(path, form)
    assert (page.status_code, "It has 1 chronicle entry" in words(page)) == (409, True)
    assert Entry.objects.get().session == GameSession.objects.get()


def test_a_gm_prints_a_players_copy_of_the_brief(cast):
    evening, client = Evening(cast), client_for(cast.gm)
    evening.succeed(cast.odo, "hope", "An armourer.")
    hooks.add_hook(cast.campaign, actor=cast.gm, text="MARKER", session=evening.session)
    client.post(f"{evening.path}notes/", {"notes": "MARKER"})
    own, theirs = (
        client.get(f"{evening.path}brief/{query}").text for query in ("", "?for=players")
    )
    assert (own.count("MARKER"), 'href="?for=players"' in own) == (2, True)
    assert ("MARKER" in theirs, "An armourer." in theirs) == (False, True)
