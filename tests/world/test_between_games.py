"""W6, and the other ways that one game feeds another."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from advancement.models import Entry, GameSession
from advancement.services.chronicle import Writing, add_entry
from advancement.services.hooks import add_hook
from campaigns import prose
from campaigns.models import Character
from campaigns.notices.waiting import needs_of
from campaigns.services import maps
from campaigns.services.accounts import delete_account
from joust.models import Joust, Tournament
from joust.services import entries, riding
from matrix.models import Game, Offer
from matrix.rules.world import Element, Move
from matrix.services import games, picturing
from matrix.services.renaming import rename_element
from tests.advancement.moves import Evening
from tests.factories import KnightFactory
from tests.joust.moves import fresh, hold, ride
from tests.matrix.moves import act, deny, now, veto
from tests.pages import as_opened, client_for, soup, words
from tests.pictures import hang
from tests.world.moves import add, happened


def test_a_scenario_takes_its_cast_and_locations_from_the_world(cast):
    guy, mill = (
        add(cast, "Guy", description="# Proud\nand *poor*"),
        add(cast, "The Mill", kind="place"),
    )
    wat, hidden = add(cast, "Wat"), add(cast, "Knolles", hidden=True)
    sent = {"title": "T", "problem": "Why?", "cast": "Wat @ The Mill: Typed.", "places": [mill.pk]}
    host, path = client_for(cast.host), "/c/picardy/games/new/"
    assert host.post(path, sent | {"people": [hidden.pk]}).status_code == 400
    host.post(path, sent | {"people": [guy.pk, wat.pk]})
    assert Game.objects.get().world.elements == (
        Element("The Mill", "location"),
        Element("Wat", "character", "Typed.", "The Mill"),
        Element("Guy", "character", "Proud and poor"),
    )


def test_a_hosts_offer_waits_for_a_gm_and_leaves_out_what_was_vetoed_since(cast, game):
    act(game, cast.odo, "A glove.", introduces=(Element("The Glove", "thing", "Grey."),))
    rude = act(game, cast.aude, introduces=(Element("Rude", "character"),))
    games.close_game(game, actor=cast.host, epilogue="The glove fits.", offer=True)
    veto(rude, cast.host)
    assert (Character.known.count(), Entry.objects.count()) == (0, 0)
    [need] = [one for one in needs_of(cast.gm) if "offers" in one.sentence]
    gm = client_for(cast.gm)
    opened = as_opened(gm.get(need.url))
    sent = {"elements": ["The Glove", "Anselm"], "ending": "The glove fits at last."}
    client_for(cast.host).post(f"/games/{game.pk}/offer/", sent)
    assert gm.post(need.url, opened).status_code == 409
    assert gm.post(need.url).status_code == 302
    anselm, glove = Character.known.all()
    assert (anselm.npc, glove.kind, glove.description) == (True, "thing", "Grey.")
    assert happened(glove) == ["The glove fits at last.", "A glove."]


def test_a_gms_own_offer_enters_at_once_and_a_second_replaces_its_ending(cast, game):
    games.close_game(game, actor=cast.gm, epilogue="One.", offer=True)
    games.reopen_game(game, actor=cast.gm)
    games.close_game(game, actor=cast.host, epilogue="Two.", offer=True)
    games.reopen_game(game, actor=cast.gm)
    assert (Entry.objects.get().text, Offer.objects.exists()) == ("One.", False)
    games.close_game(game, actor=cast.gm, epilogue="Three.", offer=True)
    assert Entry.objects.get().text == "Three."


def test_a_hook_becomes_a_draft_with_whom_it_names(cast):
    add(cast, "Guy")
    add(cast, "Knolles", hidden=True)
    hook = add_hook(cast.campaign, actor=cast.gm, text="Guy owes Knolles.")
    gm, path = client_for(cast.gm), f"/hooks/{hook.pk}/story/"
    assert gm.post(path).url == f"/games/{(draft := Game.objects.get()).pk}/edit/"
    assert (draft.is_draft, draft.backstory, draft.cast) == (True, hook.text, "Guy")
    assert gm.post(path).status_code == 409


def test_a_session_holds_a_joust_and_a_tournament_in_two_taps_each(cast):
    evening, gm = Evening(cast, "at_table"), client_for(cast.gm)
    knights = KnightFactory.create_batch(2, campaign=cast.campaign)
    before = evening.version
    for link in soup(gm.get(evening.path)).select(".session-lists a[hx-get]"):
        assert gm.post(link["href"], as_opened(gm.get(link["href"]))).status_code == 302
    tournament = Tournament.objects.get()
    assert Joust.objects.get().session == tournament.session == evening.session.pk
    assert evening.version == before + 2
    page = words(client_for(cast.spectator).get(evening.path), "#held")
    assert tournament.name in page
    assert knights[0].name in page
    elsewhere = {"second": knights[0].pk, "session": evening.session.pk + 1}
    assert gm.post("/c/picardy/jousts/new/", elsewhere).status_code == 400
    gm.post(f"{evening.path}delete/")
    assert Joust.objects.get().session is None


def test_a_champion_is_in_the_chronicle_under_their_name_while_the_final_stands(cast):
    evening = Evening(cast, "at_table")
    odo = KnightFactory(campaign=cast.campaign, name="odo", named_for=cast.odo)
    tournament = hold(cast, [odo, KnightFactory(campaign=cast.campaign)])
    final = ride(cast, tournament.jousts.get())
    entries.update_tournament(
        tournament, actor=cast.gm, terms=entries.Terms("The *Star* Cup", way=tournament.way)
    )
    page = words(client_for(cast.aude).get(evening.path), "#written")
    assert "The champion of The *Star* Cup is odo." in page
    delete_account(cast.odo, actor=cast.odo)
    assert prose.plain(Entry.objects.get().text).endswith("is The Nameless Knight.")
    riding.annul_joust(fresh(final), actor=cast.gm, reason="A misdeal.")
    assert not Entry.objects.exists()


def test_previously_has_what_came_since_the_last_session_and_nothing_older(cast, game):
    gm = client_for(cast.gm)
    add(cast, "Old Tom")
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        recorded = gm.post(
            "/c/picardy/sessions/record/", {"title": "First", "recap": "We met."}
        ).url
        assert GameSession.objects.get().phase == "closed"
        assert "We met." in words(gm.get(recorded), "#written")
        second = Evening(cast)
        assert "We met." in words(gm.get(second.path), ".previously")
        second.succeed(cast.odo, text="Wolves came.")
        second.move_to("closed")
        add(cast, "New Ned")
        add(cast, "Knolles", hidden=True)
        act(game, cast.odo)
        third = Evening(cast)
        gm.post("/c/picardy/sessions/record/", {"title": "A prologue", "number": 0})
    for path in (third.path, f"{third.path}brief/"):
        page = words(gm.get(path), ".previously, article")
        assert [one for one in ("Wolves came.", "New Ned", "for 1 scene") if one not in page] == []
        assert [one for one in ("We met.", "Old Tom", "Knolles") if one in page] == []


def test_a_long_previously_is_folded_on_the_page_and_whole_in_the_brief(cast):
    gm, first = client_for(cast.gm), Evening(cast)
    for number in range(5):
        writing = Writing(f"Line {number}.", session=first.session)
        add_entry(cast.campaign, actor=cast.gm, writing=writing)
    path = Evening(cast).path
    folded = words(gm.get(path), ".previously details")
    assert folded == "And 2 more Line 3. Session 1 Line 4. Session 1"
    assert len(soup(gm.get(f"{path}brief/")).select("article .stack > .timeline > li")) == 5


def test_the_queue_goes_round_what_is_waiting(cast):
    evening, gm = Evening(cast), client_for(cast.gm)
    first, second = (evening.argue(one, text=f"{one} says.") for one in (cast.odo, cast.aude))
    assert "aude says." in words(gm.get(f"{evening.path}queue/?after={first.pk}"))
    page = gm.post(f"/arguments/{second.pk}/judge/?queue", {"target": 7}, follow=True)
    assert (words(page, "h1"), words(page, "#queue .prose")) == ("1 to judge", "odo says.")
    page = gm.post(f"/arguments/{first.pk}/send-back/?queue", {"note": "Why?"}, follow=True)
    assert words(page, "h1") == "Nothing to judge"


def spots(cast, game):
    data = soup(client_for(cast.odo).get(f"/games/{game.pk}/map/")).select_one("#board-data")
    pins = {one["data-location"]: one.get("data-x") for one in data.select("[data-location]")}
    return data.get("data-alt"), pins


def test_a_story_stands_on_its_own_map_or_the_campaigns_or_on_none(cast, game):
    hang(cast.campaign, "map", "Picardy")
    for name, hidden in [("The Abbey", True), ("the mill", False)]:
        assert spots(cast, game) == (None, {"The Mill": None, "The Abbey": None})
        place = add(cast, name, kind="place", hidden=hidden)
        maps.pin_place(cast.campaign, actor=cast.gm, place=place, x=0, y=20)
    assert spots(cast, game) == ("Picardy", {"The Mill": "0.0", "The Abbey": None})
    hang(game, "map", "The valley")
    picturing.pin_location(game, actor=cast.host, location="the abbey", x=7.5, y=1)
    rename_element(game, actor=cast.host, element="The Abbey", name="The Priory")
    assert spots(cast, game) == ("The valley", {"The Mill": None, "The Priory": "7.5"})


def test_a_replay_has_only_what_stands_and_ends_as_the_story_does(cast, game):
    act(game, cast.odo, moves=(Move("Perrette", "The Abbey"),))
    deny(act(game, cast.aude, moves=(Move("Anselm", "The Mill"),)), cast.odo)
    act(game, cast.odo, introduces=(Element("Wat", "character"),), moves=(Move("Wat", "The Mill"),))
    read = client_for(cast.spectator).get
    replay = read(f"/games/{game.pk}/replay.json").json()
    assert [[step["sentence"] for step in scene["steps"]] for scene in replay["scenes"]] == [
        ["Perrette goes from The Mill to The Abbey."],
        ["Wat comes to The Mill."],
    ]
    assert replay["places"] == {"Perrette": "The Mill", "Anselm": ""}
    ended = read(f"/games/{game.pk}/replay.json?skip=2").json()["places"]
    assert ended == {one.name: one.place for one in now(game).world.characters}
