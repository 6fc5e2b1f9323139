from django.urls import path

from campaigns.api import reads_in
from campaigns.moves import declared_in
from campaigns.views.names import suggesting
from joust.queries.knights import knight_menu
from joust.views import (
    data,
    estimates,
    knights,
    reading,
    riding,
    scoring,
    screens,
    seats,
    stands,
    tournaments,
    wagers,
)
from joust.views.reads import MODULES

SCREEN = {"screen": True}

urlpatterns = [
    path("rules/joust/", reading.rules, name="joust_rules"),
    path("c/<slug:slug>/knights/", reading.knight_list, name="knights"),
    path("c/<slug:slug>/knights.json", data.knights_json, name="knights_json"),
    path("c/<slug:slug>/knights/names/", suggesting(knight_menu), name="knight_names"),
    path("knights/<int:pk>/", reading.knight, name="knight"),
    path("c/<slug:slug>/jousts/", reading.jousts, name="jousts"),
    path("jousts/<int:pk>/", reading.joust, name="joust"),
    path("jousts/<int:pk>.json", data.joust_json, name="joust_json"),
    path("c/<slug:slug>/purses/", reading.purse_list, name="purses"),
    path("tournaments/estimates/", estimates.estimates, name="estimates"),
    path("tournaments/<int:pk>/", reading.tournament, name="tournament"),
    path("tournaments/<int:pk>.json", data.tournament_json, name="tournament_json"),
    path("tournaments/<int:pk>/standings.csv", data.standings_csv, name="standings_csv"),
    path("tournaments/<int:pk>/rounds/", reading.rounds, name="rounds"),
    path("tournaments/<int:pk>/screen/", reading.tournament, SCREEN, name="big_screen"),
    path("watch/<slug:token>/", reading.watch, name="watch"),
    path("watch/<slug:token>.json", data.watch_json, name="watch_json"),
    path("watch/<slug:token>/standings.csv", data.standings_csv, name="watch_csv"),
    path("watch/<slug:token>/rounds/", reading.watch_rounds, name="watch_rounds"),
    path("watch/<slug:token>/screen/", reading.watch, SCREEN, name="watch_screen"),
    path("tournaments/<int:pk>/overlay/<slug:view>/", screens.overlay, name="overlay"),
    path("watch/<slug:token>/overlay/<slug:view>/", screens.overlay, name="watch_overlay"),
    path("tournaments/<int:pk>/embed/", screens.embed, name="embed"),
    path("watch/<slug:token>/embed/", screens.embed, name="watch_embed"),
    path("tournaments/<int:pk>/result.png", screens.picture, name="result_picture"),
    path("watch/<slug:token>/result.png", screens.picture, name="watch_picture"),
    path("tournaments/<int:pk>/guests/", stands.guests, name="guests"),
    path("stands/<slug:code>/", seats.seat, name="seat"),
    path("stands/<slug:code>/bets/", seats.guest_bet, name="guest_bet"),
    path("stands/<slug:code>.json", seats.seat_json, name="seat_json"),
    *declared_in(knights, riding, scoring, stands, tournaments, wagers),
]

reads = reads_in(*MODULES)
