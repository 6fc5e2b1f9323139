import pytest

from campaigns.services import members
from matrix.live import GAMES
from matrix.rules.world import Element, Move
from matrix.services import games, hosting, remarks, vetoes
from tests.campaigns.admin import form_of
from tests.factories import GameFactory
from tests.matrix.moves import act, confirm, correct, deny, now, rewrite, story, veto
from tests.pages import client_for, refused, words


def everything_shown_to(user, game, action):
    client, base = client_for(user), game.get_absolute_url()
    paths = [base + end for end in ("", "story/", "scenario/", "never-happens/", "changes/")]
    paths += [f"/games/{game.pk}.json", "/c/picardy/", "/c/picardy/games/", f"{base}actions/"]
    pages = [client.get(path) for path in paths]
    for move in ("rewrite", "roll", "correct", "ask-veto", "veto", "let-stand"):
        path = f"/actions/{action.pk}/{move}/"
        pages += [
            client.get(path),
            client.post(path),
            client.post(path, headers={"HX-Request": "true"}),
        ]
    return "".join(page.text for page in pages)


@pytest.mark.parametrize("fate", ["rewritten", "denied", "confirmed"])
def test_m18_vetoed_words_reach_only_the_host_the_gms_and_the_author(cast, game, fate):
    cast.set_visibility("public")
    marked = (Element("MARKER beast", "character", "A MARKER."),)
    action = act(game, cast.odo, "First MARKER.", "MARKER beast", introduces=marked)
    correct(action, cast.odo, "Second MARKER here.")
    if fate == "rewritten":
        deny(
            rewrite(action, cast.aude, "Second clean here.", focus="Anselm", introduces=()), cast.gm
        )
    else:
        (deny if fate == "denied" else confirm)(action, cast.aude)
    assert "MARKER" in everything_shown_to(None, game, action)
    veto(action, cast.host)
    for user in (None, cast.spectator, cast.aude):
        assert "MARKER" not in everything_shown_to(user, game, action)
    assert "MARKER" not in GAMES.changes(game.pk, 0).html
    for user in (cast.host, cast.gm, cast.odo):
        assert "Second MARKER" in client_for(user).get(game.get_absolute_url()).text


def test_m18_a_veto_is_final_has_a_public_reason_and_leaves_the_roll(cast, game):
    action = act(game, cast.odo)
    confirm(action, cast.aude)
    with refused("reason for a veto cannot be empty"):
        vetoes.veto_action(action, actor=cast.host, reason=" ")
    veto(action, cast.host)
    with refused("final"):
        veto(action, cast.gm)
    thread = words(client_for(cast.spectator).get(game.get_absolute_url()), "#thread")
    assert "Vetoed by hugh: Not at this table. 7 · Confirmed. aude rolled" in thread


def test_m18_the_host_is_shown_the_other_versions_and_can_veto_them_too(cast, game):
    first = act(game, cast.odo, "Rude words.", introduces=(Element("Oaf", "thing", "Ruder."),))
    second = rewrite(first, cast.aude, "Rude words, and more.")
    client = client_for(cast.host)
    assert "#1: Rude words. · About Perrette · New thing: Oaf · Ruder." in words(
        client.get(f"/actions/{second.pk}/veto/")
    )
    with refused("same scene"):
        veto(second, cast.host, also=[act(game, cast.odo, "Innocent.").pk])
    client.post(f"/actions/{second.pk}/veto/", {"reason": "Rude.", "also": first.pk})
    assert story(game) == ["Innocent."]


def test_m19_a_request_reaches_the_host_and_gms_without_a_name(cast, game):
    action = act(game, cast.odo)
    vetoes.ask_for_veto(action, actor=cast.aude, note="This upsets me.")
    with refused("already asked"):
        vetoes.ask_for_veto(action, actor=cast.aude, note="Again.")
    for user in (cast.host, cast.gm):
        page = client_for(user).get(game.get_absolute_url())
        assert "This upsets me." in words(page, "#desk")
        assert "aude" not in page.text
    assert "upsets" not in everything_shown_to(cast.odo, game, action)
    assert "upsets" not in GAMES.changes(game.pk, 0).html
    vetoes.decline_veto(action, actor=cast.host)
    assert "upsets" not in client_for(cast.host).get(game.get_absolute_url()).text


