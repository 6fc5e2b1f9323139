from campaigns.models import Character
from campaigns.services import characters
from tests.factories import CharacterFactory
from tests.pages import client_for, refused, typed, words

NAME = "Aude d'Écry & <Fils>"


def test_a_name_is_the_same_after_two_edits(cast):
    client = client_for(cast.odo)
    page = client.post("/c/picardy/characters/new/", {"name": NAME})["Location"]
    for _ in range(2):
        client.post(f"{page}edit/", {"name": typed(client.get(f"{page}edit/"), "name")})
    assert words(client.get(page), "h1") == NAME
    assert Character.objects.values_list("name", "owner").get() == (NAME, cast.odo.pk)


def test_a_gm_makes_characters_with_or_without_an_account(cast):
    client = client_for(cast.gm)
    client.post("/c/picardy/characters/new/", {"name": "A"})
    client.post("/c/picardy/characters/new/", {"name": "B", "owner": cast.odo.pk})
    assert [character.owner for character in Character.objects.all()] == [None, cast.odo]


def test_only_a_gm_gives_a_character_away_and_only_to_a_member(cast):
    with refused("Only a GM"):
        characters.create_character(cast.campaign, actor=cast.odo, name="A", owner=cast.aude)
    with refused("member of its campaign"):
        characters.create_character(cast.campaign, actor=cast.gm, name="A", owner=cast.outsider)


def test_a_name_is_used_once_whatever_its_case(cast):
    character = CharacterFactory(campaign=cast.campaign, name="Sir Guy")
    with refused("already a character named Sir Guy"):
        characters.create_character(cast.campaign, actor=cast.gm, name=" sir guy", owner=None)
    characters.create_contact(character, actor=cast.gm, name="Wat")
    with refused("already a contact named Wat"):
        characters.create_contact(character, actor=cast.gm, name="WAT")


def test_a_player_keeps_their_own_characters_contacts(cast):
    character = CharacterFactory(campaign=cast.campaign, owner=cast.odo)
    contact = characters.create_contact(character, actor=cast.odo, name="Wat")
    characters.update_contact(contact, actor=cast.odo, name="Wat", description="A cook.")
    assert "Wat A cook." in words(client_for(cast.aude).get(character.get_absolute_url()))
    with refused("whoever plays"):
        characters.delete_contact(contact, actor=cast.aude)
    characters.delete_contact(contact, actor=cast.odo)
    assert not character.contacts.exists()
