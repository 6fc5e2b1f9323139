"""W1, W2 and W7."""

import pytest

from campaigns.models import Character, Contact, Picture
from campaigns.services import characters, merging
from campaigns.services import world as entries
from tests.advancement.moves import Evening
from tests.api.calling import Bot
from tests.factories import CharacterFactory, ContactFactory, KnightFactory
from tests.matrix.moves import act
from tests.pages import as_opened, client_for, refused, soup, words
from tests.pictures import hang
from tests.world.moves import add, happened

NEW = "/c/picardy/world/new/"


def test_a_hidden_entry_takes_no_match_until_it_is_revealed(cast, game):
    guy, younger = add(cast, "Guy"), add(cast, "Guy the Younger", hidden=True)
    act(game, cast.odo, "Guy the Younger sings.")
    assert happened(guy) == happened(younger) == ["Guy the Younger sings."]
    entries.reveal_entry(younger, actor=cast.gm)
    assert happened(guy) == []
    entries.hide_entry(younger, actor=cast.gm)
    assert happened(guy) == ["Guy the Younger sings."]


def test_a_hidden_person_cannot_be_linked_and_a_linked_one_cannot_be_hidden(cast, game):
    hidden, aymer = (
        add(cast, "Guy", hidden=True),
        CharacterFactory(campaign=cast.campaign, owner=cast.odo),
    )
    with refused("Choose a character from this campaign"):
        Evening(cast, "post_game").argue(cast.odo, "growth", character_id=hidden.pk)
    with refused("Choose another person"):
        characters.create_contact(aymer, actor=cast.odo, name="", person=hidden)
    tied, knighted = add(cast, "Wat"), add(cast, "Alix")
    characters.create_contact(aymer, actor=cast.odo, name="", person=tied)
    KnightFactory(campaign=cast.campaign, character=knighted)
    for entry in (tied, knighted, aymer, add(cast, "Perrette")):
        with refused("already linked in play"):
            entries.hide_entry(entry, actor=cast.gm)


def test_a_players_namesake_stands_and_the_gm_sees_what_a_merge_would_reveal(cast):
    hidden = add(cast, "Guy", hidden=True, description="A spy.", secret="For Knolles.")
    player, gm = client_for(cast.odo), client_for(cast.gm)
    path = player.post(NEW, {"kind": "person", "name": "guy", "description": "A cook."}).url
    theirs = Character.objects.get()
    with refused("Merge the two"):
        entries.reveal_entry(hidden, actor=cast.gm)
    offer = soup(gm.get("/c/picardy/world/")).select_one(".notice a[hx-get]")["href"]
    form = gm.get(offer)
    assert "Players will see the description: A spy." in words(form)
    entries.update_entry(hidden, actor=cast.gm, description="A spy, and worse.")
    held = gm.post(offer, as_opened(form))
    assert (held.status_code, theirs.description) == (409, Character.objects.get().description)
    assert gm.post(offer, as_opened(held)).url == path
    page = words(player.get(path))
    assert "A cook." in page
    assert "A spy, and worse." in page
    assert "Knolles" not in page
    assert "Knolles" in words(gm.get(path))


def test_a_merge_that_reveals_nothing_is_made_at_once_and_an_open_form_keeps_its_text(cast):
    going, kept, gm = add(cast, "Ann"), add(cast, "Anne"), client_for(cast.gm)
    path = f"/world/{going.pk}/"
    opened = as_opened(gm.get(f"{path}merge/")) | {"into": kept.pk}
    assert gm.post(f"{path}merge/", opened).url == kept.get_absolute_url()
    late = words(gm.post(f"{path}edit/", {"secret": "A long note."}))
    assert "This has gone since" in late
    assert "A long note." in late
    assert Bot(cast.odo).get(path).json()["id"] == kept.pk


def test_adding_an_entry_gives_no_hold_on_anothers_character(cast):
    aymer = CharacterFactory(campaign=cast.campaign, name="Aymer", owner=cast.aude)
    double, wat = (
        entries.create_entry(cast.campaign, actor=cast.odo, name=name) for name in ("Aimer", "Wat")
    )
    merging.merge_entries(double, actor=cast.gm, into=aymer)
    with refused("whoever plays Aymer"):
        entries.update_entry(aymer, actor=cast.odo, name="Mine")
    entries.update_entry(wat, actor=cast.gm, owner=cast.aude)
    with refused("whoever plays Wat"):
        characters.delete_character(wat, actor=cast.odo)


