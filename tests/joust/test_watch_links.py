from campaigns.services import removal
from campaigns.services.campaigns import delete_campaign
from joust.plug import TOURNAMENTS
from joust.services.tournaments import set_watch_link
from tests.joust.moves import fresh, hold


def test_a_deleted_campaigns_watch_link_ends_before_its_rows_are_gone(cast, client, monkeypatch):
    tournament = hold(cast, 2)
    set_watch_link(tournament, actor=cast.gm, wanted=True)
    token = fresh(tournament).watch_token
    paths = [f"/watch/{token}{end}" for end in ("/", ".json", "/screen/", "/standings.csv")]
    assert {client.get(path).status_code for path in paths} == {200}
    assert TOURNAMENTS.watch_tokens([tournament.pk]) == {tournament.pk: token}
    monkeypatch.setattr(removal, "ROWS_A_STEP", 1)
    delete_campaign(cast.campaign, actor=cast.gm, typed_name="Picardy")
    assert fresh(tournament).watch_token == token
    assert {client.get(path).status_code for path in paths} == {404}
    assert TOURNAMENTS.watch_tokens([tournament.pk]) == {}
