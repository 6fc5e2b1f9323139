from django_htmx.middleware import HtmxDetails

from campaigns.forms.base import MoveForm
from matrix.services.remarks import add_remark
from matrix.views.moves import game_move, hosted_game


def test_a_view_can_make_a_move_without_declaring_it(cast, game, rf):
    request = rf.post("/")
    request.user, request.htmx = cast.host, HtmxDetails(request)
    reader, form = hosted_game(request, game.pk), MoveForm(request.POST)
    done = game_move(request, reader, form, lambda: add_remark(game, actor=cast.host, text="Hm."))
    assert done.url == game.posts.get(text="Hm.").get_absolute_url()