def test_a_merge_keeps_every_word_link_and_address(cast, game):
    kept = add(cast, "Count Guy", description="Proud.", secret="Poor.")
    going = add(
        cast, "The Fox", aliases="Reynard", description="Sly.", secret="Ill.", owner=cast.odo
    )
    act(game, cast.odo, "Reynard runs.")
    ContactFactory(character=kept, name="Wat", description="His cook.")
    bond = Evening(cast, "post_game").succeed(
        cast.odo, "bond", "They eat.", character_id=going.pk, contact="wat"
    )
    knight, picture, old = (
        KnightFactory(campaign=cast.campaign, character=going),
        hang(going),
        going.pk,
    )
    merged = merging.merge_entries(going, actor=cast.gm, into=kept)

    assert (merged.names, merged.owner, merged.picture) == (
        ["Count Guy", "The Fox", "Reynard"],
        cast.odo,
        picture,
    )
    assert (merged.description, merged.secret) == ("Proud.\n\nSly.", "Poor.\n\nIll.")
    assert happened(merged) == ["They eat.", "Reynard runs."]
    for row in (bond, knight):
        row.refresh_from_db()
    assert (bond.character, knight.character, bond.contact.description) == (
        merged,
        merged,
        "His cook.",
    )
    head = words(client_for(cast.odo).get(merged.get_absolute_url()), ".entry-head")
    assert f"rides as {knight.name}" in head
    last = merging.merge_entries(merged, actor=cast.gm, into=add(cast, "The Mill", kind="place"))
    assert client_for(cast.odo).get(f"/characters/{old}/").url == f"/characters/{last.pk}/"
    assert client_for(cast.outsider).get(f"/characters/{old}/").status_code == 404


def test_a_person_shows_the_account_of_each_tie(cast):
    for name, account in [("Aymer", "His patron."), ("Isaut", "Her creditor.")]:
        character = CharacterFactory(campaign=cast.campaign, name=name, owner=cast.odo)
        contact = ContactFactory(character=character, name="Guy", description=account)
        characters.tie_contact(contact, actor=cast.odo, is_new=True)
    [guy] = {contact.person for contact in Contact.objects.all()}
    ties = words(client_for(cast.aude).get(guy.get_absolute_url()), "#ties li")
    assert ties == "Aymer His patron. Isaut Her creditor."


def test_a_player_edits_what_they_added_and_never_a_note(cast):
    player = client_for(cast.odo)
    path = player.post(
        NEW, {"kind": "place", "name": "The Mill", "secret": "x", "hidden": "on"}
    ).url
    mill = Character.known.get(secret="")
    entries.update_entry(mill, actor=cast.gm, secret="Haunted.")
    assert player.post(f"{path}edit/", {"aliases": "The Wheel", "secret": ""}).url == path
    assert client_for(cast.aude).post(f"{path}edit/", {"name": "Mine"}).status_code == 403
    assert player.post(NEW, {"kind": "thing", "name": "the mill"}).status_code == 409
    mill.refresh_from_db()
    assert (mill.kind, mill.names, mill.secret) == ("place", ["The Mill", "The Wheel"], "Haunted.")
    assert words(player.get("/c/picardy/world/?q=wheel&show=places"), ".tile h3") == "The Mill"

    characters.delete_character(mill, actor=cast.odo)
    assert not Character.known.exists()
    assert Character.with_hidden.get().secret == "Haunted."


def test_deleting_an_entry_deletes_its_picture(cast):
    hang(mill := add(cast, "The Mill", kind="place"))
    characters.delete_character(mill, actor=cast.gm)
    assert not Picture.objects.exists()


@pytest.mark.parametrize("page", ["table/", "company"])
def test_only_active_player_characters_are_at_the_table_and_in_the_company(cast, page):
    gm = client_for(cast.gm)
    for name, more in [("Aymer", {}), ("Isaut", {}), ("Guy", {"npc": "on"})]:
        gm.post("/c/picardy/characters/new/", {"name": name, **more})
    entries.retire_entry(Character.objects.get(name="Isaut"), actor=cast.gm)
    path = Evening(cast).path + page if page == "table/" else "/c/picardy/company/"
    shown = words(gm.get(path), "#table_character, #characters h3")
    assert [name for name in ("Aymer", "Isaut", "Guy") if name in shown] == ["Aymer"]


@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        (["The Fox", "Reynard"], ["The Fox", "Reynard"]),
        ("The Fox\nReynard", ["The Fox", "Reynard"]),
        ([], []),
        (None, ["The Count"]),
    ],
)
def test_a_bot_sends_other_names_as_the_list_that_it_read_or_as_lines(cast, sent, stored):
    bot, path = Bot(cast.gm), f"/world/{add(cast, 'Guy', aliases='The Count').pk}/"
    assert bot.post(f"{path}edit/", aliases=sent).status_code == 200
    assert bot.get(path).json()["aliases"] == stored
    made = bot.post(NEW, name="Wat", aliases=stored).json()
    assert bot.get(f"/world/{made['id']}/").json()["aliases"] == stored
