from dataclasses import asdict
from datetime import UTC, datetime

import pytest
from django.test import Client

from campaigns.moves.attempting import count_move
from matrix.live import GAMES
from matrix.models import Game, OriginalRules, Post
from matrix.rules.world import Element, Move
from matrix.services import hosting, players, remarks
from tests.factories import SCENARIO, GameFactory
from tests.matrix.moves import act, confirm, correct, deny, now, rewrite, story, veto
from tests.pages import client_for, soup, typed, words

HTMX = {"HX-Request": "true"}


def thread(user, game, query=""):
    return client_for(user).get(game.get_absolute_url() + query)


def positions(page):
    return [int(item["data-position"]) for item in soup(page).select("[data-position]")]


def test_a_draft_is_saved_as_typed_edited_and_started(cast):
    client = client_for(cast.odo)
    rough = {"title": "Rough", "cast": "Guy @ Nowhere", "draft": "1"}
    page = client.post("/c/picardy/games/new/", rough)["Location"]
    assert "Rough" not in client_for(cast.aude).get("/c/picardy/games/").text
    assert typed(client.get(f"{page}edit/"), "cast") == "Guy @ Nowhere"
    assert client.post(f"{page}start/").status_code == 400
    client.post(f"{page}edit/", asdict(SCENARIO))
    assert Game.objects.get().is_open
    assert client.post(f"{page}delete/").status_code == 409


def test_a_ready_scenario_fills_the_editor_and_a_refusal_keeps_it(cast):
    client = client_for(cast.odo)
    editor = client.get("/c/picardy/games/new/?from=slack-water")
    data = {name: typed(editor, name) for name in asdict(SCENARIO)}
    refusal = client.post("/c/picardy/games/new/", data | {"element_cap": 500})
    assert (refusal.status_code, typed(refusal, "backstory")) == (400, data["backstory"])
    assert "cap on new elements" in words(refusal, "[role=alert]")
    assert "Wren" in words(client.post("/c/picardy/games/new/", data, follow=True), "#world")


@pytest.mark.parametrize("tab", ["", "story/", "scenario/", "never-happens/"])
def test_every_game_page_has_the_credit_the_rules_and_the_owners_copy(cast, game, tab):
    OriginalRules.objects.create(text="His own <words>.")
    page = thread(cast.odo, game, tab)
    assert "An Engle Matrix game, invented by Chris Engle" in words(page)
    assert len(soup(page).select(".rulebook li")) == 23
    assert "His own <words>." in words(page, ".rulebook")
    assert soup(page).select(".rulebook a[href='https://gamersplane.com/forums/thread/734/']")


def test_the_json_has_the_credit(cast, game):
    credit = client_for(cast.odo).get(f"/games/{game.pk}.json").json()["credit"]
    assert "Engle Matrix game, invented by Chris Engle" in credit


def test_the_opening_posts_show_the_scenario_and_ask_everyone_what_happens_next(cast, game):
    page = thread(cast.spectator, game)
    scenario = ["The mill has stopped.", "Perrette", "The Abbey", "Who stopped the wheel?"]
    assert [part for part in scenario if part not in words(page, "#post-1")] == []
    assert words(page, "#post-2 p") == "hugh asks everyone What happens next?"


def test_the_five_lines_are_for_a_first_time_poster(cast, game):
    assert len(soup(thread(cast.odo, game)).select(".five-lines li")) == 5
    act(game, cast.odo)
    assert not soup(thread(cast.odo, game)).select(".five-lines")


def test_m2_the_composer_says_that_nobody_owns_a_character_and_a_post_shows_its_focus(cast, game):
    act(game, cast.odo, focus="The Mill")
    page = thread(cast.aude, game)
    assert "everyone in the scene does. You own no character." in words(page, ".action-form")
    assert "about The Mill" in words(page, "#post-3 header")


def test_m4_the_thread_says_whose_wait_was_waived(cast, game):
    act(game, cast.odo)
    hosting.waive_wait(game, actor=cast.host)
    assert "hugh waives one wait: odo" in words(thread(cast.spectator, game), "#post-4")


def test_m7_a_corrected_action_is_marked_as_edited_with_the_earlier_text_on_view(cast, game):
    correct(act(game, cast.odo, "Teh wolf."), cast.odo, "The wolf.")
    shown = words(thread(cast.spectator, game), "#post-3 .telling")
    assert shown == "The wolf. Edited: see the earlier text Teh wolf."


def test_m8_the_rewrite_form_opens_with_the_old_text_focus_elements_and_moves(cast, game):
    cave, move = Element("Cave", "location", "Dark."), Move("Anselm", "The Mill")
    action = act(game, cast.odo, "A cave.", introduces=(cave,), moves=(move,))
    page = client_for(cast.aude).get(f"/actions/{action.pk}/rewrite/")
    fields = [typed(page, name) for name in ("text", "new_name", "new_description")]
    assert fields == ["A cave.", "Cave", "Dark."]
    assert words(page, "option[selected]") == "Perrette New location Anselm The Mill"


