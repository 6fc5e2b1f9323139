"""The admin's actions, a released wrapper, and the words that the jousts put on a page."""

from django.test import RequestFactory
from django_htmx.middleware import HtmxDetails

from campaigns.access import campaign_for
from campaigns.forms.base import MoveForm
from campaigns.prose import isolated
from joust.queries.keeping import champion_news, result_news
from joust.queries.needs import needs
from joust.services.tournaments import set_watch_link
from joust.views.moves import live_move
from tests.factories import KnightFactory
from tests.joust.moves import deal, fresh, friendly, hold, ride
from tests.pages import client_for


def act(cast, row, action, **answers):
    chosen = {"action": action, "_selected_action": row.pk, "_answered": 1}
    client_for(cast.gm).post(f"/gm/joust/{row._meta.model_name}/", chosen | answers)
    return fresh(row)


def test_a_gm_runs_and_pauses_a_tournament_and_revokes_its_link_in_the_admin(cast):
    tournament = hold(cast, 0, start=False)
    set_watch_link(tournament, actor=cast.gm, wanted=True)
    assert act(cast, tournament, "fill", size=4).knight_count == 4
    assert act(cast, tournament.entrants.last(), "reseed", seed=1).seed == 1
    assert act(cast, tournament, "start").status == "running"
    assert act(cast, tournament, "pace", pace=3).pace == 3
    assert act(cast, tournament, "pause").pace is None
    assert act(cast, tournament, "revoke_watch_link").watch_token == ""
    assert act(cast, tournament.entrants.last(), "withdraw").withdrawn
    assert act(cast, tournament, "ride").status == "finished"


def test_a_gm_closes_calls_off_deals_and_annuls_jousts_in_the_admin(cast):
    first, second = friendly(cast), friendly(cast)
    assert act(cast, first, "close_bets").closed_to_bets
    assert act(cast, first, "cancel").status == "cancelled"
    assert act(cast, second, "deal").status == "riding"
    assert act(cast, second, "annul", reason="A misdeal.").annul_reason == "A misdeal."


def test_a_view_written_with_live_move_stays_on_its_tournaments_page(cast):
    tournament, made = hold(cast, 2), []
    page = tournament.get_absolute_url()
    here = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}
    request = RequestFactory().post("/", headers=here)
    request.user, request.htmx = cast.gm, HtmxDetails(request)
    viewer, joust = campaign_for(cast.gm, "picardy"), tournament.jousts.get()
    reply = live_move(request, viewer, joust, MoveForm(request.POST), lambda: made.append(1))
    assert (reply.status_code, made) == (204, [1])


def test_names_that_read_from_the_right_keep_their_places_in_a_sentence(cast):
    names = ["דוד", "خالد"]
    first, second = map(isolated, names)
    knights = [KnightFactory(campaign=cast.campaign, name=name, rider=cast.odo) for name in names]
    deal(cast, friendly(cast, *knights))
    [need] = needs(cast.odo)
    assert (need.place, need.campaign_id) == (f"{first} against {second}", cast.campaign.pk)
    tournament = hold(cast, knights)
    news = result_news(ride(cast, tournament.jousts.get()).pk)
    assert f"{first} beats {second} 5–0" in news.headline
    assert [news[1].count(name) for name in names] == [news[1].count(first), news[1].count(second)]
    assert champion_news(tournament.pk).headline.startswith(first)
