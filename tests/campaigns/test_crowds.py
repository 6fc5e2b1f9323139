from django.test import Client

from tests.joust.moves import hold
from tests.matrix.moves import act, veto
from tests.pages import client_for, queries_of, words


def test_signed_out_readers_share_a_page_until_its_version_or_their_right_changes(cast, game):
    cast.set_visibility("public")
    rude, path = act(game, cast.odo, "MARKER"), game.get_absolute_url()
    first = Client().get(path).text
    assert not any('FROM "matrix_post"' in sql for sql in queries_of(lambda: Client().get(path)))
    assert Client().get(path).text == first
    assert "Rewrite" in words(client_for(cast.aude).get(path), "#thread")
    assert Client().get(path).text == first
    veto(rude, cast.host)
    assert "MARKER" not in Client().get(path).text
    cast.set_visibility("private")
    assert Client().get(path).status_code == 404


def test_one_readers_message_is_not_shown_to_the_next(cast):
    cast.set_visibility("public")
    path, leaver = hold(cast, 2).get_absolute_url(), client_for(cast.odo)
    leaver.post("/accounts/logout/")
    assert "signed out" in words(leaver.get(path), ".flash")
    assert words(Client().get(path), ".flash") == ""