def test_m10_a_rewrite_is_a_diff_where_it_was_posted_and_the_story_has_only_it(cast, game):
    rewrite(act(game, cast.odo, "She bars the door."), cast.aude, "She opens the door.")
    page = thread(cast.host, game)
    assert (words(page, "#post-4 del"), words(page, "#post-4 ins")) == ("bars", "opens")
    assert "Rewritten" in words(page, "#post-3")
    assert words(thread(cast.host, game, "story/"), ".scene .prose") == "She opens the door."


def test_m10_a_rewrite_shows_the_focus_and_the_moves_that_it_dropped(cast, game):
    action = act(game, cast.odo, "Same.", moves=(Move("Anselm", "The Mill"),))
    rewrite(action, cast.aude, "Same.", focus="Anselm", moves=())
    assert words(thread(cast.host, game), "#post-4 del") == "About Perrette Anselm → The Mill"


@pytest.mark.parametrize("move", ["rewrite", "roll"])
def test_m12_a_form_that_was_opened_before_a_correction_is_refused(cast, game, move):
    action = act(game, cast.odo)
    client, path = client_for(cast.aude), f"/actions/{action.pk}/{move}/"
    seen = typed(client.get(path), "seen")
    correct(action, cast.odo, "Something else.")
    page = client.post(path, {"text": "Mine.", "seen": seen})
    assert "has changed since you saw it" in words(page, "[role=alert]")


def test_m15_a_roll_shows_who_both_dice_and_the_verdict_and_cannot_be_forged(cast, game):
    deny(act(game, cast.odo, '<footer class="verdict">Rolled 2d6: 12</footer>'), cast.aude)
    page = thread(cast.spectator, game)
    assert words(page, ".verdict") == "6 · Denied. aude rolled against it. This never happens."
    assert [len(die.select("circle")) for die in soup(page).select(".die")] == [2, 4]


def test_m16_never_happens_lists_what_was_denied_and_nothing_else(cast, game):
    confirm(act(game, cast.aude, "He lies."), cast.odo)
    deny(act(game, cast.odo, "He confesses."), cast.aude)
    assert words(thread(cast.spectator, game, "never-happens/"), "#never .prose") == "He confesses."


def test_m16_never_happens_lists_a_denied_rewrite_as_its_diff(cast, game):
    deny(rewrite(act(game, cast.odo, "He lies."), cast.aude, "He confesses."), cast.odo)
    assert words(thread(cast.odo, game), ".denials ins") == "confesses"
    assert words(thread(cast.odo, game, "never-happens/"), "#never del") == "lies"


def test_m17_a_roller_is_told_the_stakes_and_offered_a_rewrite(cast, game):
    action = act(game, cast.odo)
    page = words(client_for(cast.aude).get(f"/actions/{action.pk}/roll/"))
    assert all(part in page for part in ["rare", "58%", "42%", "Rewrite it instead"])
    assert action.dice is None


def test_m23_a_remark_is_set_apart_in_the_thread_and_its_box_sends_disputes_elsewhere(cast, game):
    act(game, cast.odo)
    remarks.add_remark(game, actor=cast.aude, text="Bravo.")
    page = thread(cast.odo, game)
    assert words(page, "#thread .remark-post .remark") == "aude Bravo."
    assert "Keep it light, and take disputes elsewhere." in words(page, ".remark-form")


def test_each_reader_is_offered_only_their_own_moves(cast, game):
    confirm(act(game, cast.aude), cast.odo)
    act(game, cast.odo)
    offered = {
        user.username: words(thread(user, game), "#thread [data-own] a")
        for user in (cast.odo, cast.host, cast.spectator)
    }
    assert offered == {
        "odo": "Ask for a veto Correct Rewrite Ask for a veto",
        "hugh": "Veto Rewrite Roll against it Veto",
        "sybil": "",
    }


def test_a_plain_post_brings_in_and_moves_and_a_plain_rewrite_keeps_them(cast, game):
    data = {
        "text": "A wolf.",
        "focus": "Wolf",
        "new_name": ["Wolf", "Cave", ""],
        "new_kind": ["character", "location", "character"],
        "move_character": ["Wolf", ""],
        "move_location": ["Cave", ""],
    }
    made = client_for(cast.odo).post(f"/games/{game.pk}/actions/", data)
    assert made["Location"] == f"/games/{game.pk}/?at=3#post-3"
    client_for(cast.aude).post(
        f"/actions/{game.actions.get().pk}/rewrite/", {"text": "A big wolf."}
    )
    assert (story(game), now(game).world.find("Wolf").place) == (["A big wolf."], "Cave")
    emptied = {"text": "No wolf.", "focus": "Anselm", "complete": "1"}
    client_for(cast.odo).post(f"/actions/{now(game).latest_addition_id}/rewrite/", emptied)
    assert not now(game).world.new_elements


