"""A form that was left open while someone else changed the thing, on the site and in the admin."""

from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from advancement.services import sessions
from advancement.services.arguing import Claim, edit_argument
from advancement.services.chronicle import Writing, add_entry
from advancement.services.deciding import send_back
from advancement.services.hooks import add_hook
from campaigns.access import role_in
from campaigns.models import Character, Contact, User
from campaigns.services.addresses import ask_for_address, confirm_address
from campaigns.services.members import change_role, remove_member
from matrix.services.games import adjust_game, start_game
from matrix.services.hosting import hand_over
from tests.advancement.moves import Evening, status
from tests.campaigns.admin import form_of, listing, page_of
from tests.factories import (
    PASSWORD,
    CharacterFactory,
    ContactFactory,
    GameFactory,
    MembershipFactory,
    UserFactory,
)
from tests.joust.moves import fresh
from tests.pages import as_opened, client_for, soup, words


def test_a_script_sets_every_field_and_the_same_change_twice_is_no_clash(cast):
    client, path = client_for(cast.gm), "/c/picardy/settings/"
    form = as_opened(client.get(path)) | {"description": "One\r\n\r\nTwo"}
    assert [client.post(path, form).status_code for _ in range(2)] == [302, 302]
    client.post(path, {"name": "Artois", "visibility": "open"})
    assert (fresh(cast.campaign).name, fresh(cast.campaign).description) == ("Artois", "")


def test_a_sheet_gets_its_new_base_with_the_refusal_and_keeps_its_other_fields_old(cast):
    client, path = client_for(cast.gm), "/c/picardy/settings/"
    form = as_opened(client.get(path))
    client.post(path, form | {"description": "Theirs", "visibility": "open"})
    mine = form | {"description": "Mine"}
    refusal = client.post(path, mine, headers={"HX-Request": "true"})
    client.post(path, mine | {"base": soup(refusal).select_one("#subject [name=base]")["value"]})
    assert (fresh(cast.campaign).description, fresh(cast.campaign).visibility) == ("Mine", "open")


def test_a_date_keeps_the_zone_that_it_was_typed_in(cast):
    session, client = Evening(cast).session, client_for(cast.gm)
    form = as_opened(client.get(path := f"/sessions/{session.pk}/edit/"))
    client.post(path, form | {"date": "2031-01-10T19:00", "time_zone": "Asia/Tokyo"})
    client.post(path, form | {"title": "The Ford"})
    assert fresh(session).starts_at == datetime(2031, 1, 10, 10, tzinfo=UTC)
    assert client.post(path, form | {"date": "2031-01-11T19:00"}).status_code == 409


def test_an_old_form_saves_though_the_owner_that_it_shows_has_left(cast):
    character = CharacterFactory(campaign=cast.campaign, owner=cast.odo)
    client = client_for(cast.gm)
    form = as_opened(client.get(path := f"/characters/{character.pk}/edit/"))
    remove_member(cast.membership(cast.odo), actor=cast.gm)
    client.post(path, form | {"description": "Grim."})
    assert (fresh(character).description, fresh(character).owner) == ("Grim.", None)


def test_the_admin_saves_only_what_changed_in_a_campaign_and_its_members(cast):
    change_role(cast.membership(cast.odo), actor=cast.gm, role="gm")
    cast.set_visibility("public")
    client, path = client_for(cast.gm), page_of(cast.campaign)
    form = form_of(client.get(path))
    change_role(cast.membership(cast.odo), actor=cast.gm, role="player")
    cast.set_visibility("private")
    remove_member(cast.membership(cast.host), actor=cast.gm)
    CharacterFactory(campaign=cast.campaign)
    assert client.post(path, form | {"description": "Wet."}).status_code == 302
    campaign = fresh(cast.campaign)
    assert (campaign.description, campaign.visibility) == ("Wet.", "private")
    assert (role_in(campaign, cast.odo), role_in(campaign, cast.host)) == ("player", None)
    assert LogEntry.objects.get().change_message == "Changed description."


def test_the_admin_shows_a_clash_once(cast):
    session, client = Evening(cast).session, client_for(cast.gm)
    form = form_of(client.get(page_of(session)))
    sessions.write_notes(session, actor=cast.gm, notes="Theirs")
    billing = sessions.Billing("Newer", starts_at=datetime(2031, 1, 10, 19, tzinfo=UTC))
    sessions.update_session(session, actor=cast.gm, billing=billing)
    page = client.post(page_of(session), form | {"notes": "Mine"})
    assert (page.status_code, words(page, ".clash-value")) == (409, "Now: Theirs Yours: Mine")
    client.post(page_of(session), form_of(page))
    now = fresh(session)
    assert (now.notes, now.title, now.starts_at) == ("Mine", "Newer", billing.starts_at)


