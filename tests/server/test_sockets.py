import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.pages import soup
from tests.server.traffic import frames_until_closed, next_update


@pytest.fixture(scope="module")
def public(site):
    return site.campaign("gm", "odo")


def test_every_viewer_is_pushed_the_same_frame_with_nothing_personal(site, public):
    campaign, gm, odo = public
    game = gm.start_game(campaign)
    with site.visitor().socket(game, since=1) as stranger, gm.socket(game, since=1) as host:
        odo.act(game, "It rains.")
        frame = next_update(stranger)
        assert next_update(host) == frame
    assert (soup(frame).div["data-from"], soup(frame).div["data-to"]) == ("1", "2")
    assert "It rains." in frame
    assert not re.search("csrf|/veto/|/roll/|Host's desk", frame)


def test_a_late_socket_catches_up_without_the_vetoed_words(site, public):
    campaign, gm, odo = public
    game = gm.start_game(campaign)
    rude = odo.act(game, "MARKER")
    gm.act(game, "Second.")
    gm.move(f"{rude}veto/", reason="No.")
    with site.visitor().socket(game, since=1) as socket:
        frame = next_update(socket)
    assert [post["id"] for post in soup(frame).select("[data-position]")] == ["post-3", "post-4"]
    assert "MARKER" not in frame


def test_a_catch_up_too_big_to_push_becomes_a_redraw(site, public):
    campaign, gm, odo = public
    game = gm.start_game(campaign)
    with site.visitor().socket(game, since=1) as socket:
        gm.act(game, "a" + "&" * 9_999)
        assert next_update(socket).count("&amp;") >= 9_999
    for author in [odo, gm] * 6:
        author.act(game, "a" + "&" * 9_999)
    with site.visitor().socket(game, since=1) as socket:
        assert "data-redraw" in next_update(socket)


def test_a_socket_from_the_future_is_told_to_redraw_and_then_hears_heartbeats(site, public):
    campaign, gm, _ = public
    with site.visitor().socket(gm.start_game(campaign), since=99) as socket:
        assert socket.recv(timeout=15) == '<div data-redraw data-to="1"></div>'
        assert socket.recv(timeout=15) == '<div data-heartbeat data-to="1" data-watching="1"></div>'


def test_a_move_that_nobody_published_still_arrives(site, public):
    campaign, gm, _ = public
    game = gm.start_game(campaign)
    with site.visitor().socket(game, since=1) as socket:
        site.shell(
            "from matrix.services.remarks import add_remark;"
            f"game = Game.objects.get(pk={gm.json(game)['id']});"
            "add_remark(game, actor=game.host, text='From afar.')"
        )
        assert "From afar." in next_update(socket)


def test_a_socket_is_refused_to_strangers_other_sites_and_unknown_topics(site):
    campaign, gm = site.campaign("gm", visibility="private")
    game = gm.start_game(campaign)
    draft = gm.move(f"{campaign}games/new/", title="Draft", draft="1")
    for attempt in [
        lambda: site.visitor().socket(game),
        lambda: site.person("outsider").socket(game),
        lambda: gm.socket(game, origin="http://127.0.0.1:1"),
        lambda: gm.socket(draft),
        lambda: gm.socket("/games/999999/"),
        lambda: gm.socket("/nothing/1/"),
    ]:
        with pytest.raises(InvalidStatus, match="403"), attempt():
            pass


@pytest.mark.parametrize("loss", ["removed", "sign out", "made private"])
def test_nothing_more_reaches_a_socket_that_has_lost_its_right(site, loss):
    is_stranger = loss == "made private"
    campaign, gm, odo = site.campaign(
        "gm", "odo", visibility="public" if is_stranger else "private"
    )
    game = gm.start_game(campaign)
    with (site.visitor() if is_stranger else odo).socket(game, since=1) as socket:
        if is_stranger:
            gm.move(f"{campaign}settings/", name="Picardy", visibility="private")
        elif loss == "removed":
            gm.move(re.search(r"/members/\d+/remove/", gm.get(f"{campaign}company/").text)[0])
        else:
            odo.move("/accounts/logout/")
        gm.act(game, "MARKER")
        frames, code = frames_until_closed(socket)
    assert ("MARKER" in frames, code) == (False, 4403)


def test_an_idle_socket_is_closed_on_the_heartbeat_after_sign_out(site):
    campaign, gm = site.campaign("gm", visibility="private")
    with gm.socket(gm.start_game(campaign), since=1) as socket:
        gm.move("/accounts/logout/")
        assert frames_until_closed(socket)[1] == 4403


@pytest.mark.parametrize("message", ["x" * 4097, ["x" * 3000] * 2], ids=["whole", "in fragments"])
def test_a_message_over_4_kb_closes_the_socket(site, public, message):
    campaign, gm, _ = public

    def send_and_listen():
        # The server may hang up before the last fragment has left.
        socket.send(message)
        [socket.recv(timeout=15) for _ in range(3)]

    with gm.socket(gm.start_game(campaign), since=1) as socket:
        assert socket.ping().wait(15)
        with pytest.raises(ConnectionClosed):
            send_and_listen()