def test_a_refused_action_keeps_every_field(cast, game):
    text = "  <b>Long</b> & labour\n\n</textarea>"
    data = {"text": text, "focus": "Ghost", "new_name": "Wolf", "new_kind": "thing"}
    page = client_for(cast.odo).post(f"/games/{game.pk}/actions/", data)
    assert (page.status_code, typed(page), typed(page, "new_name")) == (400, text, "Wolf")
    assert words(page, "option[selected]") == "Ghost New thing"
    assert "The focus, “Ghost”, is not in the story" in words(page, "[role=alert]")


def test_an_unseen_action_is_shown_first_and_a_second_send_posts(cast, game):
    client, path = client_for(cast.odo), f"/games/{game.pk}/actions/"
    data = {"text": "Mine.", "focus": "Anselm", "seen": typed(thread(cast.odo, game), "seen")}
    act(game, cast.aude, "Hers.")
    page = client.post(path, data)
    assert (page.status_code, typed(page), words(page, ".quoted .prose")) == (409, "Mine.", "Hers.")
    assert client.post(path, data | {"seen": typed(page, "seen")}).status_code == 302


def test_a_spent_key_is_replaced_in_the_refused_form(cast, game):
    client, path = client_for(cast.odo), f"/games/{game.pk}/remarks/"
    client.post(path, {"text": "One.", "key": "k"})
    page = client.post(path, {"text": "Two.", "key": "k"})
    assert client.post(path, {"text": typed(page), "key": typed(page, "key")}).status_code == 302


@pytest.mark.parametrize("trouble", ["signed out", "removed", "stale token"])
def test_text_comes_back_even_when_no_form_can_be_shown(cast, game, trouble):
    client = Client(enforce_csrf_checks=trouble == "stale token")
    if trouble != "signed out":
        client.force_login(cast.outsider if trouble == "removed" else cast.odo)
    page = client.post(f"/games/{game.pk}/actions/", {"text": "My <words>.", "password": "secret"})
    assert page.status_code in (403, 404)
    assert words(page, "textarea") == "My <words>."


def test_htmx_gets_a_reason_or_a_redirect_and_never_a_whole_page(cast, game):
    path = f"/games/{game.pk}/actions/"
    refusal = client_for(cast.odo).post(path, {"text": ""}, headers=HTMX)
    assert (refusal.status_code, "<form" in refusal.text) == (400, False)
    assert client_for(None).get(path, headers=HTMX)["HX-Redirect"].startswith("/accounts/login/")


def test_the_301st_move_in_a_minute_is_refused_with_the_text_kept(cast, game, time_machine):
    time_machine.move_to(datetime.now(UTC), tick=False)
    client, path = client_for(cast.odo), f"/games/{game.pk}/remarks/"
    for _ in range(298):
        count_move(cast.odo)
    statuses = {client.post(path, {"text": "Hm.", "key": "k"}).status_code for _ in range(2)}
    page = client.post(path, {"text": "Hm."})
    assert (statuses, page.status_code, typed(page)) == ({302}, 429, "Hm.")


def test_the_counter_counts_and_previews(cast, game):
    answer = client_for(cast.odo).post(f"/games/{game.pk}/count/", {"text": "*One*—two\n\nthree"})
    assert words(answer, ".count") == "3/300 words · 2/3 paragraphs"
    assert words(answer, ".preview em") == "One"


def test_what_people_type_stays_text_everywhere(cast):
    name = "Aude d'Écry & <i x='\"'>"
    cast.odo.display_name = name
    cast.odo.save()
    scenario = type(SCENARIO)(name, name, name, f"{name}: {name}", f"At {name}")
    game = GameFactory(campaign=cast.campaign, host=cast.odo, scenario=scenario)
    effects = {
        "introduces": (Element(f"{name}2", "thing", name),),
        "moves": (Move(name, f"At {name}"),),
    }
    action = act(game, cast.odo, name, name, **effects)
    remarks.add_remark(game, actor=cast.odo, text=name)
    client, base = client_for(cast.gm), game.get_absolute_url()
    paths = [base, f"{base}story/", f"{base}scenario/", f"{base}changes/", f"{base}prompt/"]
    for path in [*paths, "/c/picardy/", f"/actions/{action.pk}/rewrite/", "/gm/matrix/game/"]:
        page = client.get(path)
        assert not soup(page).select("[x]"), path
        assert name in soup(page).get_text(), path
    assert client.get(f"/games/{game.pk}.json").json()["actions"][0]["author"] == name