@pytest.mark.parametrize("author", ["host", "gm"])
def test_m19_only_another_gm_lets_ones_own_post_stand(cast, game, author):
    author = getattr(cast, author)
    judge = cast.member("jehan", "gm")
    action = act(game, author)
    vetoes.ask_for_veto(action, actor=cast.odo, note="Please.")
    client, path = client_for(author), f"/actions/{action.pk}/let-stand/"
    desk = words(client.get(game.get_absolute_url()), "#desk")
    assert ("GM decides whether it stands" in desk, "Let it stand" in desk) == (True, False)
    assert (client.get(path).status_code, client.post(path).status_code) == (403, 403)
    with refused("only a GM who did not"):
        vetoes.decline_veto(action, actor=author)
    in_admin = f"/gm/matrix/action/{action.pk}/change/"
    assert "let_stand" not in client.get(in_admin).text
    assert "let_stand" in client_for(judge).get(in_admin).text
    assert client_for(judge).post(path).status_code == 302
    assert not game.veto_requests.filter(answered=False).exists()


def test_m19_the_only_gm_can_let_their_own_post_stand(cast, game):
    action = act(game, cast.gm)
    vetoes.ask_for_veto(action, actor=cast.odo, note="Please.")
    assert "Let it stand" in words(client_for(cast.gm).get(game.get_absolute_url()), "#desk")
    vetoes.decline_veto(action, actor=cast.gm)
    assert not game.veto_requests.filter(answered=False).exists()


CAVE, HOLE = ((Element("Cave", kind),) for kind in ("location", "thing"))
USES = [{"moves": (Move("Anselm", "Cave"),)}, {"focus": "Cave"}]


@pytest.mark.parametrize("use", USES)
def test_m11_a_location_that_another_scene_uses_cannot_become_a_thing(cast, game, use):
    first = act(game, cast.odo, introduces=CAVE)
    later = act(game, cast.aude, **use)
    with refused("Cave cannot become a thing while #2 uses that name for a location"):
        rewrite(first, cast.odo, introduces=HOLE)
    second = rewrite(first, cast.odo)
    with refused("cannot become a thing"):
        correct(second, cast.odo, "Odd.", introduces=HOLE)
    veto(later, cast.host)
    correct(second, cast.odo, "Odd.", introduces=HOLE)
    assert now(game).world.find("Cave").kind == "thing"


@pytest.mark.parametrize("strike", [deny, veto])
def test_m11_nor_does_a_version_that_comes_back_make_it_one(cast, game, strike):
    first = act(game, cast.odo, introduces=HOLE)
    later = act(game, cast.aude)
    cave = rewrite(first, cast.odo, introduces=CAVE)
    there = rewrite(later, cast.aude, **USES[0])
    if strike is deny:
        # Only the latest addition is rolled against, so the move is what comes back.
        dropped = rewrite(there, cast.odo, moves=())
        thing = rewrite(cave, cast.aude, introduces=HOLE)
        veto(dropped, cast.host)
        deny(rewrite(thing, cast.odo), cast.aude)
    else:
        veto(cave, cast.host)
    world = now(game).world
    assert (world.find("Cave").kind, world.find("Anselm").place) == ("location", "Cave")


def test_m21_an_epilogue_can_be_corrected_and_the_thread_says_so(cast, game):
    with refused("is open"):
        games.correct_epilogue(game, actor=cast.host, epilogue="Early.")
    games.close_game(game, actor=cast.host, epilogue="Teh end.")
    with refused("Only the host"):
        games.correct_epilogue(game, actor=cast.odo, epilogue="Mine.")
    seen = now(game).version
    for _ in range(2):
        games.correct_epilogue(game, actor=cast.host, epilogue="The end.")
    pushed = GAMES.changes(game.pk, seen).html
    assert words(pushed, ".closing-post .prose, #ending div.prose") == "The end. The end."
    assert words(pushed, ".ruling-post p") == "hugh corrected the epilogue."
    assert "Teh" not in client_for(cast.gm).get("/c/picardy/archive.json").text


def test_m21_a_gm_corrects_an_epilogue_in_the_admin(cast, game):
    games.close_game(game, actor=cast.host, epilogue="Teh end.")
    client, path = client_for(cast.gm), f"/gm/matrix/game/{game.pk}/change/"
    client.post(path, form_of(client.get(path)) | {"epilogue": "The end."})
    assert (now(game).epilogue, game.posts.get(kind="closing").text) == ("The end.", "The end.")


