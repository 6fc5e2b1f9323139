"""What a GM does with several parts of the site at once."""

import pytest

from advancement.models import GameSession
from advancement.services.hooks import add_hook
from advancement.services.sessions import Billing, create_session, move_to_phase
from campaigns.access import role_in
from campaigns.models import User
from campaigns.services.accounts import delete_account
from joust.services import riding
from joust.services.entries import enter_roster
from joust.services.friendlies import start_friendly
from joust.services.knights import import_roster
from tests.advancement.moves import Evening
from tests.campaigns.admin import listing, run
from tests.factories import CharacterFactory, ContactFactory, GameFactory, KnightFactory
from tests.joust.moves import deal, fresh, friendly, hold
from tests.pages import client_for, refused, soup, words


def test_a_roster_name_that_is_a_players_character_is_ridden_by_that_player(cast):
    aymer = CharacterFactory(campaign=cast.campaign, name="Sir Aymer", owner=cast.odo)
    roster = import_roster(cast.campaign, actor=cast.gm, text="sir aymer, experienced\nSir Guy")
    assert list(cast.campaign.knights.order_by("pk").values_list("character", "rider")) == [
        (aymer.pk, cast.odo.pk),
        (None, None),
    ]
    assert roster.remarks == ["sir aymer is the character of that name, and is ridden by odo."]


def test_a_roster_pasted_into_a_tournament_enters_old_and_new_knights_once_each(cast):
    tournament = hold(cast, [KnightFactory(campaign=cast.campaign, name="First")], start=False)
    KnightFactory(campaign=cast.campaign, name="Old")
    for _ in range(2):
        roster = enter_roster(tournament, actor=cast.gm, text="New\nOLD, experienced\nFirst")
    assert [one.knight.name for one in tournament.entrants.all()] == ["First", "New", "Old"]
    assert roster.remarks == ["Old is already a knight, and stays normal."]
    with refused("at most 128"):
        enter_roster(tournament, actor=cast.gm, text="\n".join(f"Guy {n}" for n in range(128)))
    assert cast.campaign.knights.count() == 3


def test_a_mistapped_pass_of_real_cards_is_taken_back_once(cast):
    joust = deal(cast, friendly(cast, way="real"))
    riding.enter_cards(joust, actor=cast.gm, cards=("KH", "2C"))
    riding.enter_cards(joust, actor=cast.gm, cards=("AH", "3C"))
    riding.take_back_pass(joust, actor=cast.gm, number=3)
    with refused("have changed"):
        riding.take_back_pass(joust, actor=cast.gm, number=3)
    assert (len(fresh(joust).passes), fresh(joust).first_points) == (1, 1)
    riding.enter_cards(joust, actor=cast.gm, cards=("3C", "AH"))
    with refused("entered by hand"):
        riding.take_back_pass(deal(cast, friendly(cast, way="quick")), actor=cast.gm)


@pytest.mark.parametrize("name", ["Écry", "Old Marie", "Black Boar", "Stopped Wheel"])
def test_search_finds_a_name_or_a_title_but_not_a_drafts(cast, game, name):
    character = CharacterFactory(campaign=cast.campaign, name="Aude d'Écry")
    ContactFactory(character=character, name="Old Marie")
    KnightFactory(campaign=cast.campaign, name="The Black Boar")
    GameFactory(campaign=cast.campaign, host=cast.host, draft=True)
    page = client_for(cast.odo).get("/c/picardy/search/", {"q": name.replace("É", "e").upper()})
    [hit] = soup(page).select(".hits .name")
    assert name in hit.text


def test_a_hook_that_an_evening_left_unused_is_offered_for_the_next(cast):
    first, second = (create_session(cast.campaign, actor=cast.gm, billing=Billing()) for _ in "ab")
    add_hook(cast.campaign, actor=cast.gm, text="Wolves.", session=first)
    gm = client_for(cast.gm)
    assert "Wolves." not in words(gm.get(second.get_absolute_url()))
    move_to_phase(first, actor=cast.gm, phase="closed")
    assert "Wolves. left over Plan for this session" in words(gm.get(second.get_absolute_url()))


def test_the_table_screen_knows_who_has_answered_and_history_hides_delete(cast):
    evening, gm = Evening(cast), client_for(cast.gm)
    by_phone, at_table, silent = (
        CharacterFactory(campaign=cast.campaign, owner=owner) for owner in (cast.odo, None, cast.gm)
    )
    argument = evening.argue(cast.odo)
    evening.argue(cast.gm)
    evening.at_table(at_table, real_die=20)
    page = soup(gm.get(f"{evening.session.get_absolute_url()}table/"))
    answered = page.select_one(f"#table_prompt [value='{argument.pick_id}']")["data-answered"]
    assert set(answered.split()) == {str(by_phone.pk), str(at_table.pk)}
    offers = ["/delete/" in gm.get(one.get_absolute_url()).text for one in (at_table, silent)]
    assert offers == [False, True]


def test_the_admin_names_a_new_session_by_its_number_and_tells_a_rolls_result(cast):
    made = client_for(cast.gm).post(
        f"{listing(GameSession)}add/", {"campaign": cast.campaign.pk, "title": "One"}, follow=True
    )
    assert "Session 1: One" in words(made, ".messagelist")
    evening = Evening(cast)
    argument = evening.judge(evening.argue(cast.odo))
    told = words(run(cast.gm, argument, "roll"), ".messagelist")
    argument.refresh_from_db()
    assert f"the die shows {argument.die}" in told


def test_a_deleted_players_arms_go_and_nobody_is_promoted_in_their_place(cast):
    User.objects.filter(pk=cast.gm.pk).update(is_active=False)
    npc = KnightFactory(campaign=cast.campaign)
    knight = start_friendly(cast.campaign, actor=cast.odo, first_id=None, second_id=npc.pk).first
    assert knight.arms == cast.odo.arms
    delete_account(cast.odo, actor=cast.odo)
    knight.refresh_from_db()
    assert (knight.name, knight.arms == cast.odo.arms) == ("The Nameless Knight", False)
    assert role_in(cast.campaign, cast.host) == "player"