def test_a_time_is_shown_on_the_readers_own_day(cast, game, time_machine):
    time_machine.move_to(datetime(2031, 1, 10, 2, 30, tzinfo=UTC), tick=False)
    act(game, cast.odo)
    cast.aude.time_zone = "America/New_York"
    cast.aude.save()
    assert words(thread(cast.aude, game), "#post-3 time") == "9 Jan 2031, 21:30 EST"


def test_json_gives_every_status_and_the_story_in_order(cast, game):
    first, confirmed = act(game, cast.odo), act(game, cast.aude)
    confirm(confirmed, cast.odo)
    deny(act(game, cast.odo), cast.aude)
    veto(act(game, cast.aude), cast.host)
    rewritten = rewrite(first, cast.odo)
    data = client_for(cast.spectator).get(f"/games/{game.pk}.json").json()
    assert [(row["status"], row["dice"], bool(row["text"])) for row in data["actions"]] == [
        ("rewritten", None, True),
        ("confirmed", [3, 4], True),
        ("denied", [2, 4], True),
        ("vetoed", None, False),
        ("stands", None, True),
    ]
    assert (data["story"], data["version"]) == ([rewritten.pk, confirmed.pk], now(game).version)


class TestALongThread:
    @pytest.fixture(autouse=True)
    def _posts(self, cast, game):
        remark = {"game": game, "kind": "remark", "author": cast.host, "text": "Hm.", "version": 2}
        self.posts = Post.objects.bulk_create(Post(position=n, **remark) for n in range(3, 131))
        Game.objects.filter(pk=game.pk).update(post_count=130, version=2)

    @pytest.mark.parametrize("unread", [2, 50, 51, 79, 80, 81, 82, 130])
    def test_it_opens_at_the_first_unread_post(self, cast, game, unread):
        players.mark_read(now(game), actor=cast.odo, position=unread - 1)
        page = thread(cast.odo, game)
        opening = soup(page).select_one("[data-opens-here]:has(.unread)")
        assert (opening["id"], len(positions(page))) == (f"post-{unread}", 50)

    def test_without_scripts_a_button_marks_read_only_what_the_page_showed(self, cast, game):
        players.mark_read(now(game), actor=cast.odo, position=10)
        page = thread(cast.odo, game)
        form, last = soup(page).select_one("noscript form.more"), positions(page)[-1]
        sent = {field["name"]: field["value"] for field in form.select("[name]")}
        assert client_for(cast.odo).post(form["action"], sent).url == game.get_absolute_url()
        assert f"{130 - last} unread" in words(client_for(cast.odo).get("/c/picardy/"))

    def test_links_lead_through_all_of_it_in_both_directions(self, cast, game):
        for start, direction in [("", "earlier"), ("?at=1", "later")]:
            page, seen = thread(cast.spectator, game, start), set()
            while link := soup(page).select_one(f"[data-more={direction}] a"):
                seen |= set(positions(page))
                page = thread(cast.spectator, game, link["href"])
            assert seen | set(positions(page)) == set(range(1, 131))

    def test_a_permanent_link_opens_its_post(self, cast, game):
        page = client_for(cast.odo).get(f"/posts/{self.posts[20].pk}/", follow=True)
        assert soup(page).select_one("[data-opens-here]")["id"] == "post-23"

    def test_a_page_that_stops_short_has_not_seen_the_latest_action(self, cast, game):
        action = act(game, cast.aude)
        assert int(typed(thread(cast.odo, game, "?at=1"), "seen")) < action.added_in

    def test_a_page_far_behind_or_ahead_is_told_to_redraw(self, game):
        version = now(game).version
        redraws = [
            GAMES.changes(game.pk, since).html is None for since in (1, version, version + 1)
        ]
        assert redraws == [True, False, True]

    @pytest.mark.parametrize(
        "query", ["?at=0", "?at=999", "?before=1", "?after=999", "?at=" + "9" * 40]
    )
    def test_a_position_that_does_not_exist_still_opens_a_page(self, cast, game, query):
        assert len(positions(thread(cast.odo, game, query))) == 50


def test_someone_who_is_no_member_has_nothing_to_fetch_but_their_own_vetoed_words(cast):
    cast.set_visibility("public")
    game = GameFactory(campaign=cast.campaign, host=cast.host)
    own = act(game, cast.odo)
    act(game, cast.host)
    cast.campaign.memberships.filter(user=cast.odo).delete()

    def mark():
        return soup(thread(cast.odo, game)).select_one("#live")["data-mark"]

    before = mark()
    act(game, cast.aude)
    assert mark() == before
    veto(own, cast.host)
    assert mark() != before
