"""A move is held back if it would now do more than its confirmation said."""

from joust.services import tournaments
from tests.joust.moves import fresh, friendly, hold, match, ride, withdraw
from tests.pages import as_opened, client_for, typed, words


def test_withdrawing_is_held_back_if_the_tournament_started_meanwhile(cast):
    tournament, gm = hold(cast, 3, start=False), client_for(cast.gm)
    entrant = tournament.entrants.get(seed=1)
    path = f"/entrants/{entrant.pk}/withdraw/"
    opened = gm.get(path)
    tournaments.start_tournament(tournament, actor=cast.gm)
    held = gm.post(path, {"warned": typed(opened, "warned")})
    assert (held.status_code, fresh(entrant).withdrawn) == (409, False)
    assert "This is final." in words(held, "#subject")
    gm.post(path, {"warned": typed(held, "warned")})
    assert fresh(entrant).withdrawn


def test_annulling_is_held_back_by_each_new_consequence_and_keeps_the_reason(cast):
    tournament, gm = hold(cast, 4), client_for(cast.gm)
    semi = ride(cast, match(tournament, "W1-1"))
    path = f"/jousts/{semi.pk}/annul/"
    page = gm.get(path)
    for meanwhile, news in [
        (lambda: ride(cast, match(tournament, "W1-2")), "(Final) follows from it"),
        (lambda: withdraw(cast, tournament, seed=4), "gets a walkover"),
    ]:
        meanwhile()
        page = gm.post(path, {"reason": "A misdeal.", "warned": typed(page, "warned")})
        assert (page.status_code, typed(page, "reason")) == (409, "A misdeal.")
        assert news in words(page, "#subject")
    gm.post(path, {"reason": "A misdeal.", "warned": typed(page, "warned")})
    assert fresh(semi).status == "annulled"


def test_nothing_promises_that_an_annulled_friendly_is_ridden_again(cast):
    joust, gm = ride(cast, friendly(cast, way="quick")), client_for(cast.gm)
    assert "A friendly is not ridden again" in words(gm.get(f"/jousts/{joust.pk}/annul/"))
    assert "An annulled friendly is not" in words(gm.get("/rules/joust/"))


def test_new_terms_are_refused_aloud_if_the_tournament_started_meanwhile(cast):
    tournament, gm = hold(cast, 2, start=False, clock=45), client_for(cast.gm)
    path = f"/tournaments/{tournament.pk}/edit/"
    form = as_opened(gm.get(path))
    tournaments.start_tournament(tournament, actor=cast.gm)
    held = gm.post(path, form | {"format": "double"})
    assert (held.status_code, "its terms are fixed" in words(held)) == (409, True)
    assert gm.post(path, form | {"name": "Whitsun"}).status_code == 302
    assert (fresh(tournament).name, fresh(tournament).clock) == ("Whitsun", 45)