def test_m20_the_host_poses_solves_and_prompts(cast, game):
    problem = hosting.pose_problem(game, actor=cast.host, text="And why?").problem
    hosting.solve_problem(problem, actor=cast.host, text="For money.")
    with refused("already solved"):
        hosting.solve_problem(problem, actor=cast.host)
    hosting.prompt_players(game, actor=cast.host, addressee=cast.aude)
    with refused("sybil is not a player"):
        hosting.prompt_players(game, actor=cast.host, addressee=cast.spectator)
    page = client_for(cast.odo).get(game.get_absolute_url())
    assert words(page, ".problem") == "Who stopped the wheel? And why? solved"
    assert "hugh asks aude" in words(page, "#thread")


def test_m21_a_closed_game_takes_only_remarks_and_vetoes(cast, game):
    action = act(game, cast.odo)
    games.close_game(game, actor=cast.host, epilogue="And so it ended.")
    for attempt in [
        lambda: act(game, cast.aude),
        lambda: rewrite(action, cast.aude),
        lambda: confirm(action, cast.aude),
        lambda: correct(action, cast.odo, "Late."),
        lambda: hosting.pose_problem(game, actor=cast.host, text="Why?"),
        lambda: hosting.prompt_players(game, actor=cast.host),
        lambda: hosting.waive_wait(game, actor=cast.host),
        lambda: hosting.solve_problem(game.problems.get(), actor=cast.host),
        lambda: hosting.hand_over(game, actor=cast.host, host=cast.odo),
        lambda: games.adjust_game(
            game, actor=cast.host, title="T", backstory="", element_cap=6, enforce_length=True
        ),
        lambda: games.close_game(game, actor=cast.host),
    ]:
        with refused("closed"):
            attempt()
    remarks.add_remark(game, actor=cast.aude, text="Bravo.")
    veto(action, cast.host)
    story_page = f"/games/{game.pk}/story/"
    assert "And so it ended." in words(client_for(cast.odo).get(story_page))
    games.reopen_game(game, actor=cast.host)
    assert act(game, cast.aude).number == 2
    assert "And so it ended." not in words(client_for(cast.odo).get(story_page))


def test_m22_the_hosts_powers_go_with_the_game_and_a_gm_always_has_them(cast, game):
    with refused("not a player"):
        hosting.hand_over(game, actor=cast.host, host=cast.outsider)
    hosting.hand_over(game, actor=cast.host, host=cast.odo)
    with refused("Only the host"):
        hosting.prompt_players(game, actor=cast.host)
    prompts = [hosting.prompt_players(game, actor=user) for user in (cast.odo, cast.gm)]
    assert [post.by_host for post in prompts] == [True, False]


@pytest.mark.parametrize("role", [None, "spectator"])
def test_a_host_who_stops_playing_leaves_their_games_to_a_gm(cast, game, role):
    draft = GameFactory(campaign=cast.campaign, host=cast.host, draft=True)
    if role:
        members.change_role(cast.membership(cast.host), actor=cast.gm, role=role)
    else:
        members.leave_campaign(cast.campaign, actor=cast.host)
    assert (now(game).host, now(draft).host) == (cast.gm, cast.gm)
    assert [player.user for player in game.players.all()] == [cast.gm]


def test_the_story_outlives_its_hosts_account(cast, game):
    confirm(act(game, cast.host, "It rains."), cast.odo)
    cast.host.delete()
    hosting.hand_over(game, actor=cast.gm, host=cast.odo)
    client = client_for(cast.odo)
    assert words(client.get(game.get_absolute_url()), "#post-3 header strong") == "A former player"
    [action] = client.get(f"/games/{game.pk}.json").json()["actions"]
    assert (action["text"], action["dice"]) == ("It rains.", [3, 4])


def test_m23_the_host_removes_a_remark_and_never_an_action(cast, game):
    remark = remarks.add_remark(game, actor=cast.odo, text="MARKER")
    seen = now(game).version
    remarks.remove_remark(remark, actor=cast.host)
    assert words(GAMES.changes(game.pk, seen).html, "article p") == "A remark was removed."
    assert "MARKER" not in client_for(cast.odo).get(game.get_absolute_url()).text
    with refused("Nobody deletes an action"):
        remarks.remove_remark(act(game, cast.odo).post, actor=cast.host)