def test_the_admin_hands_back_what_was_typed_for_a_row_that_has_gone(cast):
    gone, kept = CharacterFactory.create_batch(2, campaign=cast.campaign)
    client, path = client_for(cast.gm), page_of(cast.campaign)
    form = form_of(client.get(path)) | {"characters-0-name": "Wat", "characters-1-name": "Hob"}
    gone.delete()
    page = client.post(path, form)
    assert (page.status_code, words(page, ".clash-value")) == (409, "Yours: Wat")
    assert client.post(path, form_of(page)).status_code == 302
    assert list(Character.objects.values_list("pk", "name")) == [(kept.pk, "Hob")]


def test_the_admin_hands_back_a_field_that_was_fixed_meanwhile(cast):
    game = GameFactory(campaign=cast.campaign, host=cast.host, draft=True)
    client = client_for(cast.gm)
    form = form_of(client.get(page_of(game))) | {"cast": "Hob: A reeve.", "title": "New"}
    start_game(game, actor=cast.host)
    page = client.post(page_of(game), form)
    assert (page.status_code, words(page, ".clash-value")) == (409, "Yours: Hob: A reeve.")
    client.post(page_of(game), form_of(page))
    assert (fresh(game).title, fresh(game).host) == ("New", cast.host)


def test_an_action_button_saves_nothing_and_hands_back_the_typing(cast, game):
    client = client_for(cast.gm)
    form = form_of(client.get(page_of(game)))
    hand_over(game, actor=cast.host, host=cast.odo)
    rules = {"element_cap": None, "enforce_length": True}
    adjust_game(game, actor=cast.odo, title=game.title, backstory="Newer.", **rules)
    sent = form | {"action": "prompt", "title": "Half a thought"}
    page = client.post(page_of(game), sent, follow=True)
    now = fresh(game)
    assert (now.host, now.backstory, now.title) == (cast.odo, "Newer.", game.title)
    assert now.posts.latest("pk").kind == "prompt"
    assert "title was not saved: “Half a thought”" in words(page, ".messagelist")


@pytest.mark.parametrize("own", [{"memberships-0-role": "player"}, {"memberships-0-DELETE": "on"}])
def test_the_only_gm_hands_over_in_one_save(cast, own):
    client, path = client_for(cast.gm), page_of(cast.campaign)
    added = {"characters-TOTAL_FORMS": 1, "characters-0-name": "Wat", "memberships-2-role": "gm"}
    page = client.post(path, form_of(client.get(path)) | own | added, follow=True)
    assert "no longer a GM" in words(page)
    assert [one.user for one in cast.campaign.memberships.filter(role="gm")] == [cast.odo]
    assert cast.campaign.characters.get().name == "Wat"


def test_the_owners_admin_keeps_a_name_that_changed_meanwhile(cast):
    owner = client_for(UserFactory(is_superuser=True, is_staff=True))
    form = form_of(owner.get(path := f"/admin/campaigns/user/{cast.odo.pk}/change/"))
    User.objects.filter(pk=cast.odo.pk).update(display_name="Odo the Wise")
    assert owner.post(path, form | {"is_staff": "on"}).status_code == 302
    assert (fresh(cast.odo).display_name, fresh(cast.odo).is_staff) == ("Odo the Wise", True)


def test_ending_a_phase_is_held_back_if_more_would_lapse_than_was_shown(cast):
    evening, client = Evening(cast), client_for(cast.gm)
    first, path = evening.argue(cast.odo), f"/sessions/{evening.session.pk}/phase/"
    form = as_opened(client.get(f"{path}?phase=at_table"))
    second = evening.argue(cast.aude)
    page = client.post(path, form)
    assert (page.status_code, status(first)) == (409, "waiting")
    assert words(page, "#subject li:has(.pill)").startswith("New aude:")
    client.post(path, as_opened(page))
    assert (status(first), status(second)) == ("lapsed", "lapsed")


def test_the_admin_holds_back_a_stale_confirmation_too(cast):
    evening, client = Evening(cast), client_for(cast.gm)
    first, session = evening.argue(cast.odo), evening.session
    pressed = form_of(client.get(page_of(session))) | {"action": "move_to_closed"}
    asked = as_opened(client.post(page_of(session), pressed), "form.answers")
    evening.argue(cast.aude)
    page = client.post(listing(type(session)), asked)
    assert (page.status_code, status(first)) == (409, "waiting")
    assert "aude: Wolves" in words(page)
    client.post(listing(type(session)), as_opened(page, "form.answers"))
    assert status(first) == "lapsed"


def test_a_strike_or_a_judgement_is_held_back_if_the_words_have_changed(cast):
    argument, client = Evening(cast).argue(cast.odo), client_for(cast.gm)
    strike = as_opened(client.get(path := f"/arguments/{argument.pk}/strike/"))
    pressed = form_of(client.get(page_of(argument))) | {"action": "judge"}
    judge = as_opened(client.post(page_of(argument), pressed), "form.answers")
    edit_argument(argument, actor=cast.odo, claim=Claim("Something milder."))
    for page in [
        client.post(path, strike | {"reason": "No."}),
        client.post(listing(type(argument)), judge | {"target": 4}),
    ]:
        assert (page.status_code, "Something milder." in words(page)) == (409, True)
    assert status(argument) == "waiting"


def test_an_account_is_not_deleted_if_a_campaign_would_now_go_with_it(cast):
    heir = MembershipFactory(campaign__name="Artois")
    MembershipFactory(campaign=heir.campaign, user=cast.odo, role="gm")
    client = client_for(cast.odo)
    form = as_opened(client.get("/profile/delete/")) | {"password": PASSWORD}
    heir.delete()
    page = client.post("/profile/delete/", form)
    assert (page.status_code, "Artois has no other member" in words(page)) == (409, True)
    client.post("/profile/delete/", as_opened(page) | {"password": PASSWORD})
    assert not User.objects.filter(pk=cast.odo.pk).exists()


@pytest.mark.parametrize(
    ("row", "field"),
    [("hook", "text"), ("entry", "text"), ("session", "notes"), ("contact", "description")],
)
def test_a_deletion_is_held_back_if_it_would_take_newer_writing(cast, row, field):
    made = {
        "hook": lambda: add_hook(cast.campaign, actor=cast.gm, text="Junk."),
        "entry": lambda: add_entry(cast.campaign, actor=cast.gm, writing=Writing("Junk.")),
        "session": lambda: Evening(cast).session,
        "contact": lambda: ContactFactory(character__campaign=cast.campaign),
    }[row]()
    client, same = client_for(cast.gm), type(made).objects.filter(pk=made.pk)
    form = as_opened(client.get(path := reverse(f"delete_{row}", args=[made.pk])))
    same.update(**{field: "An hour's work."})
    page = client.post(path, form)
    assert (page.status_code, "An hour's work." in words(page), same.exists()) == (409, True, True)
    client.post(path, as_opened(page))
    assert not same.exists()


def test_the_admin_deletes_no_inline_row_that_has_changed_unseen(cast):
    contact, client = ContactFactory(character__campaign=cast.campaign), client_for(cast.gm)
    form = form_of(client.get(path := page_of(contact.character))) | {"contacts-0-DELETE": "on"}
    Contact.objects.update(description="An hour's work.")
    page = client.post(path, form)
    assert (page.status_code, "Now: An hour's work." in words(page)) == (409, True)
    client.post(path, form_of(page))
    assert not Contact.objects.exists()


def test_the_admin_hands_back_the_typing_for_a_row_that_was_deleted(cast):
    character, client = CharacterFactory(campaign=cast.campaign), client_for(cast.gm)
    form = form_of(client.get(path := page_of(character)))
    character.delete()
    assert "An hour's work." in words(client.post(path, form | {"description": "An hour's work."}))


def test_the_owners_old_form_and_old_warning_undo_nothing(cast):
    owner = client_for(UserFactory(is_superuser=True, is_staff=True))
    path = f"/admin/campaigns/user/{cast.odo.pk}/"
    form = form_of(owner.get(f"{path}change/"))
    confirm_address(ask_for_address(actor=cast.odo, email="new@example.org"))
    owner.post(f"{path}change/", form | {"display_name": "Odo"})
    assert cast.odo.emailaddress_set.get(verified=True).email == "new@example.org"

    heir = MembershipFactory(campaign__name="Artois")
    MembershipFactory(campaign=heir.campaign, user=cast.odo, role="gm")
    owner.get(f"{path}delete/")
    heir.delete()
    assert owner.post(f"{path}delete/", {"post": "yes"}).status_code == 409
    assert fresh(heir.campaign).name == "Artois"


def test_a_title_is_saved_whatever_the_zone_beside_an_empty_or_ambiguous_date(cast):
    session, client = Evening(cast).session, client_for(cast.gm)
    form = as_opened(client.get(path := f"/sessions/{session.pk}/edit/"))
    repeated_hour = datetime(2031, 10, 26, 1, 30, tzinfo=UTC)
    billing = sessions.Billing(starts_at=repeated_hour, time_zone="Europe/London")
    sessions.update_session(session, actor=cast.gm, billing=billing)
    client.post(path, form | {"title": "The Ford", "time_zone": "Asia/Tokyo"})
    assert (fresh(session).title, fresh(session).starts_at) == ("The Ford", repeated_hour)


def test_an_edit_does_not_erase_a_note_that_its_author_has_not_seen(cast):
    argument, client = Evening(cast).argue(cast.odo), client_for(cast.odo)
    form = as_opened(client.get(path := f"/arguments/{argument.pk}/edit/"))
    send_back(argument, actor=cast.gm, note="Which wolves?")
    page = client.post(path, form | {"text": "Grey wolves."})
    assert (page.status_code, "Which wolves?" in words(page, "[role=alert]")) == (409, True)
    assert client.post(path, as_opened(page)).status_code == 302


def test_a_gm_removes_themselves_and_another_at_once(cast):
    ida = cast.member("ida", "gm")
    chosen = [cast.membership(user).pk for user in (ida, cast.odo)]
    sent = {"action": "remove", "_selected_action": chosen, "_answered": 1}
    assert client_for(ida).post("/gm/campaigns/membership/", sent).url == "/"
    assert (role_in(cast.campaign, ida), role_in(cast.campaign, cast.odo)) == (None, None)
